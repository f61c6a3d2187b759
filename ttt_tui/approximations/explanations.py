"""Why a move was wrong, in the terms of the method that chose it.

Each sentence gives only what the method's own numbers show, beside the solved game.
"""

from typing import NamedTuple

from ttt_tui.approximations.approximation import Opinion
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.engine import table_for
from ttt_tui.game.cells import Cell
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.words import cells_words, counted, score_sign


class WrongOpinion(NamedTuple):
    """An opinion whose move lowers the score, with the truth and the budget behind it."""

    opinion: Opinion
    truth: Analysis
    budget: int

    @property
    def best(self) -> Cell:
        return self.truth.ranked[0]

    @property
    def misjudged(self) -> Cell:
        """The move played or the best move, whichever has the estimate further from its score."""

        def error(cell: Cell) -> float:
            return abs(self.opinion.estimates[cell] - (self.truth.moves[cell].score or 0))

        return max(self.opinion.move, self.best, key=error)


def estimate_words(estimate: float) -> str:
    """An estimate always has its sign of approximation, unlike a proven score."""
    return "≈0" if round(estimate, 2) == 0 else f"≈{estimate:+.2f}".replace("-", "−")


def explain_cut_off(wrong: WrongOpinion) -> str:
    """Within its depth the search is exact, so what it missed lies deeper."""
    played = wrong.truth.moves[wrong.opinion.move]
    if played.score == -1:
        missed = f"the loss after {CLASSIC.name(wrong.opinion.move)} is {played.plies} plies away"
    else:
        missed = f"the win with {CLASSIC.name(wrong.best)} is {wrong.truth.value.plies} plies away"
    depth = "1 ply" if wrong.budget == 1 else f"{wrong.budget} plies"
    return f"It looks only {depth} ahead, and {missed}."


def explain_monte_carlo(wrong: WrongOpinion) -> str:
    """It left the best move out, or hardly tried the refutation, or was misled by the means."""
    move = wrong.opinion.move
    visits = wrong.opinion.visits
    played = CLASSIC.name(move)
    best = CLASSIC.name(wrong.best)
    if wrong.best not in visits:
        return f"With only {counted(wrong.budget, 'playout')}, it never tried {best}."
    if wrong.truth.moves[move].score == -1:
        replies = table_for(CLASSIC).look_up(wrong.truth.position.play(move))
        tried = sum(wrong.opinion.reply_visits.get(cell, 0) for cell in replies.optimal)
        if 2 * tried < visits[move]:
            share = f"only {tried:,}" if tried else "none"
            winning = cells_words(CLASSIC, replies.optimal, "or")
            return (
                f"Its tree gave {replies.position.turn}'s winning reply, {winning}, "
                f"{share} of the {counted(visits[move], 'playout')} after {played}."
            )
    means = wrong.opinion.estimates
    return (
        f"Its {counted(visits[move], 'playout')} after {played} averaged "
        f"{estimate_words(means[move])}, and its {visits[wrong.best]:,} after {best} "
        f"{estimate_words(means[wrong.best])}."
    )


def explain_self_play(wrong: WrongOpinion) -> str:
    """How often its games reached the position whose value misled it."""
    cell = wrong.misjudged
    visits = wrong.opinion.visits[cell]
    games = counted(wrong.budget, "game")
    position = f"the position after {CLASSIC.name(cell)}"
    if not visits:
        return f"In {games} it never met {position}, so it still guesses 0 there."
    return f"Of its {games}, {visits:,} reached {position}. It {_rating(wrong, cell)}."


def explain_net(wrong: WrongOpinion) -> str:
    """A net gives no reasons, so this only says where it departs from the table."""
    return f"Its copy of the table is off here: it {_rating(wrong, wrong.misjudged)}."


def _rating(wrong: WrongOpinion, cell: Cell) -> str:
    estimate = estimate_words(wrong.opinion.estimates[cell])
    score = score_sign(wrong.truth.moves[cell].score)
    return f"rates {CLASSIC.name(cell)} {estimate}, though the score is {score}"
