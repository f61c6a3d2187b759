"""Something to do, with the verdict on every answer that can be given."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ttt_tui.course.pictures import RIGHT_SIGN, WRONG_SIGN, BoardPicture, Picture, TreePicture
from ttt_tui.game import CLASSIC, Cell


class Feedback(NamedTuple):
    is_right: bool
    explanation: str
    picture: Picture


class Exercise(NamedTuple):
    question: str
    picture: Picture
    feedback: Mapping[str, Feedback]
    """For each choice, in the order in which they are offered."""
    is_on_the_board: bool = False
    """Whether the choices are the names of the free cells, to be picked on the board."""
    frames: Sequence[TreePicture] = ()
    """The moments of a search that are watched before the question."""

    @property
    def choices(self) -> list[str]:
        return list(self.feedback)

    @property
    def answers(self) -> list[str]:
        """The choices that are right."""
        return [choice for choice, feedback in self.feedback.items() if feedback.is_right]


def multiple_choice(
    question: str,
    picture: Picture,
    choices: Iterable[str],
    answer: str,
    explanation: str,
    revealed: Picture | None = None,
) -> Exercise:
    """One explanation serves every choice. It comes with the `revealed` picture, or the same."""
    feedback = {}
    for choice in choices:
        correction = "" if choice == answer else f"It is {answer}, not {choice}. "
        feedback[choice] = Feedback(choice == answer, correction + explanation, revealed or picture)
    return Exercise(question, picture, feedback)


def pick_a_cell(
    question: str,
    picture: BoardPicture,
    right: Collection[Cell],
    explain: Callable[[Cell], str],
    revealed: BoardPicture,
) -> Exercise:
    """Each free cell is a choice. A right one is then marked alone, and a wrong one beside them."""
    feedback = {}
    for cell in picture.position.moves:
        is_right = cell in right
        signs = {cell: WRONG_SIGN} | dict.fromkeys([cell] if is_right else right, RIGHT_SIGN)
        marked = revealed._replace(signs=signs)
        feedback[CLASSIC.name(cell)] = Feedback(is_right, explain(cell), marked)
    return Exercise(question, picture, feedback, is_on_the_board=True)


def how_many(
    question: str, picture: Picture, answer: int, explanation: str, revealed: Picture | None = None
) -> Exercise:
    """The choices are four numbers in a row. The answer's place among them varies with it."""
    first = max(1, answer - answer % 4)
    choices = map(str, range(first, first + 4))
    return multiple_choice(question, picture, choices, str(answer), explanation, revealed)
