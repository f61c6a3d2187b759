"""Something to do, with the verdict on every answer that can be given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt_tui.course.pictures import Picture


class Feedback(NamedTuple):
    is_right: bool
    explanation: str
    picture: Picture


class Frame(NamedTuple):
    """One moment of a search, to be watched before the question."""

    narration: str
    picture: Picture


class Exercise(NamedTuple):
    question: str
    picture: Picture
    feedback: Mapping[str, Feedback]
    """For each choice, in the order in which they are offered."""
    is_on_the_board: bool = False
    """Whether the choices are the names of the free cells, to be picked on the board."""
    frames: Sequence[Frame] = ()

    @property
    def choices(self) -> list[str]:
        return list(self.feedback)

    @property
    def answers(self) -> list[str]:
        """The choices that are right."""
        return [choice for choice, feedback in self.feedback.items() if feedback.is_right]


def one_right_choice(
    choices: Sequence[str], answer: str, explanation: str, picture: Picture
) -> dict[str, Feedback]:
    """The feedback for a question in which one explanation serves every choice."""
    return {
        choice: Feedback(
            choice == answer,
            explanation if choice == answer else f"It is {answer}, not {choice}. {explanation}",
            picture,
        )
        for choice in choices
    }


def numbers_near(answer: int, lowest: int = 1) -> list[str]:
    """Four numbers in a row. The answer's place among them varies with the answer."""
    first = max(lowest, answer - answer % 4)
    return [str(number) for number in range(first, first + 4)]
