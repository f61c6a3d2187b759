"""The words for results: one method's checkpoints and costs, and the four side by side."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ttt_tui.approximations.measure import Checkpoint, TrainingPlan
from ttt_tui.approximations.methods import METHODS
from ttt_tui.approximations.training import Training
from ttt_tui.engine.engine import table_for
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.spans import Line, Role, Span

_FULL_WIDTH = 68
"""The width of the comparison with all its columns."""


def checkpoint_json(checkpoint: Checkpoint) -> dict[str, object]:
    judgement = checkpoint.judgement
    return {
        "method": checkpoint.plan.method,
        "budget": checkpoint.budget,
        "positions": judgement.asked,
        "wrong": len(judgement.wrong),
        "shortest_loss": judgement.loss_names,
        "stored": checkpoint.stored,
    }


def checkpoint_heading(plan: TrainingPlan) -> list[Line]:
    """It names the seed, so that any training can be repeated."""
    method = METHODS[plan.method]
    title = f"{method.title} ({plan.method} --seed {plan.seed})"
    return [
        [Span(title, Role.STRONG), Span(f" {method.idea}")],
        [Span(f"{method.unit:>11}  wrong  shortest loss")],
    ]


def checkpoint_line(checkpoint: Checkpoint) -> Line:
    loss = " ".join(checkpoint.judgement.loss_names or ["none"])
    return [Span(f"{checkpoint.budget:>11,}  {len(checkpoint.judgement.wrong):>5,}  {loss}")]


def progress_words(training: Training, is_paused: bool) -> str:
    """As in "500 of 5,000 steps · training…". It names the seed once the training is done."""
    plan = training.plan
    method = METHODS[plan.method]
    if training.done:
        return f"seed {plan.seed} · done" if method.uses_dice else "done"
    reached = training.latest.budget if training.latest else 0
    state = "paused" if is_paused else "training…"
    return f"{reached:,} of {plan.last_budget:,} {method.unit} · {state}"


class _Figures(NamedTuple):
    """One row of the comparison, as text."""

    method: str
    stored: str = ""
    work: str = ""
    wrong: str = ""
    beaten: str = ""
    unfinished: bool = False

    def line(self, role: Role, width: int) -> Line:
        costs = f"{self.stored:>7}  {self.work:<18}" if width >= _FULL_WIDTH else ""
        beaten = "so far" if self.unfinished else self.beaten
        return [
            Span(f"{self.method:<16}", role),
            Span(f"{costs}{self.wrong:>6}  {beaten}", Role.FAINT if self.unfinished else role),
        ]


def comparison_rows(latest: Mapping[str, Checkpoint], width: int = 80) -> list[Line]:
    """A heading, a row for each method, and one for the exact table, in the columns that fit."""
    question = "Can it be beaten?" if width >= _FULL_WIDTH else "Beatable?"
    heading = _Figures("Method", "Stored", "Work for a move", "Wrong", question)
    exact = _Figures("Exact table", f"{_size_of_the_table():,}", "9 look-ups", "0", "no")
    return [
        heading.line(Role.FAINT, width),
        *(_figures(name, latest.get(name)).line(Role.PLAIN, width) for name in METHODS),
        exact.line(Role.WIN, width),
    ]


@cache
def _size_of_the_table() -> int:
    return sum(1 for _ in table_for(CLASSIC).positions())


def _figures(method: str, checkpoint: Checkpoint | None) -> _Figures:
    title = METHODS[method].title
    if checkpoint is None:
        return _Figures(title, wrong="…")
    loss = checkpoint.judgement.shortest_loss
    return _Figures(
        title,
        stored=f"{checkpoint.stored:,}",
        work=checkpoint.work,
        wrong=f"{len(checkpoint.judgement.wrong):,}",
        beaten=f"yes, in {(len(loss) + 1) // 2} moves" if loss else "no",
        unfinished=not checkpoint.is_last,
    )
