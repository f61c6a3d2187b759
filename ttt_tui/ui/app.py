"""The app: the state that the tabs share, and the keys that work in all of them."""

import asyncio
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual import actions
from textual.app import App, SystemCommand
from textual.binding import ActiveBinding, Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.reactive import var
from textual.screen import Screen
from textual.scrollbar import ScrollBar

from ttt_tui.game.errors import InputError
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.play.findings import Findings
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.match import Match
from ttt_tui.play.settings import Settings, Setup
from ttt_tui.store.journal import Journal
from ttt_tui.text.words import sentence
from ttt_tui.ui.colours import Colours, detect_colours
from ttt_tui.ui.keys import bind
from ttt_tui.ui.ordered_input import OrderedInputApp
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.tabs import TABS, TabRecord, main_tabs, make_screen, parts_of
from ttt_tui.ui.themes import StandIns, ThinScrollBar, make_theme
from ttt_tui.ui.widgets.board import Board

if TYPE_CHECKING:
    from ttt_tui.rooms.view import RoomView

_SECONDS_FOR_THE_STORE = 2
_NARROWEST_PALETTE = 12

ScrollBar.renderer = ThinScrollBar


class TttApp(OrderedInputApp, inherit_bindings=False):
    """A dialog is imported when it is first opened, as a tab is, which keeps the start quick."""

    TITLE = "ttt-tui"
    CSS = stylesheet("app")
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-medium"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-usual"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("new_game", "new_game", "new", "New game"),
        bind("open", "open", about="Open a position or a game"),
        bind("friend", "friend", "friend", "Play a friend"),
        *(
            Binding(tab.key, f"tab('{tab.name}')", show=False, tooltip=tab.about, id=tab.name)
            for tab in main_tabs()
        ),
        bind("theme", "switch_theme", about="Light or dark theme"),
        Binding("full_stop", "resume_work", "continue", tooltip="Continue paused work"),
        Binding("ctrl+z", "suspend_process", show=False, tooltip="Suspend, until fg"),
        Binding("question_mark", "help", "help", tooltip="Help"),
        bind("quit", "quit", "quit", "Quit"),
        Binding("ctrl+p", "command_palette", "menu", show=False, tooltip="Every command, by name"),
    ]

    game: var[GameInProgress] = var(lambda: GameInProgress(Match(), Settings()), init=False)
    """The game in the Play tab, with the settings. Change it by way of `change_game`."""
    findings: var[Findings] = var(Findings, always_update=True)
    subject: var[Subject | None] = var(None)
    """The game in the Analyze tab."""
    studied: var[Position | None] = var(None)
    """The position from which the Learn tab was opened, if there was one."""
    room: "var[RoomView | None]" = var(None)
    notice = var("")
    """It stands in for the status until the next key."""
    paused = var(False)
    """Whether some work has reached a guest's limit."""

    wants_the_ladder = False
    """Whether the Puzzles tab should next open on the ladder."""

    def __init__(self, session: Session, driver: type[Driver] | None = None) -> None:
        self.colours = detect_colours(os.environ)
        # Beginning in its own mode spares the app a switch, which would parse the stylesheet again.
        self.DEFAULT_MODE = session.tab  # type: ignore[misc]
        super().__init__(driver)
        self.session = session
        self.journal = Journal(session.store, session.settings)
        # The first screen starts its work before `on_mount`, and that work may pause.
        session.thinker.on_pause = lambda paused: self.call_later(setattr, self, "paused", paused)
        self.animation_level = "none"
        self.set_reactive(TttApp.game, GameInProgress(session.match, session.settings))
        self._terminal_filters = [StandIns(session.charset), NoColor(self.colours is Colours.NONE)]
        # The first theme is set without its watcher, which would parse the stylesheet again.
        self.set_reactive(App.theme, self._register_theme())
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.current_theme.ansi, "-sixteen", update=False)
        self._add_modes()

    def on_mount(self) -> None:
        session = self.session
        session.store.on_trouble = lambda: self.call_later(self._tell_troubles)
        self.notice = session.notice
        self.journal.note(self.game.match)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self._tell_troubles()
        if session.lobby:
            from ttt_tui.ui.visiting import listen_to_the_lobby

            listen_to_the_lobby(self, session.lobby)

    # Requests to the models.

    def request(self, call: Callable[[], object]) -> bool:
        """Call a model. If it refuses, show why and return False."""
        try:
            call()
        except InputError as error:
            self.notice = sentence(error.cause)
            return False
        return True

    def change_game(self, call: Callable[[], object]) -> bool:
        """Call a method of `game`. Unless it refuses, the game is saved and shown."""
        if changed := self.request(call):
            self.mutate_reactive(TttApp.game)
        return changed

    def watch_game(self, game: GameInProgress) -> None:
        self.journal.note(game.match)
        self.journal.note_settings(game.settings)

    def change_settings(self, **changes: Any) -> None:
        self.game.settings = self.game.settings._replace(**changes)
        self.mutate_reactive(TttApp.game)

    def play(self, begin: Callable[[], object]) -> None:
        """Call a method of `game` that begins another game, and show that."""
        self.change_game(begin)
        self.show_tab(TABS["play"])

    async def resume(self, match: Match) -> None:
        """Go on with a game as the store has it. The next key waits, and so goes to that game."""
        if match.id == self.game.match.id:
            self.open_tab("play")
            return
        taking = asyncio.wrap_future(self.session.store.take(match.id))
        await asyncio.wait([taking], timeout=_SECONDS_FOR_THE_STORE)
        if not taking.done():
            self.notice = "The saved data is busy. Try again in a moment."
        elif saved := taking.result():
            self.play(partial(self.game.begin, saved))
        else:
            self.notice = "Another copy of ttt-tui has that game."

    # The tabs.

    def open_tab(self, name: str, subject: Subject | None = None) -> None:
        """Every way into a tab passes here, so one rule says what seeing scores costs."""
        if self.request(partial(self._prepare_for, TABS[name], subject)):
            self.show_tab(TABS[name])

    def open_ladder(self) -> None:
        self.wants_the_ladder = True
        self.open_tab("puzzles")

    def show_tab(self, tab: TabRecord) -> None:
        has_a_twin = self.room is not None and tab.screen_in_a_room != tab.screen
        self.switch_mode(f"{tab.name} in a room" if has_a_twin else tab.name)

    def _add_modes(self) -> None:
        session = self.session
        screens: dict[str, Callable[[], Screen[Any]]] = {}
        for tab in TABS.values():
            screens[tab.name] = partial(make_screen, tab.screen)
            if tab.screen_in_a_room not in (None, tab.screen):
                screens[f"{tab.name} in a room"] = partial(make_screen, str(tab.screen_in_a_room))
        if session.screen:
            screens[session.tab] = session.screen
        for name, make in screens.items():
            self.add_mode(name, make)

    def _prepare_for(self, tab: TabRecord, subject: Subject | None) -> None:
        """Hand over what the screen in front shows. Raises `RefusedError` if the tab can't open."""
        screen = self.screen
        if self.room:
            from ttt_tui.ui.visiting import check_tab

            check_tab(tab, self.room)
        if not isinstance(screen, TabScreen) or (tab.name == screen.TAB and subject is None):
            return
        if tab.shows_scores:
            self.game.ask_to_see_scores()
            self.mutate_reactive(TttApp.game)
        if tab.name == "analyze":
            self._study(subject or screen.ask_for_a_subject())
        elif tab.title == "Learn" and TABS[screen.TAB].title != "Learn":
            position = screen.position_to_study()
            self.studied = position if position and position != position.cleared else None

    def _study(self, subject: Subject | None) -> None:
        """Choose the game for the Analyze tab. An empty board does not replace an opened game."""
        live = self.game.match
        earlier = self.subject
        was_opened = earlier is not None and earlier.is_opened
        if subject is None or (was_opened and subject.is_empty):
            subject = earlier if earlier and earlier.match.id != live.id else Subject(live)
        match = subject.match
        if match.id == live.id:
            subject = subject._replace(match=live)
        elif not match.over and not match.practice:
            subject = subject._replace(match=self.game.with_help(match))
            self.session.store.save_help(match.id)
        if earlier and was_opened and earlier.match.id != match.id:
            self.notice = "The game that you opened is kept in the Games tab."
        self.subject = subject

    # Keys.

    def before_input(self) -> None:
        self.notice = ""
        self.session.thinker.make_way()

    def refuse(self, binding: ActiveBinding) -> None:
        _, action, _ = actions.parse(binding.binding.action)
        asked = binding.node if isinstance(binding.node, TabScreen) else self
        self.notice = asked.refusal(action) or ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "resume_work":
            return self.paused
        if action == "suspend_process":
            return not self.session.guest and not self.is_web
        if action in ("tab", "new_game", "open", "friend") and self.session.tab not in TABS:
            return False
        return None if self.refusal(action) else True

    def refusal(self, action: str) -> str | None:
        """Why one of the app's own actions is not possible just now."""
        if action == "switch_theme" and self.current_theme.ansi:
            return "The light and dark themes need a terminal with 256 colours."
        if action == "command_palette" and self.size.width < _NARROWEST_PALETTE:
            return "Too narrow."
        if self.room and action in ("new_game", "open", "friend"):
            return "That is off in a room. Leave it first, in the Play tab."
        return None

    def action_tab(self, name: str) -> None:
        """In a tab that has several parts, its key leads to the next."""
        names = [part.name for part in parts_of(TABS[name])]
        if isinstance(self.screen, TabScreen) and self.screen.TAB in names:
            name = names[(names.index(self.screen.TAB) + 1) % len(names)]
        self.open_tab(name)

    def action_new_game(self) -> None:
        from ttt_tui.ui.dialogs.new_game import NewGameDialog

        def chosen(setup: Setup | None) -> None:
            if setup:
                self.play(partial(self.game.new_game, setup))

        self.push_screen(NewGameDialog(self.game.next_setup, self.session.charset), chosen)

    def action_open(self) -> None:
        from ttt_tui.ui.dialogs.open import OpenDialog

        def opened(games: list[Game] | None) -> None:
            if games:
                match = Match.to_study(games[0])
                self.session.store.save_variation(match, match.game.moves)
                moves = None if match.over else match.game.moves
                self.open_tab("analyze", Subject(match, moves, is_opened=True))
                if games[1:]:
                    self.notice = f"This is the first of {len(games)} games."

        # A challenge is warned of before anything is typed, though it costs nothing until then.
        if self.request(partial(self.game.with_help, self.game.match)):
            shown = self.screen.position_to_study() if isinstance(self.screen, TabScreen) else None
            self.push_screen(OpenDialog((shown or self.game.match.position).rules), opened)

    def action_friend(self) -> None:
        from ttt_tui.ui.visiting import offer_to_play_a_friend

        offer_to_play_a_friend(self)

    def action_help(self) -> None:
        from ttt_tui.ui.dialogs.help import HelpDialog

        legend = self.screen.legend() if isinstance(self.screen, TabScreen) else []
        self.push_screen(HelpDialog(self.screen, legend))

    def action_switch_theme(self) -> None:
        self.change_settings(light=not self.game.settings.light)
        self.theme = self._register_theme()

    def action_resume_work(self) -> None:
        self.session.thinker.resume()

    # What Textual asks of an app.

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [each for each in self._terminal_filters if each.enabled]

    def get_key_display(self, binding: Binding) -> str:
        if binding.key == "enter" and not binding.key_display:
            return "enter"
        return super().get_key_display(binding)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """These replace Textual's own commands, one of which would write a file."""
        if isinstance(screen, TabScreen):
            yield from screen.commands()
        for tab in TABS.values() if self.session.tab in TABS else ():
            if tab.part:
                title = f"{tab.title}: {tab.part}"
                yield SystemCommand(title, "", partial(self.open_tab, tab.name))
        bindings = {
            binding.tooltip: binding
            for node, binding, enabled, _ in reversed(screen.active_bindings.values())
            if enabled and binding.tooltip and not isinstance(node, Board)
        }
        for title, binding in bindings.items():
            if binding.action != "command_palette" and binding.id not in ("up", "down"):
                name = f"{title} ({self.get_key_display(binding)})"
                yield SystemCommand(name, "", partial(self.simulate_key, binding.key))

    def _register_theme(self) -> str:
        theme = make_theme(self.colours, self.game.settings.light)
        self.register_theme(theme)
        return theme.name

    def _tell_troubles(self) -> None:
        while self.session.store.troubles:
            trouble = self.session.store.troubles.pop(0)
            self.notify(trouble, severity="warning", timeout=15, markup=False)
