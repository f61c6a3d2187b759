"""The words for results: one method's checkpoints and costs, and the four side by side."""

from collections.abc import Mapping

from ttt_tui.approximations.measure import Checkpoint, TrainingPlan
from ttt_tui.approximations.methods import METHODS
from ttt_tui.approximations.training import Training
from ttt_tui.engine.engine import table_for
from ttt_tui.game import CLASSIC
from ttt_tui.text.layout import meter
from ttt_tui.text.spans import Line, Lines, Role, Span, faint, strong
from ttt_tui.text.words import JsonObject

_FULL_WIDTH = 50
"""The width of the comparison with all its columns."""
_SO_FAR = "so far"


def checkpoint_json(checkpoint: Checkpoint) -> JsonObject:
    judgement = checkpoint.judgement
    return {
        "method": checkpoint.plan.method,
        "budget": checkpoint.budget,
        "positions": judgement.asked,
        "wrong": len(judgement.wrong),
        "shortest_loss": judgement.loss_names,
        "stored": checkpoint.stored,
    }


def checkpoint_heading(plan: TrainingPlan) -> Lines:
    """It names the seed, so that any training can be repeated."""
    method = METHODS[plan.method]
    title = f"{method.title} ({plan.method} --seed {plan.seed})"
    return [
        [strong(title), Span(f" {method.idea}")],
        [Span(f"{method.unit:>11}  wrong  shortest loss")],
    ]


def checkpoint_line(checkpoint: Checkpoint) -> Line:
    loss = " ".join(checkpoint.judgement.loss_names or ["none"])
    return [Span(f"{checkpoint.budget:>11,}  {len(checkpoint.judgement.wrong):>5,}  {loss}")]


def curve_lines(training: Training, width: int, height: int) -> Lines:
    """A bar for the wrong moves at each checkpoint, or at the latest that fit."""
    wrong = training.curve
    most = max(wrong.values(), default=0)
    gap: Lines = [[]] if height > 2 * len(training.plan.budgets) else []
    rows = []
    for budget, count in wrong.items():
        figures = Span(f"{budget:>8,}  {count:>5,} ")
        bar, _ = meter(count, most, width - len(figures.text), Role.ESTIMATE)
        rows += [*gap, [figures, bar]]
    return [
        [faint(f"{METHODS[training.plan.method].unit:>8}  wrong")],
        *rows[1 - height :],
    ]


def progress_words(training: Training) -> str:
    """As in "500 of 5,000 steps · training…". It names the seed once the training is done."""
    plan = training.plan
    method = METHODS[plan.method]
    if training.done:
        return f"seed {plan.seed} · done" if method.uses_dice else "done"
    reached = training.latest.budget if training.latest else 0
    return f"{reached:,} of {plan.last_budget:,} {method.unit} · training…"


def comparison_rows(latest: Mapping[str, Checkpoint], width: int = 80) -> Lines:
    """A heading, a row for each method, and one for the exact table, in the columns that fit."""
    is_wide = width >= _FULL_WIDTH

    def row(role: Role, title: str, stored: str, wrong: str, beaten: str) -> Line:
        cost = f"{stored:>7}  " if is_wide else ""
        figures = Span(f"{cost}{wrong:>6}  {beaten}", Role.FAINT if beaten == _SO_FAR else role)
        return [Span(f"{title:<16}", role), figures]

    return [
        row(Role.FAINT, "Method", "Stored", "Wrong", "Beatable?"),
        *(row(Role.PLAIN, METHODS[name].title, *_figures(latest.get(name))) for name in METHODS),
        row(Role.WIN, "Exact table", f"{len(table_for(CLASSIC)):,}", "0", "no"),
    ]


def _figures(checkpoint: Checkpoint | None) -> tuple[str, str, str]:
    """What a method stores, its wrong moves, and whether it can be beaten."""
    if checkpoint is None:
        return "", "…", ""
    loss = checkpoint.judgement.shortest_loss
    beaten = f"yes, in {(len(loss) + 1) // 2} moves" if loss else "no"
    return (
        f"{checkpoint.stored:,}",
        f"{len(checkpoint.judgement.wrong):,}",
        beaten if checkpoint.is_last else _SO_FAR,
    )
