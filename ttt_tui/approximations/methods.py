"""The record of each method: its words, its budgets, and how it is trained and explained."""

import os
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ttt_tui.approximations import heuristic, mcts, td
from ttt_tui.approximations.approximation import Approximation, Opinion
from ttt_tui.approximations.explanations import explain_cut_off, explain_estimate
from ttt_tui.engine.analysis import Analysis


class ApproximateMethod(NamedTuple):
    title: str
    idea: str
    """What it does, as a clause that follows "it"."""
    unit: str
    """What its budget counts."""
    first_budget: int
    """The budget of its first checkpoint."""
    usual_budget: int
    """The budget of its last checkpoint, unless another is asked for."""
    largest_budget: int
    improve: Callable[[random.Random, int], Iterator[Approximation]]
    """Given dice and a width, it yields an approximation for each unit of budget."""
    explain: Callable[[Opinion, Analysis, int], str] = explain_estimate
    """Why an opinion's move is wrong, given the truth and the budget."""
    uses_dice: bool = True
    """If not, every training gives the same result."""
    has_width: bool = False


def _improve_a_net(dice: random.Random, width: int) -> Iterator[Approximation]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads cost more than they give here.
    from ttt_tui.approximations import net  # Only this method needs NumPy, which loads slowly.

    return net.improve(dice, width)


METHODS = {
    "heuristic": ApproximateMethod(
        title="Cut-off search",
        idea="looks a few moves ahead, then counts the open lines",
        unit="plies",
        first_budget=1,
        usual_budget=4,
        largest_budget=9,
        improve=lambda dice, width: heuristic.improve(dice),
        explain=explain_cut_off,
        uses_dice=False,
    ),
    "mcts": ApproximateMethod(
        title="Monte Carlo",
        idea="plays random games, most after the moves that do well",
        unit="playouts",
        first_budget=5,
        usual_budget=100,
        largest_budget=10**5,
        improve=lambda dice, width: mcts.improve(dice),
    ),
    "td": ApproximateMethod(
        title="Self-play table",
        idea="plays itself, and learns a value for each position met",
        unit="games",
        first_budget=10,
        usual_budget=100_000,
        largest_budget=10**9,
        improve=lambda dice, width: td.improve(dice),
    ),
    "net": ApproximateMethod(
        title="Neural net",
        idea="copies the exact table roughly, into fewer numbers",
        unit="steps",
        first_budget=10,
        usual_budget=5_000,
        largest_budget=10**9,
        improve=_improve_a_net,
        has_width=True,
    ),
}
