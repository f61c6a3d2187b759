"""The size of the board, and what ends a game on it."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ttt_tui.game.cells import Cell, Mask, mask_of
from ttt_tui.game.errors import UnreadableError

SIDES = range(3, 7)
COLUMNS = "abcdef"


class Rules(NamedTuple):
    """A board on which `k` marks in a row win, or lose if `misere`. See also `make_rules`."""

    width: int = 3
    height: int = 3
    k: int = 3
    misere: bool = False

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.width * self.height

    @property
    def full(self) -> Mask:
        """Every cell."""
        return (1 << self.width * self.height) - 1

    @property
    def lines(self) -> tuple[Mask, ...]:
        """Every run of `k` cells across, down or diagonally."""
        return _lines(self.width, self.height, self.k)

    def name(self, cell: Cell) -> str:
        """A cell's column letter and row number: `a1` is at the top left."""
        row, column = divmod(cell, self.width)
        return f"{COLUMNS[column]}{row + 1}"

    def names(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        return tuple(map(self.name, cells))


CLASSIC = Rules()


@lru_cache(maxsize=64)
def make_rules(width: int, height: int, k: int | None = None, misere: bool = False) -> Rules:
    """Rules from a user's choices, with the default for `k` and a check of the limits."""
    if width not in SIDES or height not in SIDES:
        raise UnreadableError(
            f"a board can't be {width}x{height}: each side is from {SIDES[0]} to {SIDES[-1]}"
        )
    if k is None:
        k = min(width, height, 4)
    longest = max(width, height)
    if k not in range(SIDES[0], longest + 1):
        limits = f"from {SIDES[0]} to {longest}" if longest > SIDES[0] else f"{longest}"
        raise UnreadableError(f"k can't be {k}: on a {width}x{height} board it is {limits}")
    return Rules(width, height, k, misere)


@lru_cache(maxsize=2048)
def lines_among(rules: Rules, marks: Mask) -> tuple[Mask, ...]:
    """The lines that some marks complete."""
    return tuple([line for line in rules.lines if line & marks == line])


@cache
def _lines(width: int, height: int, k: int) -> tuple[Mask, ...]:
    return tuple(
        mask_of((row + down * step) * width + column + across * step for step in range(k))
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
        for row in range(height - down * (k - 1))
        for column in range(width)
        if 0 <= column + across * (k - 1) < width
    )
