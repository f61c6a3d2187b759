"""The tabs and their screens. The tab bar, the keys, help and the command palette read `TABS`."""

from operator import attrgetter
from pkgutil import resolve_name
from typing import Any, NamedTuple

from textual.screen import Screen

from ttt_tui.ui.session import Session


class TabRecord(NamedTuple):
    name: str
    """Its name in the workspace, which its screens repeat as `TAB`."""
    title: str
    key: str
    about: str
    """What help and the command palette say of its key."""
    part: str = ""
    """The parts of one tab have the same title and key, and the key goes from one to the next."""


PAGES = {
    "play": ("play.screen:PlayScreen", "game"),
    "room": ("room.screen:RoomScreen", "attendance"),
    "analyze": ("analyze.screen:AnalyzeScreen", "analysis"),
    "review": ("analyze.screen:AnalyzeScreen", "attendance.board"),
    "puzzles": ("puzzles.menu_screen:PuzzlesScreen", "puzzles"),
    "puzzle": ("puzzles.screen:PuzzleScreen", "puzzles"),
    "lessons": ("learn.course_screen:LessonsScreen", "course"),
    "lesson": ("learn.lesson_screen:LessonScreen", "course"),
    "search": ("learn.explorer_screen:ExplorerScreen", "explorer"),
    "approximations": ("learn.approximations_screen:ApproximateScreen", "trainings"),
    "games": ("games.screen:GamesScreen", "saved_games"),
}
"""For each page of the workspace, its screen and the model that this is handed."""

_LEARN = "Learn: lessons, search, approximations"
_RECORDS = (
    TabRecord("play", "Play", "escape", "Back, toward Play"),
    TabRecord("analyze", "Analyze", "v", "Analyze this game"),
    TabRecord("puzzles", "Puzzles", "p", "Puzzles and the ladder"),
    TabRecord("lessons", "Learn", "t", _LEARN, part="Lessons"),
    TabRecord("search", "Learn", "t", _LEARN, part="Search"),
    TabRecord("approximations", "Learn", "t", _LEARN, part="Approximations"),
    TabRecord("games", "Games", "g", "Games and your record"),
)
TABS = {tab.name: tab for tab in _RECORDS}


def parts_of(tab: TabRecord) -> list[TabRecord]:
    """All the parts of a tab. Most have just one."""
    return [each for each in TABS.values() if each.title == tab.title]


def main_tabs() -> list[TabRecord]:
    """The first part of each tab."""
    return [tab for tab in TABS.values() if tab is parts_of(tab)[0]]


def make_screen(page: str, session: Session) -> Screen[Any]:
    """A screen is imported when its page is first opened, which keeps the start quick."""
    path, model = PAGES[page]
    screen_class = resolve_name(f"ttt_tui.ui.{path}")
    screen: Screen[Any] = screen_class(attrgetter(model)(session.workspace), session)
    return screen
