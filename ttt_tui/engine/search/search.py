"""The search as a solver: which questions to ask, and in what order."""

from collections.abc import Iterator
from contextlib import suppress

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.search.inquiry import LOSS, UNLIMITED, WIN, Effort, Inquiry, efforts
from ttt_tui.engine.search.misere import MisereProver
from ttt_tui.engine.search.ordinary import OrdinaryProver
from ttt_tui.engine.solver import Choice, Focus, Stop, StoppedError, never, nowhere
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules

_SHALLOW = 4
"""The plies that are searched first. A deep search may take long to find a quick win."""


class Search:
    """A `Solver` that remembers its proofs, so work carries over from one move to the next."""

    def __init__(self, rules: Rules, megabytes: float) -> None:
        self.rules = rules
        prover_class = MisereProver if rules.misere else OrdinaryProver
        self.prover = prover_class(rules, megabytes)

    def analyze(
        self, position: Position, stop: Stop = never, focus: Focus = nowhere
    ) -> Iterator[Analysis]:
        first = focus()
        # A move of the focus interrupts a proof too. What that had finished is remembered.
        inquiry = Inquiry(self.prover, position, lambda: focus() != first or stop())
        analysis = inquiry.analysis
        yield analysis
        while not analysis.complete and not stop():
            first = focus()
            with suppress(StoppedError):
                for _ in _prove_every_move(inquiry, first):
                    if inquiry.values != analysis.moves:
                        analysis = inquiry.analysis
                        yield analysis

    def choose(self, position: Position, stop: Stop = never) -> Choice:
        inquiry = Inquiry(self.prover, position, stop)
        try:
            _prove_a_best_move(inquiry)
        except StoppedError:
            return Choice(_most_promising(inquiry), unproven=True)
        return Choice(_most_promising(inquiry))

    def wins_within(self, position: Position, player: Player, plies: int, stop: Stop) -> bool:
        if position.finished:
            return position.winner is player and plies >= 0
        self.prover.stop = stop
        return bool(self.prover.can_force(position, player, plies))


def _prove_every_move(inquiry: Inquiry, focus: Cell | None) -> Iterator[None]:
    """One move in full, and for the others the scores and then the plies. Yields after each answer.

    The first move gets as much effort as all the others together. It does not get all of it, since
    it may be beyond proof.
    """
    values = inquiry.values
    rounds = efforts()
    first = next((cell for cell in inquiry.moves if focus in inquiry.twins[cell]), None)
    while unscored := [cell for cell in inquiry.moves if values[cell].score is None]:
        effort = next(rounds)
        if first is not None:
            larger = Effort(effort.positions * len(inquiry.moves))
            yield from _prove_score(inquiry, first, larger)
            yield from _prove_plies(inquiry, first, larger)
        for cell in unscored:
            yield from _prove_score(inquiry, cell, effort)
    for cell in sorted(inquiry.moves, key=lambda cell: (cell != first, -values[cell].rank)):
        yield from _prove_plies(inquiry, cell)


def _prove_score(inquiry: Inquiry, cell: Cell, effort: Effort) -> Iterator[None]:
    for plies in (_SHALLOW, None):
        for score in (LOSS, WIN):
            inquiry.ask(cell, score, plies, effort)
            yield


def _prove_plies(inquiry: Inquiry, cell: Cell, effort: Effort = UNLIMITED) -> Iterator[None]:
    """Allow one more ply at a time, until the move's win or loss is forced within them."""
    if score := inquiry.values[cell].score:
        for plies in range(2, inquiry.plies_left + 1):
            if not inquiry.ask(cell, score, plies, effort):
                break
        yield


def _prove_a_best_move(inquiry: Inquiry) -> None:
    """Ask only what it takes to know that no move is better than the most promising one."""
    if _deepen(inquiry, [LOSS, WIN], _SHALLOW):
        return
    for effort in efforts():
        safest = _first_not_lost(inquiry, effort)
        if safest is None or _finds_a_win(inquiry, effort):
            _deepen(inquiry, [LOSS if safest is None else WIN], inquiry.plies_left)
            return
        may_win = any(inquiry.possible(cell, WIN) for cell in inquiry.moves)
        if inquiry.values[safest].score == 0 and not may_win:
            return


def _deepen(inquiry: Inquiry, scores: list[int], most: int) -> bool:
    """Allow one more ply at a time, until a move wins or all but one lose. Says if that came."""
    values = inquiry.values
    for plies in range(1, most + 1):
        for cell in sorted(inquiry.moves, key=lambda cell: values[cell].score != WIN):
            for score in scores:
                inquiry.ask(cell, score, plies)
            if values[cell] == Value(WIN, plies):
                return True
        lost = [cell for cell in inquiry.moves if values[cell].score == LOSS and values[cell].plies]
        if len(lost) >= len(inquiry.moves) - 1:
            return True
    return False


def _first_not_lost(inquiry: Inquiry, effort: Effort) -> Cell | None:
    """The first move that this much effort does not prove to lose."""
    for cell in inquiry.moves:
        inquiry.ask(cell, LOSS, effort=effort)
        if inquiry.values[cell].score != LOSS:
            return cell
    return None


def _finds_a_win(inquiry: Inquiry, effort: Effort) -> bool:
    for cell in inquiry.moves:
        inquiry.ask(cell, WIN, effort=effort)
        if inquiry.values[cell].score == WIN:
            return True
    return False


def _most_promising(inquiry: Inquiry) -> Cell:
    """A proven win; or else the first move that is not known to lose; or else the slowest loss."""
    values = inquiry.values
    return max(inquiry.moves, key=lambda cell: values[cell].rank if values[cell].score else 0)
