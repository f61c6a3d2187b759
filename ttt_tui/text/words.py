"""The words for scores, rules and results, the same in every front end."""

from collections.abc import Iterable
from typing import Any

from ttt_tui.engine.value import Value
from ttt_tui.game import Cell, Position, Rules, cells_of, make_rules

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
PENDING = "…"

JsonObject = dict[str, Any]


def score_sign(score: int | None) -> str:
    return {1: "+1", 0: "0", -1: "−1", None: PENDING}[score]


def value_words(value: Value) -> str:
    """As in "wins in 2", which counts the winner's own moves."""
    if value.score is None:
        return "not proven"
    if value.score == 0:
        return "draws"
    verb = "wins" if value.score > 0 else "loses"
    if value.plies is None:
        return verb
    moves = (value.plies + 1) // 2 if value.score > 0 else value.plies // 2
    return f"{verb} in {moves}" if moves else f"{verb} at once"


def value_label(value: Value, room: int) -> str:
    """The words that stand beside a score's number: "wins in 2", or "win", or none if none fit."""
    noun = {1: "win", 0: "draw", -1: "loss", None: ""}[value.score]
    choices = [value_words(value), noun] if value.score else [noun]
    return next((words for words in choices if len(words) <= room), "")


def size_words(rules: Rules) -> str:
    """The rules in brief, as in "5×5", "4×4 k3" or "3×3 misère"."""
    k = "" if rules.k == make_rules(rules.width, rules.height).k else f" k{rules.k}"
    return f"{rules.width}×{rules.height}{k}{' misère' if rules.misere else ''}"


def rules_words(rules: Rules) -> str:
    """The rules in full, as in "3×3 · three in a row"."""
    goal = f"{NUMBERS[rules.k]} in a row{' loses' if rules.misere else ''}"
    return f"{rules.width}×{rules.height} · {goal}"


def result_words(position: Position) -> str:
    """How a finished game ended."""
    if position.winner is None:
        return "A tie: the board is full."
    maker = position.winner.other if position.rules.misere else position.winner
    line = line_words(position.rules, cells_of(position.lines_of(maker)[0]))
    if position.rules.misere:
        return f"{position.winner} wins: {maker} completed {line}."
    return f"{position.winner} wins with {line}."


def line_words(rules: Rules, cells: Iterable[Cell]) -> str:
    return "–".join(rules.names(cells))


def cells_words(
    rules: Rules, cells: Iterable[Cell], conjunction: str = "and", most: int = 4
) -> str:
    """As in "a1, b2 and c3". A long list is cut short."""
    *others, last = rules.names(cells)
    if len(others) >= most:
        last = f"{len(others) - most + 2} more"
        others = others[: most - 1]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    """As in "1 draw" or "4,520 positions"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spelled(count: int, noun: str) -> str:
    """As in "two threats"."""
    number = NUMBERS[count] if count < len(NUMBERS) else count
    return f"{number} {noun}{'' if count == 1 else 's'}"


def sentence(clause: str) -> str:
    """A clause with a full stop, and a capital unless it begins with a cell's name."""
    if not clause[1:2].isdigit():
        clause = clause[:1].upper() + clause[1:]
    # After a position such as X../.O./..., one more full stop would look like a cell.
    return clause if clause.endswith((".", "?")) else f"{clause}."
