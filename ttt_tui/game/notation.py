"""Moves as people write them: names, numbers, `[row, column]` pairs and the move log."""

import re
from typing import NamedTuple

from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.game.position import Player
from ttt_tui.game.rules import COLUMNS, Rules

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_NAME = re.compile(r"([a-z])([0-9]{1,3})")
_PAIR = r"[\[(]\s*+(-?\d{1,3}+)\s*+,?\s*+(-?\d{1,3})\s*+[\])]"
_SEPARATORS = r"\s,;\[\]()'\""
_ARROW = r"[-=]{0,2}>|[→⇒➔➜⟶]"
_TOKEN = rf"""(?ax)
      (?P<count> \d++\.(?=\s*+[a-z\[(]|\s++\d++(?![\d.]))  # the log's "1."
               | \d++:(?=\s*+([a-f]\d|[\[(]))
               | \(\d++\)(?=\s*+([a-z\d]|{_PAIR})) )
    | (?P<player> [xo](?![a-z]{{2}})[:=]? )
    | (?P<note> \?+ | \(unproven\) | [~*] )
    | (?P<move> {_PAIR} | [a-z]\d++(?![^{_SEPARATORS}a-z?~*]) | [^{_SEPARATORS}]+ )
"""


class WrittenMove(NamedTuple):
    """One move of a list, not yet tied to a board. `player` is there if the list names one."""

    text: str
    player: Player | None


class Numbering(NamedTuple):
    """Where numbers begin: that of the first cell, and those of the first row and column."""

    cells: int = 1
    pairs: int = 0


USUAL = Numbering()


def move_number(ply: int) -> int:
    """The number that the log gives to a ply. It counts a move by each side as one."""
    return (ply + 1) // 2


def split_moves(text: str) -> list[WrittenMove]:
    """The moves in a list, without its numbers, arrows and notes."""
    text = re.sub(_ARROW, " ", text.lower().replace("\N{NO-BREAK SPACE}", " "))
    if text.count(")") > text.count("("):  # The list is numbered as in "1) b2 c1".
        text = re.sub(rf"({_PAIR})|\b\d++\)", lambda found: found[1] or " ", text)
    moves = []
    player = None
    for token in re.finditer(_TOKEN, text):
        if token["move"]:
            moves.append(WrittenMove(token["move"], player))
            player = None
        elif token["player"]:
            player = Player(token["player"][0].upper())
    return moves


def parse_cell(text: str, rules: Rules, numbering: Numbering = USUAL) -> Cell:
    """The cell for a name such as `b2`, a number in reading order, or a pair such as `[1, 1]`."""
    written = text.strip().lower()
    if _NUMBER.fullmatch(written):
        if int(written) - numbering.cells in range(rules.size):
            return int(written) - numbering.cells
        cause = f"there is no cell {written}: cells run from {_numbers(rules, numbering)}"
        raise UnreadableError(cause, "--zero-based counts from 0" if int(written) == 0 else "")
    first = numbering.pairs
    if name := _NAME.fullmatch(written):
        row = int(name[2]) - 1
        column = COLUMNS.find(name[1])
    elif pair := re.fullmatch(_PAIR, written):
        row = int(pair[1]) - first
        column = int(pair[2]) - first
    else:
        choices = f"a name, {_names(rules)}, or a number, {_numbers(rules, numbering)}"
        raise UnreadableError(f"{quoted(text.strip())} is no cell: give {choices}")
    if row in range(rules.height) and column in range(rules.width):
        return row * rules.width + column
    cause = f"there is no cell {quoted(written)[1:-1]}"
    if name:
        raise UnreadableError(f"{cause}: cells run from {_names(rules)}")
    last = [rules.height - 1 + first, rules.width - 1 + first]
    counts_from_1 = not first and 0 < row <= rules.height and 0 < column <= rules.width
    advice = "--one-based counts pairs from 1" if counts_from_1 else ""
    raise UnreadableError(f"{cause}: pairs run from {[first, first]} to {last}", advice)


def _names(rules: Rules) -> str:
    return f"a1 to {rules.name(rules.size - 1)}"


def _numbers(rules: Rules, numbering: Numbering) -> str:
    return f"{numbering.cells} to {rules.size - 1 + numbering.cells}"
