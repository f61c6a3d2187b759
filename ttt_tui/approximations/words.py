"""The words and tables for the approximate methods."""

from collections.abc import Mapping

from ttt_tui.approximations.measure import METHODS, Checkpoint, Run
from ttt_tui.engine.engine import table_for
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import value_words

_HEADINGS = ("Method", "Stored", "Work for a move", "Wrong", "Can it be beaten?", "The idea")
_IDEAS = {
    "heuristic": "Searches a few plies, and then counts open lines",
    "mcts": "Plays random games, and more of them after the moves that do well",
    "td": "Plays itself, and moves each position's value toward that of the next",
    "net": "Is fitted to the exact table, with fewer numbers than that has",
}


def estimate_words(estimate: float) -> str:
    """An estimate always has its sign of approximation and its decimals, unlike a proven score."""
    return f"≈{estimate + 0.0:+.2f}".replace("-", "−")


def checkpoint_json(checkpoint: Checkpoint) -> dict[str, object]:
    judgement = checkpoint.judgement
    return {
        "method": checkpoint.method,
        "budget": checkpoint.budget,
        "positions": judgement.asked,
        "wrong": len(judgement.wrong),
        "shortest_loss": judgement.loss_names,
        "stored": checkpoint.stored,
    }


def checkpoint_heading(run: Run) -> list[Line]:
    """It names the seed, so that any run can be repeated."""
    method = METHODS[run.method]
    title = f"{method.title} ({run.method} --seed {run.seed})"
    return [[Span(title, Role.STRONG)], [Span(f"{method.unit:>11}  wrong  shortest loss")]]


def checkpoint_line(checkpoint: Checkpoint) -> Line:
    loss = " ".join(checkpoint.judgement.loss_names or ["none"])
    return [Span(f"{checkpoint.budget:>11,}  {len(checkpoint.judgement.wrong):>5,}  {loss}")]


def comparison_rows(latest: Mapping[str, Checkpoint], width: int = 80) -> list[Line]:
    """A heading, a row for each method, and one for the exact engine, in the columns that fit."""
    rows = [_row(_HEADINGS, Role.FAINT, width)]
    for name, method in METHODS.items():
        fields = ("", "", "…", "")
        if checkpoint := latest.get(name):
            loss, wrong = checkpoint.judgement.shortest_loss, len(checkpoint.judgement.wrong)
            beaten = f"yes, in {(len(loss) + 1) // 2} moves" if loss else "no"
            fields = (f"{checkpoint.stored:,}", checkpoint.work, f"{wrong:,}", beaten)
        rows.append(_row((method.title, *fields, _IDEAS[name]), Role.PLAIN, width))
    stored = sum(1 for _ in table_for(CLASSIC).positions())
    exact = ("Exact table", f"{stored:,}", "9 look-ups", "0", "no", "Holds every position's score")
    return [*rows, _row(exact, Role.WIN, width)]


def opinion_line(checkpoint: Checkpoint, position: Position) -> Line:
    """What the model would play, and what the solved game says of that."""
    move, analysis = checkpoint.opinions[position].move, table_for(CLASSIC).look_up(position)
    plays = f"It would play {CLASSIC.name(move)}"
    if move in analysis.optimal:
        return [Span(f"{position.turn} to move. {plays}, which is right.")]
    best = analysis.ranked[0]
    truth = (
        f"{value_words(analysis.moves[move])}; {CLASSIC.name(best)} {value_words(analysis.value)}"
    )
    return [Span("A mistake. ", Role.LOSS), Span(f"{plays} for {position.turn}, which {truth}.")]


def _row(fields: tuple[str, ...], role: Role, width: int) -> Line:
    method, stored, work, wrong, beaten, idea = fields
    middle = f"{stored:>7}  {work:<18}" if width >= 70 else ""
    end = f"{beaten:<19}{idea}" if width >= 145 else beaten
    return [Span(f"{method:<16}{middle}{wrong:>6}  {end}", role)]
