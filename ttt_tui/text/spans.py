"""Text with a meaning for each piece, which a front end turns into colour. It is never markup."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from ttt_tui.game import Player


class Role(StrEnum):
    """What a piece of text means, which decides its colour and weight."""

    PLAIN = auto()
    FAINT = auto()
    GRID = auto()
    STRONG = auto()
    ACCENT = auto()
    X = auto()
    O = auto()  # noqa: E741
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    ESTIMATE = auto()


class Tint(StrEnum):
    """What lies behind a piece of text."""

    NONE = auto()
    TILE = auto()
    MARKED = auto()


class Span(NamedTuple):
    text: str
    role: Role = Role.PLAIN
    tint: Tint = Tint.NONE
    target: tuple[int, ...] | str | None = None
    """Where a click on it leads: a list of moves, the path to a node of a tree, or a key."""


Line = list[Span]
Lines = list[Line]

# These make a span with one of the commonest roles.
faint = partial(Span, role=Role.FAINT)
strong = partial(Span, role=Role.STRONG)
accent = partial(Span, role=Role.ACCENT)
good = partial(Span, role=Role.WIN)
bad = partial(Span, role=Role.LOSS)

_SGR = {
    Role.FAINT: "2",
    Role.GRID: "2",
    Role.STRONG: "1",
    Role.ACCENT: "1;33",
    Role.X: "1;36",
    Role.O: "1;35",
    Role.WIN: "32",
    Role.LOSS: "31",
}


def paragraph(text: str) -> Lines:
    """Plain words, as the only line of a panel."""
    return [[Span(text)]]


def player_role(player: Player) -> Role:
    return Role[player]


def score_role(score: int | None) -> Role:
    return {1: Role.WIN, 0: Role.DRAW, -1: Role.LOSS, None: Role.FAINT}[score]


def text_of(line: Line, colour: bool = False) -> str:
    """A line as a string. With `colour`, it has the escape sequences for a terminal."""
    return "".join(
        f"\x1b[{_SGR[role]}m{text}\x1b[0m" if colour and role in _SGR else text
        for text, role, *_ in line
    )


def plain_text(lines: Iterable[Line]) -> str:
    """The lines as a file holds them."""
    return "".join(f"{text_of(line).rstrip()}\n" for line in lines)
