"""The search as a solver: which questions to ask, and in what order."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.search.inquiry import LOSS, UNLIMITED, WIN, Effort, Inquiry, efforts
from ttt_tui.engine.search.misere import MisereProver
from ttt_tui.engine.search.ordinary import OrdinaryProver
from ttt_tui.engine.solver import Choice, Focus, Stop, StoppedError, never, nowhere
from ttt_tui.engine.value import DRAW
from ttt_tui.game import Cell, Player, Position, Rules

_SHALLOW = 4
"""The plies that are searched first. A deep search may take long to find a quick win."""


class Search:
    """A `Solver` that remembers its proofs, so work carries over from one move to the next."""

    def __init__(self, rules: Rules, megabytes: float) -> None:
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
                for latest in _prove_every_move(inquiry, first):
                    if latest != analysis:
                        analysis = latest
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
        plies = min(plies, position.empty.bit_count())
        return bool(self.prover.can_force(position, player, plies))


def _prove_every_move(inquiry: Inquiry, focus: Cell | None) -> Iterator[Analysis]:
    """One move in full, and for the others the scores and then the plies.

    The first move gets as much effort as all the others together. It does not get all of it, since
    it may be beyond proof.
    """
    values = inquiry.values
    rounds = efforts()
    first = None if focus is None else inquiry.twins.get(focus)
    while unscored := [cell for cell in inquiry.moves if values[cell].score is None]:
        effort = next(rounds)
        if first is not None:
            larger = Effort(effort.positions * len(inquiry.moves))
            yield _prove_score(inquiry, first, larger)
            yield _prove_plies(inquiry, first, larger)
        for cell in unscored:
            yield _prove_score(inquiry, cell, effort)
    for cell in sorted(inquiry.moves, key=lambda cell: (cell != first, -values[cell].rank)):
        yield _prove_plies(inquiry, cell, UNLIMITED)


def _prove_score(inquiry: Inquiry, cell: Cell, effort: Effort) -> Analysis:
    for plies, score in product((_SHALLOW, inquiry.plies_left), (LOSS, WIN)):
        inquiry.ask(cell, score, plies, effort)
    return inquiry.analysis


def _prove_plies(inquiry: Inquiry, cell: Cell, effort: Effort) -> Analysis:
    """Allow one more ply at a time, until the move's win or loss is forced within them."""
    if score := inquiry.values[cell].score:
        plies = 1
        while inquiry.ask(cell, score, plies, effort) is False:
            plies += 1
    return inquiry.analysis


def _prove_a_best_move(inquiry: Inquiry) -> None:
    """Ask only what it takes to know that no move is better than the most promising one."""
    if _finds_the_fastest_win(inquiry, _SHALLOW) or _leaves_one_move(inquiry, _SHALLOW):
        return
    moves = inquiry.moves
    plies = inquiry.plies_left
    for effort in efforts():
        if all(inquiry.ask(cell, LOSS, plies, effort) for cell in moves):
            _leaves_one_move(inquiry, plies)
            return
        if any(inquiry.ask(cell, WIN, plies, effort) for cell in moves):
            _finds_the_fastest_win(inquiry, plies)
            return
        may_win = any(inquiry.possible(cell, WIN) for cell in moves)
        if inquiry.values[_most_promising(inquiry)] == DRAW and not may_win:
            return


def _finds_the_fastest_win(inquiry: Inquiry, most: int) -> bool:
    """Allow one more ply at a time, until a move wins. One that is known to win goes first."""
    moves = sorted(inquiry.moves, key=lambda cell: inquiry.values[cell].score != WIN)
    return any(inquiry.ask(cell, WIN, plies) for plies in range(1, most + 1) for cell in moves)


def _leaves_one_move(inquiry: Inquiry, most: int) -> bool:
    """Allow one more ply at a time, until every move loses, except perhaps one."""
    return any(
        sum(not inquiry.ask(cell, LOSS, plies) for cell in inquiry.moves) <= 1
        for plies in range(1, most + 1)
    )


def _most_promising(inquiry: Inquiry) -> Cell:
    """A proven win; or else the first move that is not known to lose; or else the slowest loss."""
    values = inquiry.values
    return max(inquiry.moves, key=lambda cell: values[cell].rank if values[cell].score else 0)
