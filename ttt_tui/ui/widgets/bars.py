"""The bars that every tab has: the tabs, the status and the footer."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Tab, Tabs

from ttt_tui.console.charset import Charset
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.content import content
from ttt_tui.ui.widgets.text import Text

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp

_TABS = {tab: tab.title() for tab in ("play", "analyze", "puzzles", "learn", "games")}
_ALWAYS_SHOWN = ("resume_work", "help", "quit", "command_palette")


class ModeTabs(Tabs, can_focus=False):
    """Tabs that each stand for a screen. Every screen has its own, with its own tab active."""

    app: "TttApp"

    def __init__(self, labels: dict[str, str], active: str) -> None:
        super().__init__(*(Tab(label, id=tab) for tab, label in labels.items()), active=active)

    def on_tab_clicked(self, message: Tab.Clicked) -> None:
        message.prevent_default()
        self.app.action_tab(str(message.tab.id))


class TabBar(HorizontalGroup):
    def __init__(self, active: str) -> None:
        self.note = Text(id="note")
        """What stands at the right, such as the players and their tally."""
        super().__init__(ModeTabs(_TABS, active), self.note)


class LearnBar(HorizontalGroup):
    """The tabs, and on the right the two parts of the Learn tab."""

    def __init__(self, active: str) -> None:
        parts = ModeTabs({"learn": "Search tree", "approximate": "Approximations"}, active)
        super().__init__(ModeTabs(_TABS, "learn"), parts)


class StatusBar(Widget):
    """Shows the screen's status, unless the app has a notice or some work is paused."""

    app: "TttApp"
    status: reactive[Line] = reactive(list)

    def on_mount(self) -> None:
        self.watch(self.app, "notice", self._show_notice)
        self.watch(self.app, "paused", self._show_notice)

    def on_resize(self) -> None:
        self._show_notice()

    def _show_notice(self) -> None:
        notice = self.app.notice
        if self.screen.is_active and 0 < self.size.area < len(notice):
            self.app.notice = ""
            self.notify(notice, markup=False, timeout=10)
        self.refresh()

    def render(self) -> Content:
        notice, limit = self.app.notice, self.app.session.thinker.limit
        if self.app.paused and not notice:
            notice = f"Paused at a guest's limit of {limit:g} s of work. Press . to continue."
        line = [Span(notice, Role.ACCENT)] if notice else self.status
        if self.app.session.charset is Charset.ASCII:
            line = [span._replace(text=span.text.replace("∞", "inf")) for span in line]
        return content([line])


class KeyBar(Footer):
    """Textual's footer, with only the keys that work just now and that fit."""

    _shown: tuple[Binding, ...] = ()

    def __init__(self) -> None:
        super().__init__(compact=True)

    def compose(self) -> ComposeResult:
        # This drops the bindings of the keys that have gone, which the footer would keep for ever.
        self.mutate_reactive(Footer.compact)
        shown = {binding.action for binding in self._shown}
        for key in super().compose():
            if getattr(key, "action", None) in shown:
                yield key

    def bindings_changed(self, screen: Screen[object]) -> None:
        if (fitting := self._fitting()) != self._shown and self.app.app_focus:
            self._shown = fitting
            super().bindings_changed(screen)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _fitting(self) -> tuple[Binding, ...]:
        by_action: dict[str, Binding] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if enabled and (binding.show or binding.action in _ALWAYS_SHOWN):
                by_action.setdefault(binding.action, binding)
        room, fitting = self.app.size.width - 1, []
        for binding in sorted(
            by_action.values(), key=lambda each: each.action not in _ALWAYS_SHOWN
        ):
            width = len(f"{self.app.get_key_display(binding)} {binding.description}  ")
            if width <= room:
                room -= width
                fitting.append(binding)
        return tuple(fitting)
