"""A quiz on a search: about ten questions on its values, its cuts, and α and β."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from ttt_tui.explorer.alphabeta import SKIP
from ttt_tui.explorer.methods import count_cuts, random_tree, recorded
from ttt_tui.explorer.moment import Moment, Question, QuestionKind
from ttt_tui.explorer.trace import SearchOptions, Trace
from ttt_tui.explorer.trees import Tree
from ttt_tui.text.spans import Line, Lines, Role, Span, Tint, bad, good, strong

QUESTIONS = 10
_MOST_CANDIDATES = 400
_MOST_EMPTY_CELLS = 4
"""With no more than these, all that a question depends on fits a window of 80 by 24."""


class QuizItem(NamedTuple):
    moment: Moment
    question: Question


def every_question(trace: Trace) -> Iterator[QuizItem]:
    """All that can be asked about a recorded search, in the order of its steps."""
    for moment in map(trace.moment, range(trace.steps)):
        for question in moment.questions():
            yield QuizItem(moment, question)


class Quiz:
    """It stays at a question once that is answered, so that the answer is shown on its node."""

    def __init__(self, trace: Trace, dice: random.Random) -> None:
        self.trace = trace
        self.items = _pick(trace, dice)
        self.answers: list[str] = []
        self.index = 0
        self.highlighted = 0
        """Which of the choices Enter would give."""

    @property
    def is_over(self) -> bool:
        return self.index >= len(self.items)

    @property
    def moment(self) -> Moment:
        return self.trace.end if self.is_over else self.items[self.index].moment

    @property
    def question(self) -> Question | None:
        return None if self.is_over else self.items[self.index].question

    @property
    def given(self) -> str | None:
        """The answer that was given to the present question, if one has been."""
        return self.answers[self.index] if self.index < len(self.answers) else None

    def highlight(self, direction: int) -> None:
        if self.question:
            self.highlighted = (self.highlighted + direction) % len(self.question.choices)

    def answer(self) -> None:
        """Give the highlighted choice. The first answer to a question stands."""
        if self.question and self.given is None:
            self.answers.append(self.question.choices[self.highlighted])

    def go_on(self) -> None:
        """Leave an answered question for the next."""
        self.index += 1
        self.highlighted = 0

    def pick(self, place: int) -> None:
        """A click on the choice at that place, or on the button that follows an answer."""
        self.highlighted = place
        (self.go_on if self.given else self.answer)()

    def end(self) -> None:
        self.index = len(self.items)

    def title(self) -> str:
        return "Your score" if self.is_over else f"Question {self.index + 1} of {len(self.items)}"

    def lines(self) -> Lines:
        """The question with its choices, or the verdict on its answer, or the score."""
        question = self.question
        if question is None:
            pairs = zip(self.items, self.answers, strict=False)
            right = sum(item.question.answer == given for item, given in pairs)
            return [[strong(f"{right} of {len(self.answers)} right.")]]
        if self.given is None:
            choices: Line = []
            for place, choice in enumerate(question.choices):
                choices += [choice_span(choice, place, place == self.highlighted), Span(" ")]
            return [[Span(question.text)], choices]
        verdict = good("Right. ")
        if self.given != question.answer:
            verdict = bad(f"No: {question.answer}, not {self.given}. ")
        button = Span("[next]", Role.ACCENT, Tint.MARKED, (0,))
        return [[verdict, Span(f"{question.explanation} "), button]]


def new_quiz(tree: Tree, options: SearchOptions, dice: random.Random) -> Quiz:
    """A quiz on this tree if it suits one, and otherwise on a random tree that has a cut.

    A tree of numbers is someone's own choice, so any question will do. The tree of a board must be
    small, and have a cut if the method makes them.
    """
    is_numbers = tree.position(tree.root) is None
    if is_numbers or tree.height <= _MOST_EMPTY_CELLS:
        quiz = Quiz(recorded(tree, *options), dice)
        if quiz.items and (is_numbers or not options.method.cuts or count_cuts(quiz.trace)):
            return quiz
    tree = random_tree((3, 2), dice, cuts=1, options=SearchOptions(options.method))
    return Quiz(recorded(tree, options.method), dice)


def _pick(trace: Trace, dice: random.Random) -> list[QuizItem]:
    """Questions of each sort in turn, until there are enough. They keep the search's order."""
    items = list(islice(every_question(trace), _MOST_CANDIDATES))
    sorts: defaultdict[tuple[QuestionKind, bool], list[int]] = defaultdict(list)
    for index, (_, question) in enumerate(items):
        if "∞" not in question.answer:  # Such an α or β has not been set yet.
            sorts[question.kind, question.answer == SKIP].append(index)
    for indices in sorts.values():
        dice.shuffle(indices)
    in_turn = (index for index in chain(*zip_longest(*sorts.values())) if index is not None)
    last = [len(items) - 1] if items else []  # In a small tree it asks for the root's value.
    picked = islice(dict.fromkeys([*last, *in_turn]), QUESTIONS)
    return [items[index] for index in sorted(picked)]


def choice_span(choice: str, place: int, is_highlighted: bool) -> Span:
    """A choice, drawn as a button. A click on it gives its place among the choices."""
    if is_highlighted:
        return Span(f"[ {choice} ]", Role.ACCENT, Tint.MARKED, (place,))
    return Span(f"  {choice}  ", Role.STRONG, Tint.TILE, (place,))
