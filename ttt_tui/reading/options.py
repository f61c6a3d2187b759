"""What the user has said about a source."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt_tui.game import SIDES, USUAL, Numbering, Player, Rules, UnreadableError, make_rules, quoted

Size = tuple[int, int]
"""A board's width and height."""

_SQUARE_WIDTHS = {side * side: side for side in SIDES}


class Options(NamedTuple):
    size: Size | None = None
    k: int | None = None
    misere: bool = False
    first: Player | None = None
    marks: Sequence[str] | None = None
    """How the source spells X, O and an empty cell."""
    columns: range | None = None
    """Which fields of a line hold its board, from 0."""
    numbering: Numbering = USUAL
    note: Callable[[str], object] = lambda _: None
    """Told how a text was read, where it could have been read in another way."""
    place: Callable[[int], str] = "ply {}".format
    """The words that say at which ply an error is."""

    def rules(self, shape: Size | None = None) -> Rules:
        """The rules for a board of some width and height, or else for the default board."""
        if shape and self.size and shape != self.size:
            raise UnreadableError(
                "found a {}x{} board, but --size says {}x{}".format(*shape, *self.size)
            )
        return make_rules(*(shape or self.size or (3, 3)), self.k, self.misere)

    def height(self, width: int) -> int:
        """How many rows go with a row of this width."""
        return self.size[1] if self.size and self.size[0] == width else width

    def width(self, cells: int) -> int | None:
        """The width of a board with so many cells, if there is one."""
        if self.size and cells == self.size[0] * self.size[1]:
            return self.size[0]
        return _SQUARE_WIDTHS.get(cells)


def parse_size(text: str) -> Size:
    if not (found := re.fullmatch(r"([0-9]{1,3})(?:[x×]([0-9]{1,3}))?", text.strip().lower())):
        raise UnreadableError(f"{quoted(text)} is no size: write WxH, as in 4x4")
    rules = make_rules(int(found[1]), int(found[2] or found[1]))
    return rules.width, rules.height


def parse_marks(text: str) -> list[str]:
    marks = [mark.strip().lower() for mark in text.split(",")]
    if len(marks) != 3 or len(set(marks)) != 3 or not all(marks[:2]):
        raise UnreadableError(f"{quoted(text)} is not three different marks: write X,O,EMPTY")
    return marks


def parse_columns(text: str) -> range:
    found = re.fullmatch(r"([1-9][0-9]{0,3})(?:-([0-9]{1,4}))?", text.strip())
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise UnreadableError(f"{quoted(text)} names no fields: count from 1, as in 3 or 2-10")
    return range(int(found[1]) - 1, int(found[2] or found[1]))
