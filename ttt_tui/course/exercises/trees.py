"""Exercises on a search. They are the explorer's own questions, at nodes that a lesson picks."""

from collections.abc import Sequence
from typing import Any

from ttt_tui.course.exercises.boards import read_board
from ttt_tui.course.exercises.exercise import Exercise, how_many, multiple_choice
from ttt_tui.course.pictures import TreePicture
from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.methods import MINIMAX, method_named, recorded
from ttt_tui.explorer.moment import Moment, QuestionKind
from ttt_tui.explorer.quiz import every_question
from ttt_tui.explorer.trees import BoardTree, Nested, NumberTree, Path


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
        named: dict[Path, str] = {(index,): name for index, name in enumerate(names)}
        self.trace = recorded(
            BoardTree(read_board(tree))
            if isinstance(tree, str)
            else NumberTree(tree, root == "max", named),
            method_named(method),
        )
        self._panels = panels
        self._windows = windows

    def picture(self, moment: Moment, **viewing: Any) -> TreePicture:
        return TreePicture(moment, Viewing(windows=self._windows, **viewing), self._panels)


def at_a_node(
    kind: QuestionKind, at: Sequence[int] = (), after: int = 1, watch: int = 0, **fields: Any
) -> Exercise:
    """A question at the node that the branches `at` lead to, counted from 1.

    α, β and a cut are asked about `after` so many of the node's children.
    The learner first watches the `watch` steps of the search that lead up to the question.
    """
    search = LessonSearch(**fields)
    node = search.trace.tree.root
    for branch in at:
        node = search.trace.tree.children(node)[branch - 1]
    moment, question = [
        (moment, question)
        for moment, question in every_question(search.trace)
        if question.kind is kind and moment.way_to(question.path)[-1].node == node
    ][after - 1]

    # A cut must be decided without a look at the leaves that the search has not come to.
    views = moment.descendants(moment.root) if kind is QuestionKind.CUT else ()
    unseen = [view.path for view in views if view.visit is None and not view.has_children]

    exercise = multiple_choice(
        question.text,
        search.picture(moment, question=question, unknown=unseen),
        question.choices,
        question.answer,
        question.explanation,
        revealed=search.picture(moment, question=question, unknown=unseen, given=question.answer),
    )
    earlier = map(search.trace.moment, range(moment.step - watch, moment.step))
    return exercise._replace(frames=list(map(search.picture, earlier)))


def root_value(**fields: Any) -> Exercise:
    """The root's value, before the search has found anything."""
    search = LessonSearch(**fields)
    return at_a_node(QuestionKind.VALUE, **fields)._replace(
        question="What will the first call, at the root, return?",
        picture=search.picture(search.trace.moment(0), unknown=[()]),
    )


def calls(**fields: Any) -> Exercise:
    """How many calls the whole search makes."""
    search = LessonSearch(**fields)
    made = search.trace.nodes
    nodes = recorded(search.trace.tree, MINIMAX).nodes
    skipped = f"the cuts, marked ╳, skip {nodes - made}" if made < nodes else "each gets one call"
    return how_many(
        "How many calls does the whole search make, the first one included?",
        search.picture(search.trace.moment(0)),
        answer=made,
        explanation=f"The tree has {nodes} nodes, and {skipped}.",
        revealed=search.picture(search.trace.end),
    )


def stack(**fields: Any) -> Exercise:
    """The most calls that are under way at one time."""
    search = LessonSearch(**fields)
    moments = map(search.trace.moment, range(search.trace.steps))
    deepest = max(moments, key=lambda moment: len(moment.path))
    return how_many(
        "What is the largest number of calls that will be on the stack at one time?",
        search.picture(search.trace.moment(0)),
        answer=len(deepest.path),
        explanation="There is one for each node on the way from the root down to a leaf.",
        revealed=search.picture(deepest),
    )
