"""The tabs. The tab bar, the keys, help and the command palette all read `TABS`."""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from textual.screen import Screen


class TabRecord(NamedTuple):
    name: str
    """The name of its Textual mode, which its screen repeats as `TAB`."""
    title: str
    key: str
    about: str
    """What help and the command palette say of its key."""
    screen: str
    """Its module in `ui.screens` and its class. It is imported when the tab is first opened."""
    part: str = ""
    """The parts of one tab have the same title and key, and the key goes from one to the next."""
    shows_scores: bool = False
    """Whether it can show a game's scores. Opening it is then help, as a hint is."""
    screen_in_a_room: str | None = None
    """The screen for a visitor who is in a room. Without one, the tab is off there."""


_LESSONS = "lessons:LessonsScreen"
_SEARCH = "explorer:ExplorerScreen"
_APPROXIMATIONS = "approximate:ApproximateScreen"
_LEARN = "Learn: lessons, search, approximations"

_RECORDS = (
    TabRecord(
        "play",
        "Play",
        "escape",
        "Back, toward Play",
        "play:PlayScreen",
        screen_in_a_room="room:RoomScreen",
    ),
    TabRecord(
        "analyze",
        "Analyze",
        "v",
        "Analyze this game",
        "analyze:AnalyzeScreen",
        shows_scores=True,
        screen_in_a_room="room:SharedAnalyzeScreen",
    ),
    TabRecord("puzzles", "Puzzles", "p", "Puzzles and the ladder", "puzzles:PuzzlesScreen"),
    TabRecord("lessons", "Learn", "t", _LEARN, _LESSONS, part="Lessons", screen_in_a_room=_LESSONS),
    TabRecord(
        "search",
        "Learn",
        "t",
        _LEARN,
        _SEARCH,
        part="Search",
        shows_scores=True,
        screen_in_a_room=_SEARCH,
    ),
    TabRecord(
        "approximations",
        "Learn",
        "t",
        _LEARN,
        _APPROXIMATIONS,
        part="Approximations",
        shows_scores=True,
        screen_in_a_room=_APPROXIMATIONS,
    ),
    TabRecord("games", "Games", "g", "Games and your record", "games:GamesScreen"),
)
TABS = {tab.name: tab for tab in _RECORDS}


def parts_of(tab: TabRecord) -> list[TabRecord]:
    """All the parts of a tab. Most have just one."""
    return [each for each in TABS.values() if each.title == tab.title]


def main_tabs() -> list[TabRecord]:
    """The first part of each tab."""
    return [tab for tab in TABS.values() if tab is parts_of(tab)[0]]


def make_screen(path: str) -> Screen[Any]:
    screen: Screen[Any] = resolve_name(f"ttt_tui.ui.screens.{path}")()
    return screen
