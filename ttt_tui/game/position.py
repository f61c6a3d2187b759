"""A board and whose turn it is."""

from enum import StrEnum
from typing import NamedTuple

from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.errors import ImpossibleError
from ttt_tui.game.rules import CLASSIC, Rules, lines_among

EMPTY = "."


class Player(StrEnum):
    X = "X"
    O = "O"  # noqa: E741

    @property
    def other(self) -> "Player":
        return Player.O if self is Player.X else Player.X


class Position(NamedTuple):
    """An immutable position: `play` returns a new one. The default is the empty 3x3 board."""

    rules: Rules = CLASSIC
    x: Mask = 0
    o: Mask = 0
    turn: Player = Player.X

    def marks(self, player: Player) -> Mask:
        return self.x if player is Player.X else self.o

    def mark_at(self, cell: Cell) -> Player | None:
        if self.x >> cell & 1:
            return Player.X
        return Player.O if self.o >> cell & 1 else None

    @property
    def mine(self) -> Mask:
        """The marks of the player to move."""
        return self.marks(self.turn)

    @property
    def theirs(self) -> Mask:
        """The marks of the player who has just moved."""
        return self.marks(self.turn.other)

    @property
    def empty(self) -> Mask:
        return self.rules.full & ~(self.x | self.o)

    @property
    def first(self) -> Player:
        """Who began."""
        return self.turn.other if (self.x | self.o).bit_count() % 2 else self.turn

    @property
    def cleared(self) -> "Position":
        """The empty board, with the same rules and the same player to begin."""
        return Position(self.rules, turn=self.first)

    def lines_of(self, player: Player) -> tuple[Mask, ...]:
        """The lines that a player has completed."""
        return lines_among(self.rules, self.marks(player))

    @property
    def winner(self) -> Player | None:
        """Who has won. On a board that no game can reach, where both have a line, X's counts."""
        if lines_among(self.rules, self.x):
            return Player.O if self.rules.misere else Player.X
        if lines_among(self.rules, self.o):
            return Player.X if self.rules.misere else Player.O
        return None

    @property
    def finished(self) -> bool:
        return not self.empty or self.winner is not None

    @property
    def dead(self) -> bool:
        """Whether neither side can complete a line with the moves that it has left."""
        left = self.empty.bit_count()
        sides = ((self.mine, self.theirs, (left + 1) // 2), (self.theirs, self.mine, left // 2))
        return not any(
            not line & blocked and (line & ~marks).bit_count() <= moves
            for marks, blocked, moves in sides
            for line in self.rules.lines
        )

    @property
    def moves(self) -> tuple[Cell, ...]:
        """The cells that may be played, in reading order."""
        return () if self.finished else cells_of(self.empty)

    def play(self, cell: Cell) -> "Position":
        """The position after a move. Raises `ImpossibleError` for an illegal one."""
        if cell not in range(self.rules.size):
            raise ImpossibleError("that cell is not on the board")
        if self.finished:
            raise ImpossibleError("the game is over")
        if owner := self.mark_at(cell):
            raise ImpossibleError(f"{self.rules.name(cell)} is taken by {owner}")
        if self.turn is Player.X:
            return Position(self.rules, self.x | 1 << cell, self.o, Player.O)
        return Position(self.rules, self.x, self.o | 1 << cell, Player.X)

    @property
    def rows(self) -> list[str]:
        """The board from the top, as in `["X..", ".O.", "..."]`."""
        width = self.rules.width
        size = self.rules.size
        marks = "".join([self.mark_at(cell) or EMPTY for cell in range(size)])
        return [marks[start : start + width] for start in range(0, size, width)]

    def __str__(self) -> str:
        """As in `X../.O./...`, followed by the player to move if O began."""
        board = "/".join(self.rows)
        return board if self.first is Player.X else f"{board} {self.turn}"
