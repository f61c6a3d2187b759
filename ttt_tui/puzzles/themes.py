"""The kinds of puzzle. The menu, `--theme` and the maker all read `THEMES`."""

from collections.abc import Callable, Container
from typing import NamedTuple

from ttt_tui.game import Position
from ttt_tui.game.threats import forks, threats

LONGEST_WIN = 7
"""In the winner's own moves."""


class Theme(NamedTuple):
    key: str
    """Its name for `--theme`. The store keeps it, so it must never change."""
    title: str
    idea: str
    wins_in: Container[int | None]
    """In how many of their own moves the player to move may win. `None` stands for a draw."""
    shows: Callable[[Position], bool] = lambda position: True
    """What must be true of the board."""
    task: str = ""
    """It may name the other player as `{them}`. Without it, the task is to win in N or to draw."""
    answers: range = range(1, 36)
    """How many moves may keep the score."""
    in_misere: bool = False
    """Whether misère play has such puzzles too."""

    def fits(self, position: Position, wins_in: int | None) -> bool:
        has_it = self.in_misere or not position.rules.misere
        return has_it and wins_in in self.wins_in and self.shows(position)


def _is_calm(position: Position) -> bool:
    """Whether the player to move has nothing to block."""
    return position.rules.misere or not threats(position, position.turn.other)


WIN = Theme(
    "win",
    "Win now",
    "One move completes a line.",
    wins_in=(1,),
    task="Complete a line.",
)
BLOCK = Theme(
    "block",
    "Block",
    "The other side is about to complete a line, and only the block does not lose.",
    wins_in=(None, 2),
    shows=lambda position: not _is_calm(position),
    task="Stop {them} from completing a line.",
)
FORK = Theme(
    "fork",
    "Make a fork",
    "One move makes two threats at once, and only one of them can be blocked.",
    wins_in=(2,),
    shows=_is_calm,
)
STOP_FORK = Theme(
    "stop-fork",
    "Stop a fork",
    "The other side is ready to fork. Take the cell, or leave no time for it.",
    wins_in=(None,),
    shows=lambda position: _is_calm(position) and bool(forks(position, position.turn.other)),
    task="{them} is ready to fork. Find a move that does not lose.",
    answers=range(2, 36),
)
ONLY_DRAW = Theme(
    "only-draw",
    "The only draw",
    "Nothing is threatened yet, and still every move but one loses.",
    wins_in=(None,),
    shows=_is_calm,
    answers=range(1, 2),
    in_misere=True,
)
DEEP = Theme(
    "deep",
    "Win in three or more",
    "A forced win, with three winning moves at most. You play it to its end.",
    wins_in=range(3, LONGEST_WIN + 1),
    answers=range(1, 4),
    in_misere=True,
)

THEMES = {theme.key: theme for theme in (WIN, BLOCK, FORK, STOP_FORK, ONLY_DRAW, DEEP)}
"""From easy to hard, which is the order of the menu."""
