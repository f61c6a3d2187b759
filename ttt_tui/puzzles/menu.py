"""The model of the Puzzles tab: the board, what each source sets next, and the open puzzle."""

from ttt_tui.engine.solver import Stop
from ttt_tui.game import Position
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.puzzles.daily import DAILY_START, today
from ttt_tui.puzzles.maker import NoPuzzleError
from ttt_tui.puzzles.practice import Practice, PuzzleStore
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.solving import Solving, Source


class PuzzleMenu:
    def __init__(self, store: PuzzleStore, game: GameInProgress, seed: int | None) -> None:
        """The game has the user's settings and warnings."""
        self.board_for_this_run: Position | None = None
        self.solving: Solving | None = None
        self.is_on_the_ladder = False
        """Which of the tab's two lists is in use."""
        self._game = game
        self._seed = seed
        self._practice = Practice(Position(), store, seed)
        self._previews: dict[Source, tuple[object, Puzzle | NoPuzzleError]] = {}

    @property
    def practice(self) -> Practice:
        """On the board that was chosen, or else on the latest that has a level."""
        chosen = self.board_for_this_run or self._game.settings.puzzle_board
        start = chosen or self._practice.progress.latest_board
        if start != self._practice.start:
            self._practice = Practice(start, self._practice.store, self._seed)
        return self._practice

    def use_board(self, start: Position) -> None:
        self.board_for_this_run = None
        self._game.change_settings(puzzle_board=start)

    def preview(self, source: Source) -> Puzzle | NoPuzzleError | None:
        """What `find_preview` found, unless the day, the board or the results have changed."""
        circumstances, found = self._previews.get(source, (None, None))
        return found if circumstances == self._circumstances else None

    def find_preview(self, source: Source, stop: Stop) -> None:
        """Another thread may do this. Raises `StoppedError`."""
        circumstances = self._circumstances
        try:
            self._previews[source] = circumstances, self._solving(source).find(stop)
        except NoPuzzleError as error:
            self._previews[source] = circumstances, error

    def forget_previews(self) -> None:
        self._previews = {}

    def begin(self, source: Source, daily_start: Position = DAILY_START) -> Solving:
        self.solving = self._solving(source, daily_start)
        if isinstance(preview := self.preview(source), Puzzle):
            self.solving.begin(preview)
        return self.solving

    def leave_the_puzzle(self) -> None:
        self.solving = None
        self.forget_previews()

    def show_the_ladder(self) -> None:
        self.leave_the_puzzle()
        self.is_on_the_ladder = True

    @property
    def _circumstances(self) -> object:
        return today(), self.practice, self.practice.progress

    def _solving(self, source: Source, daily_start: Position = DAILY_START) -> Solving:
        return Solving(self.practice, source, self._game.confirmation, daily_start)
