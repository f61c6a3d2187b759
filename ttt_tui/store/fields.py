"""Positions and moves as the store writes them. Reading checks each field's type and sense."""

from collections.abc import Callable, Collection
from typing import TypeVar

from ttt_tui.game import (
    Game,
    Moves,
    Player,
    Position,
    Rules,
    infer_position,
    make_rules,
    mask_of,
    parse_cell,
)

T = TypeVar("T")

NONSENSE = (ValueError, TypeError, AttributeError, KeyError, RecursionError)
"""What reading a field that makes no sense can raise."""

Report = Callable[[str], None]
"""Tells the user of a trouble with the saved data."""


def checked(value: object, kind: type[T]) -> T:
    """SQLite and JSON let any field hold any type."""
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def position_fields(position: Position) -> tuple[str, int, bool]:
    return f"{'/'.join(position.rows)} {position.turn}", position.rules.k, position.rules.misere


def read_position(text: str, k: int, misere: int) -> Position:
    """Without a player to move, X began, as in the key of a puzzle."""
    board, _, turn = text.partition(" ")
    rows = board.split("/")
    rules = make_rules(len(rows[0]), len(rows), checked(k, int), bool(misere))
    x, o = (mask_of(c for c, mark in enumerate("".join(rows)) if mark == p) for p in Player)
    position, fault = infer_position(rules, x, o, turn=Player(turn) if turn else None)
    if fault or position.rows != rows:
        raise ValueError(text)
    return position


def moves_field(rules: Rules, moves: Moves, unproven: Collection[Moves]) -> str:
    """As in `b2 a1~`, where `~` marks a move that the engine made without a proof."""
    return " ".join(
        rules.name(cell) + ("~" if moves[:ply] in unproven else "")
        for ply, cell in enumerate(moves, 1)
    )


def read_moves(start: Position, field: str) -> tuple[Moves, frozenset[Moves]]:
    """The moves, and those of them that are marked as unproven."""
    game = Game(start)
    unproven = set()
    for move in field.split():
        game = game.play(parse_cell(move.rstrip("~"), start.rules))
        if move.endswith("~"):
            unproven.add(game.moves)
    return game.moves, frozenset(unproven)
