"""Tells which calls choose the move, and which move each of them chose."""

from collections.abc import Iterable
from itertools import pairwise, product
from statistics import fmean

from ttt_tui.checker.recursion.calls import Call, Function
from ttt_tui.checker.recursion.results import Key, cell_in, is_number, parts_of
from ttt_tui.game.cells import Cell

Choices = dict[Call, Cell | None]

_MOSTLY = 0.8


def choices_in(root: Call, functions: Iterable[Function]) -> Choices:
    """A search that returns no move has stored one, which is then the move that was made."""
    choices: Choices = {}
    for function in (each for each in functions if not each.is_a_helper):
        choices |= _read_moves(function)
    call = root
    move = cell_in(root.result)
    while True:
        move = choices.setdefault(call, move)
        searches = [each for each in call.calls if not each.is_a_helper]
        below = [each for each in searches if each.position == each.root]
        if len(below) != 1 or len(searches) > 2:
            return choices
        [call] = below
        if isinstance(call.result, tuple | dict) and call.value is None and call not in choices:
            return choices


def _read_moves(function: Function) -> Choices:
    """A result may hold a move as a whole, as one part, or as two side by side, from 0 or from 1.

    The way that gives the moves that were made is taken, or else the one that gives legal moves.
    """
    calls = [c for c in function.calls if c.position == c.root and c.caller and c.has_returned]
    if not calls:
        return {}
    shapes: list[tuple[Key, ...]] = [()]
    for call in calls[:8]:
        keys = [key for key in parts_of(call.result) if key != function.value_key]
        shapes += [*pairwise(keys), *zip(keys, strict=True)]

    def moves(keys: tuple[Key, ...], first: int) -> Choices:
        return {call: cell_in(_part(call.result, keys), first) for call in calls}

    def fit(way: tuple[tuple[Key, ...], int]) -> tuple[float, float]:
        cells = moves(*way).items()
        made = fmean(c is not None and c == cell_in(call.stack()[-1].result) for call, c in cells)
        may_be_a_value = function.is_a_search and is_number(calls[0].result)
        legal = 0 if may_be_a_value else fmean(cell in call.root.moves for call, cell in cells)
        return made if made > _MOSTLY else 0, legal

    best = max(product(shapes, (0, 1)), key=fit)
    if max(fit(best)) <= _MOSTLY:
        return {}
    function.move_keys = best[0]
    return moves(*best)


def _part(result: object, keys: tuple[Key, ...]) -> object:
    parts = list(map(parts_of(result).get, keys))
    return parts if parts[1:] else next(iter(parts), result)
