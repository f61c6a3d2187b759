"""Judges the calls of functions about the rules, such as `winner` and `is_full`.

Such a function is known by its name and by the type of its result. Only an answer that is wrong
under every usual convention counts as wrong.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ttt_tui.checker.recursion.records import RecordedCall, cell_in, is_number, true_score
from ttt_tui.game.position import Player, Position

_LINES = {
    "row|horiz": [(0, 1, 2), (3, 4, 5), (6, 7, 8)],
    "col|vert": [(0, 3, 6), (1, 4, 7), (2, 5, 8)],
    "diag": [(0, 4, 8), (2, 4, 6)],
}
_ONE_DIAGONAL = re.compile(r"main|anti|left|right|top|bottom|first|second|\d", re.IGNORECASE)
_TACTICS = re.compile("best|block|winning_?(move|cell)", re.IGNORECASE)
_COPYING = re.compile("result|after|next|child|successor|copy", re.IGNORECASE)


class Finding(NamedTuple):
    """What a call gave, beside what is right."""

    returned: object
    right: object
    is_wrong: bool


def judge_helper(call: RecordedCall) -> Finding | None:
    """`None` if its meaning is unknown, and its answer may have misled its caller."""
    harmless = Finding(call.result, call.result, is_wrong=False)
    if true_score(call.board) is None:
        return harmless
    if call.board_returned or call.board_after != call.board:
        return _new_board(call)
    if not call.has_returned:
        return None
    kinds = [kind for kind in _LINES if re.search(kind, call.function.name, re.IGNORECASE)]
    if kinds:
        return _some_lines(call, [line for kind in kinds for line in _LINES[kind]])
    if not _TACTICS.search(call.function.name):
        for name, judge in _JUDGES.items():
            if re.search(name, call.function.name, re.IGNORECASE) and (finding := judge(call)):
                return finding
    could_decide = call.result in (None, *call.symbols) or isinstance(call.result, int | float)
    return None if could_decide or _cells(call.result) else harmless


def is_harmless(calls: list[RecordedCall]) -> bool:
    """Whether a function of unknown name never gives a result, or is always right in one sense."""
    possible = [call for call in calls if true_score(call.board) is not None]
    return all(call.result is None for call in calls) or any(
        all((finding := judge(call)) and not finding.is_wrong for call in possible)
        for judge in _JUDGES.values()
    )


def rows_of(position: Position) -> list[list[str | None]]:
    return [[None if mark == "." else mark for mark in row] for row in position.rows]


def _mark_given(call: RecordedCall) -> Player | None:
    named = (value for name, value in call.arguments.items() if not re.search(_PLACE, name))
    return next(filter(None, map(call.player_in, named)), None)


_PLACE = "^[ijrcxyk]$|row|col|cell|move$|index|pos|depth"


def _cells(result: object) -> set[int | None] | None:
    is_a_list = isinstance(result, list) and None not in map(cell_in, result)
    return set(map(cell_in, result)) if is_a_list else None  # type: ignore[call-overload]


def _new_board(call: RecordedCall) -> Finding | None:
    """A function that copies a board, or plays a move on it, or takes one back."""
    before = call.board
    if call.board_returned and call.board_after != before and _COPYING.search(call.function.name):
        return Finding(rows_of(call.board_after or before), rows_of(before), is_wrong=True)
    after = call.board_returned or call.board_after
    if not after:
        return None
    changed = (after.x ^ before.x) | (after.o ^ before.o)
    if not changed & before.empty and changed.bit_count() <= 1 and call.function.name != "result":
        return Finding(rows_of(after), rows_of(after), is_wrong=False)
    pairs = [cell_in(value) for value in call.arguments.values() if isinstance(value, list)]
    cell = pairs[0] if pairs else changed.bit_length() - 1
    if cell is None or cell not in before.moves:
        return Finding(rows_of(after), rows_of(after), is_wrong=False)
    right = before._replace(turn=_mark_given(call) or before.turn).play(cell)
    return Finding(rows_of(after), rows_of(right), after.rows != right.rows)


def _some_lines(call: RecordedCall, lines: list[tuple[int, int, int]]) -> Finding | None:
    """A function such as `has_row`, unless it is about one line alone."""
    if len(call.arguments) > bool(_mark_given(call)) or _ONE_DIAGONAL.search(call.function.name):
        return None
    winner = call.board.winner
    has_one = any(all(call.board.mark_at(cell) is winner for cell in line) for line in lines)
    return _names_the_winner(call, winner if has_one else None)


def _winner(call: RecordedCall) -> Finding | None:
    return _names_the_winner(call, call.board.winner)


def _names_the_winner(call: RecordedCall, winner: Player | None) -> Finding | None:
    if player := _mark_given(call):
        return _yes_or_no(call, winner is player)
    named = call.player_in(call.result)
    if isinstance(call.result, list | dict):
        return None
    if call.result is True:
        return _yes_or_no(call, winner is not None)
    if winner is None:
        return Finding(call.result, None if named else call.result, named is not None)
    is_wrong = (
        not call.result or str(call.result).lower() in ("tie", "draw") or named is winner.other
    )
    right = True if call.result is False else call.symbol_of(winner)
    return Finding(call.result, right if is_wrong else call.result, is_wrong)


def _is_over(call: RecordedCall) -> Finding | None:
    return Finding(call.result, call.board.finished, bool(call.result) != call.board.finished)


def _is_full(call: RecordedCall) -> Finding | None:
    """Where somebody has won, `is_full` and `is_draw` may differ."""
    return _yes_or_no(call, bool(call.result) if call.board.winner else not call.board.empty)


def _has_moves(call: RecordedCall) -> Finding | None:
    return _yes_or_no(call, bool(call.result) if call.board.winner else bool(call.board.empty))


def _moves(call: RecordedCall) -> Finding | None:
    cells = _cells(call.result)
    if cells is None:
        return None
    is_wrong = not call.board.winner and cells != set(call.board.moves)
    are_indexes = any(map(is_number, call.result))
    if are_indexes and cells == {cell + 1 for cell in call.board.moves}:
        return None

    def written(cells: list[int]) -> object:
        return cells if are_indexes else [divmod(cell, 3) for cell in cells]

    gave = written(sorted(cell for cell in cells if cell is not None))
    return Finding(gave, written(list(call.board.moves)), is_wrong)


def _turn(call: RecordedCall) -> Finding | None:
    if not (named := call.player_in(call.result)) or _mark_given(call):
        return None
    is_wrong = not call.board.finished and named is not call.board.turn
    return Finding(call.result, call.symbol_of(call.board.turn), is_wrong)


def _yes_or_no(call: RecordedCall, right: bool) -> Finding | None:
    if call.result is not None and not isinstance(call.result, bool):
        return None
    return Finding(call.result, right, bool(call.result) != right)


_JUDGES: dict[str, Callable[[RecordedCall], Finding | None]] = {
    "win|won|victor|status|outcome|(check|game)_?result": _winner,
    "terminal|over|finished|ended|_end|done": _is_over,
    "full|draw|tie": _is_full,
    "action|moves|empt|free|avail|legal|open|blank": _moves,
    "left|remain|has_?moves": _has_moves,
    "^(get_|current_|next_)?player|turn|whose|mover|to_move": _turn,
}
"""For each meaning, the names that have it."""
