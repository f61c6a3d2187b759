"""Why a move was wrong, in the terms of the method that chose it.

Each sentence gives only what the method's own numbers show, beside the `truth` of the solved game.
"""

from functools import partial

from ttt_tui.approximations.approximation import Opinion
from ttt_tui.engine.analysis import Analysis
from ttt_tui.game import CLASSIC, Cell
from ttt_tui.text.words import counted, score_sign


def estimate_words(estimate: float) -> str:
    """An estimate always has its sign of approximation, unlike a proven score."""
    return "≈0" if round(estimate, 2) == 0 else f"≈{estimate:+.2f}".replace("-", "−")


def error(opinion: Opinion, truth: Analysis, cell: Cell) -> float:
    """How far a move's estimate is from its score."""
    return abs(opinion.estimates[cell] - (truth.moves[cell].score or 0))


def explain_cut_off(opinion: Opinion, truth: Analysis, depth: int) -> str:
    """Within its depth the search is exact, so what it missed lies deeper."""
    is_a_loss = truth.moves[opinion.move].score == -1
    cell = opinion.move if is_a_loss else truth.ranked[0]
    missed = f"the {'loss after' if is_a_loss else 'win with'} {CLASSIC.name(cell)}"
    ahead = "1 ply" if depth == 1 else f"{depth} plies"
    return f"It looks only {ahead} ahead, and {missed} is {truth.moves[cell].plies} plies away."


def explain_estimate(opinion: Opinion, truth: Analysis, budget: int) -> str:
    """It never met its own move or the best one, or else it misjudged one of them."""
    cells = (opinion.move, truth.ranked[0])
    games = counted(budget, "game")
    for cell in cells:
        if opinion.visits and not opinion.visits.get(cell):
            return f"In {games} it never met the position after {CLASSIC.name(cell)}."
    cell = max(cells, key=partial(error, opinion, truth))
    name = CLASSIC.name(cell)
    visits = opinion.visits.get(cell)
    basis = f"Of its {games}, {visits:,} reached the position after {name}. " if visits else ""
    estimate = estimate_words(opinion.estimates[cell])
    score = score_sign(truth.moves[cell].score)
    return f"{basis}It rates {name} {estimate}, though the score is {score}."
