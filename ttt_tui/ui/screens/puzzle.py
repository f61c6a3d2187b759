"""One puzzle after another."""

from ttt_tui.game.cells import Cell
from ttt_tui.play.practice import Practice
from ttt_tui.text.puzzles import THEME_NAMES, answer_words, task_words
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.screens.exercise import ExerciseScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import Keys


class PuzzleScreen(ExerciseScreen[None]):
    def __init__(self, session: Session, practice: Practice) -> None:
        self.practice, self.puzzle = practice, practice.next_puzzle()
        self._is_back = practice.was_missed(self.puzzle)
        super().__init__(session, self.puzzle.analysis)

    def heading(self) -> tuple[Line, Line]:
        solved, _, total = self.practice.progress(self.puzzle.theme)
        title = [Span(THEME_NAMES[self.puzzle.theme], Role.STRONG)]
        return title, [Span(f"{solved} of {total} solved")]

    def question(self) -> str:
        return task_words(self.puzzle) + (" You missed this one before." if self._is_back else "")

    def verdict(self, answer: Cell) -> Span:
        right = answer in self.puzzle.solutions
        return Span(answer_words(self.puzzle, answer)[0], Role.WIN if right else Role.LOSS)

    def keys(self) -> Keys:
        return super().keys() if self.answer is None else [("enter", "next puzzle")]

    def answered(self, cell: Cell) -> None:
        self.session.store.save_result(self.puzzle.key, self.practice.answer(self.puzzle, cell))

    def go_on(self) -> None:
        self.puzzle = self.practice.next_puzzle()
        self._is_back = self.practice.was_missed(self.puzzle)
        self.pose(self.puzzle.analysis)
