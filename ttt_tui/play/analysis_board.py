"""The model of the Analyze tab: one game, and the place in it that is being looked at."""

from collections.abc import Callable
from typing import NamedTuple

from ttt_tui.game import Cell, Moves, RefusedError
from ttt_tui.play.findings import Findings
from ttt_tui.play.match import Match
from ttt_tui.play.study import Study


class Subject(NamedTuple):
    """A game to analyze."""

    match: Match
    moves: Moves | None = None
    """Where to open it. Without this, it opens on the move that decided it."""
    is_typed: bool = False
    """Whether it has marks that were typed or pasted in, which the Games tab then keeps."""


class AnalysisBoard:
    can_practise = True

    def __init__(self, keep: Callable[[Match, Moves], None]) -> None:
        """`keep` is given each variation that is new to a game."""
        self._keep = keep
        self.subject: Subject | None = None
        self.study = Study()
        self._seeks_the_deciding_move = False

    def open(self, subject: Subject) -> None:
        """The game that is open already keeps its place."""
        if subject != self.subject:
            study = Study.at_the_end(subject.match.tree)
            self.subject = subject
            self.study = study if subject.moves is None else study.go_to(subject.moves)
            self._seeks_the_deciding_move = subject.moves is None

    def move_to_seek(self, findings: Findings) -> Moves | None:
        """The way to the deciding move once that is proven, unless the user has moved first."""
        return self.study.deciding_moves(findings) if self._seeks_the_deciding_move else None

    def seek(self, findings: Findings) -> None:
        if (moves := self.move_to_seek(findings)) is not None:
            self.go_to(moves)

    def stay(self) -> None:
        self._seeks_the_deciding_move = False

    def go_to(self, moves: Moves) -> None:
        self.stay()
        if self.subject and self.study.tree.branch_through(moves) is None:
            self._keep(self.subject.match, moves)
        self.study = self.study.go_to(moves)

    def step(self, plies: int) -> None:
        self.stay()
        self.study = self.study.step(plies)

    def vary(self, cell: Cell) -> None:
        """Raises `ImpossibleError` for an illegal move."""
        self.go_to(self.study.game.play(cell).moves)

    def play_the_best_move(self, findings: Findings) -> None:
        if (cell := findings.best_move(self.study.game.position)) is None:
            raise RefusedError("No best move is proven yet.")
        self.vary(cell)

    def refusal(self, request: str) -> str | None:
        if request == "play_from_here" and not self.can_practise:
            return "Playing on is off in a room."
        if request in ("play_from_here", "best_move") and self.study.game.position.finished:
            return "The game ends here. Step back first."
        return None
