"""Tells which calls choose the move, and which move each of them chose."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import fmean

from ttt_tui.checker.recursion.calls import Call, Function
from ttt_tui.checker.recursion.results import Key, cell_in, is_number, parts_of
from ttt_tui.game import Cell

_MOSTLY = 0.8


def read_choices(roots: Iterable[Call], functions: Iterable[Function]) -> None:
    """A search that returns no move has stored one, which is then the move that was made."""
    for function in (each for each in functions if not each.is_a_helper):
        _read_moves(function)
    for root in roots:
        _hand_down(root, cell_in(root.result))


def _hand_down(call: Call, move: Cell | None) -> None:
    if not call.chooses:
        call.chooses = True
        call.choice = move
    searches = [each for each in call.calls if not each.is_a_helper]
    match [each for each in searches if each.position == each.root]:
        case [below] if len(searches) <= 2:
            is_a_collection = isinstance(below.result, tuple | dict) and below.value is None
            if below.chooses or not is_a_collection:
                _hand_down(below, call.choice)


def _read_moves(function: Function) -> None:
    """A result may hold a move as a whole, as one part, or as two side by side, from 0 or from 1.

    The way that gives the moves that were made is taken, or else the one that gives legal moves.
    """
    calls = [c for c in function.calls if c.position == c.root and c.caller and c.has_returned]
    shapes: list[tuple[Key, ...]] = []
    for call in calls[:8]:
        keys = [key for key in parts_of(call.result) if key != function.value_key]
        shapes += [(), *pairwise(keys), *zip(keys, strict=True)]

    def fit(moves: list[Cell | None]) -> tuple[float, float]:
        pairs = list(zip(moves, calls, strict=True))
        made = fmean(m is not None and m == cell_in(call.stack()[-1].result) for m, call in pairs)
        may_be_a_value = function.is_a_search and is_number(calls[0].result)
        legal = 0 if may_be_a_value else fmean(move in call.root.moves for move, call in pairs)
        return made if made > _MOSTLY else 0, legal

    ways = ([cell_in(_part(c.result, keys), n) for c in calls] for keys in shapes for n in (0, 1))
    best = max(ways, key=fit, default=[])
    if best and max(fit(best)) > _MOSTLY:
        for call, move in zip(calls, best, strict=True):
            call.chooses = True
            call.choice = move


def _part(result: object, keys: tuple[Key, ...]) -> object:
    parts = list(map(parts_of(result).get, keys))
    return parts if parts[1:] else next(iter(parts), result)
