"""Turns what the host recorded into a tree of calls, with a position at each."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ttt_tui.checker.recursion.calls import Call, Function
from ttt_tui.game import CLASSIC, Player, Position

_OUTSIDE = ("(adapter)", "", 0)


def read_recordings(recordings: Iterable[tuple[Position, Mapping[str, Any]]]) -> list[Call | None]:
    """The root of each that is whole. Their calls share one `Function` for each definition."""

    @cache
    def function(name: str, file: str, line: int) -> Function:
        return Function(name, Path(file), line)

    return [_read(position, recording, function) for position, recording in recordings]


def _read(
    root: Position, recording: Mapping[str, Any], function: Callable[..., Function]
) -> Call | None:
    """The tree's root stands for the caller of the search. Its result is the move that was made."""
    if not recording.get("calls") or not (recording["is_whole"] or "failure" in recording):
        return None
    top = Call(function(*_OUTSIDE), root, root, root, result=recording.get("pair"))
    top.has_returned = "failure" not in recording
    calls: list[Call] = []
    for fields in map(dict, recording["calls"]):
        caller = top if fields["caller"] is None else calls[fields["caller"]]
        fields |= {"caller": caller, "has_a_board": bool(fields["board"])}
        for name in ("board", "board_after", "board_returned"):
            fields[name] = fields.get(name) and _position(fields[name])
        fields["position"] = fields["board"] = fields["board"] or caller.board
        fields["definition"] = function(*fields.pop("function"))
        fields["result"] = _with_tuples(fields.get("result"))
        calls.append(Call(root=root, **fields))
        caller.calls.append(calls[-1])
    busiest = max(top.calls, key=lambda call: len(list(call.walk())))
    top.definition = function(*busiest.called_by or _OUTSIDE)
    top.last_line = busiest.called_at
    return top


def _with_tuples(result: object) -> object:
    """JSON turned the engine's tuples into lists."""
    return tuple(map(_with_tuples, result)) if isinstance(result, list) else result


@cache
def _position(marks: str) -> Position:
    x, o = (sum(1 << cell for cell in range(9) if marks[cell] == mark) for mark in "XO")
    return Position(CLASSIC, x, o, Player.O if x.bit_count() > o.bit_count() else Player.X)
