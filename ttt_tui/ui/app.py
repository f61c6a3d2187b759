"""The app: it shows the workspace's page, and has the keys that work in every tab."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, cast

from textual import actions, events
from textual.app import App, SystemCommand
from textual.binding import ActiveBinding, Binding
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from ttt_tui.rooms.view import News
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind, name_of
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.tabs import LEARN_PARTS, PAGES, TABS, make_screen
from ttt_tui.ui.terminal.colours import Colours, detect_colours
from ttt_tui.ui.terminal.ordered_input import OrderedInputApp
from ttt_tui.ui.themes import StandIns, make_theme
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control
from ttt_tui.workspace.workspace import OFF_IN_A_ROOM

_SECONDS_BETWEEN_POLLS = 0.5
_NARROWEST_PALETTE = 12


class TttApp(OrderedInputApp, inherit_bindings=False):
    """A dialog is imported when it is first opened, as a tab is, which keeps the start quick."""

    TITLE = "ttt-tui"
    CSS = stylesheet(__file__, "app")
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-medium"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-usual"), (34, "-tall")]
    BINDINGS = [
        bind("new_game", "new_game", "new", "New game"),
        bind("open", "open", about="Open a position or a game"),
        bind("friend", "friend", "friend", "Play a friend"),
        *(bind(tab.key, f"tab('{name}')", about=tab.about) for name, tab in TABS.items()),
        bind("theme", "switch_theme", about="Light or dark theme"),
        bind("full_stop", "resume_work", "continue", "Continue paused work"),
        bind("ctrl+z", "suspend_process", about="Suspend, until fg"),
        bind("question_mark", "help", "help", "Help"),
        bind("quit", "quit", "quit", "Quit"),
        Binding("ctrl+p", "command_palette", "menu", show=False, tooltip="Every command, by name"),
    ]

    def __init__(self, session: Session, driver: type[Driver] | None = None) -> None:
        colours = detect_colours(os.environ)
        self.session = session
        self.workspace = workspace = session.workspace
        # Beginning in its own mode spares the app a switch, which would parse the stylesheet again.
        self.DEFAULT_MODE = workspace.page  # type: ignore[misc]
        super().__init__(driver)
        # The first screen starts its work before `on_mount`, and that work may pause.
        session.thinker.on_pause = lambda: self.call_later(self._follow_the_workspace)
        self.animation_level = "none"
        self._terminal_filters = [StandIns(session.charset), NoColor(colours is Colours.NONE)]
        for light in (False, True):
            self.register_theme(make_theme(colours, session.charset, light))
        # The first theme is set without its watcher, which would parse the stylesheet again.
        self.set_reactive(App.theme, self._chosen_theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.current_theme.ansi, "-sixteen", update=False)
        for page in PAGES:
            self.add_mode(page, partial(make_screen, page, session))
        if session.lone_screen:
            self.add_mode(workspace.page, partial(session.lone_screen, session))

    def on_mount(self) -> None:
        workspace = self.workspace
        workspace.on_change = self._follow_the_workspace
        workspace.store.on_news = lambda: self.call_later(self._hear_the_store)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self._timer = self.set_interval(_SECONDS_BETWEEN_POLLS, self._poll)
        self._hear_the_store()
        if lobby := workspace.attendance and workspace.attendance.lobby:
            lobby.on_news = lambda news: self.call_later(self._hear_the_server, news)
            if lobby.wanted:
                lobby.join(*lobby.wanted)

    # Following the workspace.

    @property
    def _tab_screen(self) -> TabScreen[Any]:
        """The page's screen, which may be behind a dialog."""
        return cast(TabScreen[Any], self.get_screen_stack()[0])

    @property
    def _chosen_theme(self) -> str:
        return "light" if self.workspace.game.settings.light else "dark"

    def _follow_the_workspace(self) -> None:
        self.theme = self._chosen_theme
        (self._timer.resume if self.workspace.watches_the_file else self._timer.pause)()
        if self.workspace.page != self.current_mode:
            self.switch_mode(self.workspace.page)
        else:
            self._tab_screen.show_notice()

    def _poll(self) -> None:
        self.workspace.refresh()
        self._hear_the_store()

    def _hear_the_store(self) -> None:
        troubles = self.workspace.store.troubles
        while troubles:
            self.notify(troubles.pop(0), severity="warning", timeout=15, markup=False)
        has_another_game = self.workspace.poll()
        self._follow_the_workspace()
        (self._tab_screen.restart if has_another_game else self._tab_screen.hear_the_store)()

    def _hear_the_server(self, news: News) -> None:
        from ttt_tui.ui.room.dialogs import RoomDialog

        if not isinstance(news, str):
            is_another_game = self.workspace.hear(news)
            while is_another_game and self.screen.is_modal:
                self.pop_screen()
            self._follow_the_workspace()
            self._tab_screen.restart()
        elif isinstance(self.screen, RoomDialog):
            self.screen.show_fault(news)
        else:
            self.workspace.tell(news)

    # Keys.

    def before_input(self, event: events.Event) -> None:
        """A column's letter waits only for a digit that follows at once."""
        if isinstance(self.focused, Board) and not getattr(event, "key", "").isdigit():
            self.focused.column = ""
        self.workspace.tell("")
        self.session.thinker.make_way()

    def refuse(self, binding: ActiveBinding) -> None:
        _, action, parameters = actions.parse(binding.binding.action)
        asked = binding.node if isinstance(binding.node, TabScreen) else self
        self.workspace.tell(asked.refusal(name_of(action, parameters)) or "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "resume_work":
            return self.session.thinker.is_paused
        if action == "suspend_process":
            return not self.workspace.is_a_guest and not self.is_web
        if action in ("tab", "new_game", "open", "friend") and self.session.lone_screen:
            return False
        return None if self.refusal(action) else True

    def refusal(self, action: str) -> str | None:
        """Why one of the app's own actions is not possible just now."""
        if action == "switch_theme" and self.current_theme.ansi:
            return "The light and dark themes need a terminal with 256 colours."
        if action == "command_palette" and self.size.width < _NARROWEST_PALETTE:
            return "Too narrow."
        if self.workspace.room and action in ("new_game", "open", "friend"):
            return OFF_IN_A_ROOM
        return None

    def action_tab(self, name: str) -> None:
        """In Learn, its key leads to the next part."""
        here = self.workspace.tab
        if name in LEARN_PARTS and here in LEARN_PARTS:
            name = LEARN_PARTS[(LEARN_PARTS.index(here) + 1) % len(LEARN_PARTS)]
        self.action_open_tab(name)

    def action_open_tab(self, name: str) -> None:
        self.workspace.do(partial(self.workspace.open_tab, name))

    def action_new_game(self) -> None:
        from ttt_tui.ui.dialogs.new_game import NewGameDialog

        dialog = NewGameDialog(self.workspace.game.next_setup)
        self._tab_screen.ask(dialog, self.workspace.new_game)

    def action_open(self) -> None:
        from ttt_tui.ui.dialogs.open import OpenDialog

        dialog = OpenDialog(self.workspace.game_on_show.start.rules, self.is_web)
        self._tab_screen.ask(dialog, self.workspace.open_games)

    def action_friend(self) -> None:
        from ttt_tui.ui.room.dialogs import friend_dialog

        self._tab_screen.ask(friend_dialog(self.workspace), self.workspace.play_a_friend)

    def action_help(self) -> None:
        from ttt_tui.ui.dialogs.help import HelpDialog

        self.push_screen(HelpDialog(self.screen, self._tab_screen.legend()))

    def action_switch_theme(self) -> None:
        self.workspace.do(partial(self.workspace.game.change_settings, light=self.theme == "dark"))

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
        for control in screen.query(Control):
            if control.display and not control.disabled:
                yield from control.commands()
        for part in () if self.session.lone_screen else LEARN_PARTS:
            yield SystemCommand(f"Learn: {part.title()}", "", partial(self.action_open_tab, part))
        bindings = {
            binding.tooltip: binding
            for node, binding, enabled, _ in reversed(screen.active_bindings.values())
            if enabled and binding.tooltip and not isinstance(node, Board)
        }
        for title, binding in bindings.items():
            if binding.action != "command_palette" and binding.id not in ("up", "down"):
                name = f"{title} ({self.get_key_display(binding)})"
                yield SystemCommand(name, "", partial(self.simulate_key, binding.key))
