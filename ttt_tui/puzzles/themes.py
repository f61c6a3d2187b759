"""The kinds of puzzle. The menu, `--theme` and the maker all read `THEMES`."""

from collections.abc import Callable
from typing import NamedTuple

from ttt_tui.game.position import Position
from ttt_tui.game.threats import forks, threats


class Theme(NamedTuple):
    key: str
    """Its name for `--theme`. The store keeps it, so it must never change."""
    title: str
    idea: str
    fits: Callable[[Position, int | None], bool]
    """Whether a position is of this kind.

    The second argument is the number of their own moves in which the player to move wins, or
    `None` if they can't force a win.
    """
    task: str = ""
    """It may name the other player as `{them}`. Without it, the task is to win in N or to draw."""
    answers: range = range(1, 36)
    """How many moves may keep the score."""
    in_misere: bool = False
    """Whether misère play has such puzzles too."""


def _must_block(position: Position) -> bool:
    return not position.rules.misere and bool(threats(position, position.turn.other))


def _is_a_block(position: Position, wins_in: int | None) -> bool:
    return wins_in in (None, 2) and _must_block(position)


def _is_a_fork(position: Position, wins_in: int | None) -> bool:
    return wins_in == 2 and not _must_block(position)


def _is_a_quiet_defence(position: Position, wins_in: int | None) -> bool:
    return wins_in is None and not _must_block(position)


def _faces_a_fork(position: Position, wins_in: int | None) -> bool:
    return _is_a_quiet_defence(position, wins_in) and bool(forks(position, position.turn.other))


WIN = Theme(
    "win",
    "Win now",
    "One move completes a line.",
    lambda position, wins_in: wins_in == 1,
    task="Complete a line.",
)
BLOCK = Theme(
    "block",
    "Block",
    "The other side is about to complete a line, and only the block does not lose.",
    _is_a_block,
    task="Stop {them} from completing a line.",
)
FORK = Theme(
    "fork",
    "Make a fork",
    "One move makes two threats at once, and only one of them can be blocked.",
    _is_a_fork,
)
STOP_FORK = Theme(
    "stop-fork",
    "Stop a fork",
    "The other side is ready to fork. Take the cell, or leave no time for it.",
    _faces_a_fork,
    task="{them} is ready to fork. Find a move that does not lose.",
    answers=range(2, 36),
)
ONLY_DRAW = Theme(
    "only-draw",
    "The only draw",
    "Nothing is threatened yet, and still every move but one loses.",
    _is_a_quiet_defence,
    answers=range(1, 2),
    in_misere=True,
)
DEEP = Theme(
    "deep",
    "Win in three or more",
    "A forced win, with three winning moves at most. You play it to its end.",
    lambda position, wins_in: wins_in is not None and wins_in >= 3,
    answers=range(1, 4),
    in_misere=True,
)

THEMES = {theme.key: theme for theme in (WIN, BLOCK, FORK, STOP_FORK, ONLY_DRAW, DEEP)}
"""From easy to hard, which is the order of the menu."""
