"""The app: the state that the tabs share, and the keys that work in all of them."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import ActiveBinding, Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.reactive import var
from textual.screen import Screen

from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.tree import GameTree
from ttt_tui.play.findings import Findings
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.settings import Settings, Setup
from ttt_tui.rooms.view import News, RoomView
from ttt_tui.store.journal import Journal
from ttt_tui.ui.colours import Colours, detect_colours
from ttt_tui.ui.ordered_input import OrderedInputApp
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.themes import StandIns, make_theme
from ttt_tui.ui.widgets.board import Board


def _lazy(name: str) -> Callable[..., Screen[Any]]:
    """A screen is imported when it is first opened, which keeps the start quick."""
    return lambda *arguments: resolve_name(f"ttt_tui.ui.{name}")(*arguments)


_SCREENS = {
    "play": _lazy("screens.play:PlayScreen"),
    "analyze": _lazy("screens.analyze:AnalyzeScreen"),
    "puzzles": _lazy("screens.puzzles:PuzzlesScreen"),
    "learn": _lazy("screens.explorer:ExplorerScreen"),
    "approximate": _lazy("screens.approximate:ApproximateScreen"),
    "games": _lazy("screens.games:GamesScreen"),
    "room": _lazy("screens.room:RoomScreen"),
    "review": _lazy("screens.room:SharedAnalyzeScreen"),
}
_IN_A_ROOM = {"play": "room", "analyze": "review"}


class TttApp(OrderedInputApp, inherit_bindings=False):
    TITLE = "ttt-tui"
    CSS = stylesheet("app")
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-medium"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-usual"), (34, "-tall")]  # noqa: RUF012
    # The footer shows a key's description. Help and the command palette show its tooltip.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new_game", "new", tooltip="New game"),
        Binding("o", "open", show=False, tooltip="Open a position or a game"),
        Binding("w", "friend", "friend", tooltip="Play a friend, over SSH"),
        Binding("v", "tab('analyze')", show=False, tooltip="Analyze this game"),
        Binding("p", "tab('puzzles')", show=False, tooltip="Puzzles and the ladder"),
        Binding("t", "tab('learn')", show=False, tooltip="Learn: the search tree"),
        Binding("g", "tab('games')", show=False, tooltip="Games and your record"),
        Binding("escape", "tab('play')", show=False, tooltip="Back, toward Play"),
        Binding("x", "switch_theme", show=False, tooltip="Light or dark theme"),
        Binding("full_stop", "resume_work", "continue", tooltip="Continue paused work"),
        Binding("ctrl+z", "suspend_process", show=False, tooltip="Suspend, until fg"),
        Binding("question_mark", "help", "help", tooltip="Help"),
        Binding("q,ctrl+c", "quit", "quit", tooltip="Quit"),
        Binding("ctrl+p", "command_palette", "menu", show=False, tooltip="Every command, by name"),
    ]

    match: var[Match] = var(Match)
    """The game in the Play tab. Setting it saves it."""
    settings: var[Settings] = var(Settings, init=False)
    findings: var[Findings] = var(Findings, always_update=True)
    subject: var[Subject | None] = var(None)
    """The game in the Analyze tab."""
    studied: var[Position | None] = var(None, always_update=True)
    """The position whose tree the Learn tab shows."""
    room: var[RoomView | None] = var(None)
    notice = var("")
    """It stands in for the status until the next key."""
    paused = var(False)
    """Whether some work has reached a guest's limit."""

    def __init__(self, session: Session, driver: type[Driver] | None = None) -> None:
        self.colours = detect_colours(os.environ)
        super().__init__(driver)
        self.session, self.journal = session, Journal(session.store)
        self.animation_level = "none"
        self.set_reactive(TttApp.match, session.match)
        self.set_reactive(TttApp.settings, session.settings)
        self._terminal_filters = [StandIns(session.charset), NoColor(self.colours is Colours.NONE)]
        # The first theme is set without its watcher, which would parse the stylesheet again.
        self.set_reactive(App.theme, self._register_theme())
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.current_theme.ansi, "-sixteen", update=False)
        for name, screen in _SCREENS.items():
            self.add_mode(
                name, session.screen if session.screen and name == session.tab else screen
            )

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [each for each in self._terminal_filters if each.enabled]

    def get_key_display(self, binding: Binding) -> str:
        return (
            binding.key_display
            or {"enter": "enter"}.get(binding.key)
            or super().get_key_display(binding)
        )

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """These replace Textual's own commands, one of which would write a file."""
        actions = {
            binding.tooltip: binding
            for node, binding, enabled, _ in reversed(screen.active_bindings.values())
            if enabled and binding.tooltip and not isinstance(node, Board)
        }
        for title, binding in actions.items():
            name = f"{title} ({self.get_key_display(binding)})"
            yield SystemCommand(name, "", partial(self.simulate_key, binding.key))

    async def on_mount(self) -> None:
        session = self.session
        session.store.on_trouble = lambda: self.call_later(self._tell_troubles)
        session.thinker.on_pause = lambda paused: self.call_later(setattr, self, "paused", paused)
        self.notice = session.notice
        self.journal.note(self.match)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        await self.switch_mode(session.tab)
        self._tell_troubles()
        if lobby := session.lobby:
            lobby.on_news = lambda news: self.call_later(self._hear, news)
            if lobby.wanted:
                lobby.join(*lobby.wanted)

    def watch_match(self, match: Match) -> None:
        self.journal.note(match)

    def watch_settings(self, earlier: Settings, settings: Settings) -> None:
        self.session.store.save_settings(settings, earlier)
        if settings.light != earlier.light:
            self.theme = self._register_theme()

    def before_input(self) -> None:
        self.notice = ""
        self.session.thinker.make_way()

    def refuse(self, binding: ActiveBinding) -> None:
        asked = binding.node if isinstance(binding.node, TabScreen) else self
        name, _, argument = binding.binding.action.partition("(")
        self.notice = asked.refusal(argument.strip("')") if name == "tab" else name) or ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "resume_work":
            return self.paused
        if action == "suspend_process":
            return not self.session.guest
        return None if self.refusal(str(parameters[0]) if action == "tab" else action) else True

    def refusal(self, action: str) -> str | None:
        """Why an action, or the opening of a tab, is not possible just now."""
        if action == "friend" and not self.session.lobby:
            return "To play a friend, run 'ttt-tui serve' and both connect to it with ssh."
        if action == "switch_theme" and self.current_theme.ansi:
            return "The light and dark themes need a terminal with 256 colours."
        if self.room and action in ("new_game", "open", "friend", "puzzles", "games"):
            return "That is off in a room. Press n in the Play tab to leave it."
        if self.room and action == "analyze" and not self.room.finished:
            return "The review opens when the game has ended."
        if self.room and action in ("learn", "approximate") and self.room.is_playing:
            return "The search tree is off for the players until the game ends."
        return None

    def action_tab(self, tab: str) -> None:
        """Analyze and Learn open on what the tab before them showed."""
        if refusal := self.refusal(tab):
            self.notice = refusal
            return
        if isinstance(screen := self.screen, TabScreen) and tab != screen.TAB:
            if tab in ("analyze", "learn") and not screen.accept_help():
                return
            if tab == "analyze":
                self.subject = screen.subject() or self.subject or Subject(self.match)
            elif tab == "learn" and (position := screen.position_to_study()):
                self.studied = position
        self.switch_mode(_IN_A_ROOM.get(tab, tab) if self.room else tab)

    def play(self, match: Match) -> None:
        self.match = match
        self.switch_mode("play")

    def analyze(self, subject: Subject) -> None:
        self.subject = subject
        self.switch_mode("analyze")

    def action_new_game(self) -> None:
        def chosen(setup: Setup | None) -> None:
            if setup:
                self.settings = self.settings._replace(setup=setup)
                self.play(self.match.next_game(*setup))

        match, setup = self.match, self.settings.setup
        if not match.practice and not match.challenge:
            setup = Setup(match.game.start.cleared, match.seats)
        self.push_screen(_lazy("dialogs.new_game:NewGameDialog")(setup), chosen)

    def action_open(self) -> None:
        def opened(games: list[Game] | None) -> None:
            if games:
                match = Match(GameTree(games[0]), Seats(Side.BOTH), practice=True)
                self.analyze(Subject(match, None if match.position.finished else games[0].moves))
                self.notice = f"This is the first of {len(games)} games." if games[1:] else ""

        shown = self.screen.position_to_study() if isinstance(self.screen, TabScreen) else None
        self.push_screen(
            _lazy("dialogs.open:OpenDialog")((shown or self.match.position).rules), opened
        )

    def action_friend(self) -> None:
        def chosen(setup: Setup | None) -> None:
            if setup and self.session.lobby:
                self.session.lobby.make(setup.start)

        setup = Setup(Position(self.match.position.rules))
        self.push_screen(_lazy("dialogs.new_game:FriendDialog")(setup), chosen)

    def action_help(self) -> None:
        self.push_screen(_lazy("dialogs.help:HelpDialog")(self.screen))

    def action_switch_theme(self) -> None:
        self.settings = self.settings._replace(light=not self.settings.light)

    def action_resume_work(self) -> None:
        self.session.thinker.resume()

    def _register_theme(self) -> str:
        theme = make_theme(self.colours, self.settings.light)
        self.register_theme(theme)
        return theme.name

    def _tell_troubles(self) -> None:
        while self.session.store.troubles:
            trouble = self.session.store.troubles.pop(0)
            self.notify(trouble, severity="warning", timeout=15, markup=False)

    def _hear(self, news: News) -> None:
        if isinstance(news, str):
            self.notice = news
            return
        earlier, self.room = self.room, news
        # A new room, seat or game leaves no review, tree or dialog open.
        if (
            news is None
            or not earlier
            or earlier.you != news.you
            or earlier.finished > news.finished
        ):
            while self.screen.is_modal:
                self.pop_screen()
            self.switch_mode("room" if news else "play")
