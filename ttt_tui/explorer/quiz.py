"""A quiz on a search: the student gives each backed-up value, and decides each cut."""

from typing import NamedTuple

from ttt_tui.explorer.moment import Question
from ttt_tui.explorer.trace import Trace


class Quiz(NamedTuple):
    """Immutable. It rests at a question, or after the last step of a recorded trace."""

    trace: Trace
    step: int
    place: int
    """Which of the step's questions is being asked."""
    right: int = 0
    wrong: int = 0

    @classmethod
    def begin(cls, trace: Trace) -> "Quiz":
        return cls(trace, 0, -1)._next()

    @property
    def question(self) -> Question | None:
        return next(iter(self.trace.moment(self.step).questions()[self.place :]), None)

    def answer(self, choice: str) -> "Quiz":
        is_right = self.question is not None and choice == self.question.answer
        return self._replace(right=self.right + is_right, wrong=self.wrong + (not is_right))._next()

    def _next(self) -> "Quiz":
        quiz = self._replace(place=self.place + 1)
        while quiz.question is None and quiz.step < self.trace.steps - 1:
            quiz = quiz._replace(step=quiz.step + 1, place=0)
        return quiz
