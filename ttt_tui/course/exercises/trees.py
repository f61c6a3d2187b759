"""Exercises on a search. They are the explorer's own questions, at nodes that a lesson picks."""

from collections.abc import Iterator, Sequence
from typing import Any

from ttt_tui.course.exercises.boards import solved
from ttt_tui.course.exercises.exercise import (
    Exercise,
    Feedback,
    Frame,
    numbers_near,
    one_right_choice,
)
from ttt_tui.course.pictures import TreePicture
from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.methods import MINIMAX, method_named, recorded
from ttt_tui.explorer.moment import Moment, QuestionKind
from ttt_tui.explorer.quiz import QuizItem, every_question
from ttt_tui.explorer.trees import BoardTree, Nested, NumberTree, Path, Tree


class LessonSearch:
    """The fields that every exercise on a tree has, and the search that they describe."""

    def __init__(
        self,
        tree: Nested | str,
        method: str = "minimax",
        root: str = "max",
        names: Sequence[str] = (),
        panels: Sequence[str] = (),
        windows: bool = False,
    ) -> None:
        """`tree` is nested numbers or a board. `names` are for the root's children."""
        self.tree: Tree
        if isinstance(tree, str):
            self.tree = BoardTree(solved(tree).position)
        else:
            named: dict[Path, str] = {(index,): name for index, name in enumerate(names)}
            self.tree = NumberTree(tree, root == "max", named)
        self.trace = recorded(self.tree, method_named(method))
        self._panels = panels
        self._windows = windows

    def picture(self, moment: Moment, **viewing: Any) -> TreePicture:
        return TreePicture(moment, Viewing(windows=self._windows, **viewing), self._panels)

    def questions_at(self, branches: Sequence[int], kind: QuestionKind) -> Iterator[QuizItem]:
        """The questions of one kind about the node that some branches lead to, counted from 1."""
        node = self.tree.root
        for branch in branches:
            node = self.tree.children(node)[branch - 1]
        for moment, question in every_question(self.trace):
            if question.kind is kind and moment.way_to(question.path)[-1].node == node:
                yield QuizItem(moment, question)


def at_a_node(
    kind: QuestionKind, at: Sequence[int] = (), after: int = 1, watch: int = 0, **fields: Any
) -> Exercise:
    """A question at one node. α, β and a cut are asked about `after` so many of its children.

    The learner first watches the `watch` steps of the search that lead up to the question.
    """
    search = LessonSearch(**fields)
    moment, question = list(search.questions_at(at, kind))[after - 1]

    # A cut must be decided without a look at the leaves that the search has not come to.
    views = moment.descendants(moment.root) if kind is QuestionKind.CUT else ()
    unseen = [view.path for view in views if view.visit is None and not moment.has_children(view)]

    def feedback(given: str) -> Feedback:
        is_right = given == question.answer
        explanation = question.explanation
        if not is_right and kind is not QuestionKind.CUT:
            explanation = f"It is {question.answer}, not {given}. {explanation}"
        picture = search.picture(moment, question=question, given=given, unknown=unseen)
        return Feedback(is_right, explanation, picture)

    earlier = map(search.trace.moment, range(moment.step - watch, moment.step))
    return Exercise(
        question.text,
        search.picture(moment, question=question, unknown=unseen),
        {choice: feedback(choice) for choice in question.choices},
        frames=[Frame(each.narration(), search.picture(each)) for each in earlier],
    )


def root_value(**fields: Any) -> Exercise:
    """The root's value, before the search has found anything."""
    search = LessonSearch(**fields)
    end = search.trace.end
    words = search.tree.value_words
    children = end.children(end.root)
    found = ", ".join(words(child.value or 0) for child in children)
    explanation = (
        f"The calls below the root return {found}, and {end.root.side} takes the {end.root.aim}."
    )
    value = end.root.value or 0
    leaves = sorted(map(search.tree.value, search.tree.given_leaves()), reverse=True)
    choices = end.choices(value, [*(child.value or 0 for child in children), *leaves])
    return Exercise(
        "What will the first call, at the root, return?",
        search.picture(search.trace.moment(0), unknown=[()]),
        one_right_choice(choices, words(value), explanation, search.picture(end)),
    )


def calls(**fields: Any) -> Exercise:
    """How many calls the whole search makes."""
    search = LessonSearch(**fields)
    made = search.trace.nodes
    nodes = recorded(search.tree, MINIMAX).nodes
    explanation = f"The tree has {nodes} nodes, and each of them gets one call."
    if search.trace.method.cuts:
        explanation = f"No leaf allows a cut, so all {nodes} nodes get a call."
    if made < nodes:
        explanation = f"The tree has {nodes} nodes, and the cuts, marked ╳, skip {nodes - made}."
    return Exercise(
        "How many calls does the whole search make, the first one included?",
        search.picture(search.trace.moment(0)),
        one_right_choice(
            numbers_near(made), str(made), explanation, search.picture(search.trace.end)
        ),
    )


def stack(**fields: Any) -> Exercise:
    """The most calls that are under way at one time."""
    search = LessonSearch(**fields)
    moments = map(search.trace.moment, range(search.trace.steps))
    deepest = max(moments, key=lambda moment: len(moment.path))
    most = len(deepest.path)
    explanation = "There is one for each node on the way from the root down to a leaf."
    return Exercise(
        "What is the largest number of calls that will be on the stack at one time?",
        search.picture(search.trace.moment(0)),
        one_right_choice(numbers_near(most), str(most), explanation, search.picture(deepest)),
    )
