"""The tabs and their screens. The tab bar, the keys, help and the command palette read `TABS`."""

from operator import attrgetter
from pkgutil import resolve_name
from typing import Any, NamedTuple

from textual.screen import Screen

from ttt_tui.ui.session import Session


class TabRecord(NamedTuple):
    title: str
    key: str
    about: str
    """What help and the command palette say of its key."""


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

TABS = {
    "play": TabRecord("Play", "escape", "Back, toward Play"),
    "analyze": TabRecord("Analyze", "v", "Analyze this game"),
    "puzzles": TabRecord("Puzzles", "p", "Puzzles and the ladder"),
    "lessons": TabRecord("Learn", "t", "Learn: lessons, search, approximations"),
    "games": TabRecord("Games", "g", "Games and your record"),
}
"""Each tab, by its name in the workspace."""

LEARN_PARTS = ("lessons", "search", "approximations")
"""The workspace has a tab for each of these. They share the place and the key of the first."""


def make_screen(page: str, session: Session) -> Screen[Any]:
    """A screen is imported when its page is first opened, which keeps the start quick."""
    path, model = PAGES[page]
    screen_class = resolve_name(f"ttt_tui.ui.{path}")
    screen: Screen[Any] = screen_class(attrgetter(model)(session.workspace), session)
    return screen
