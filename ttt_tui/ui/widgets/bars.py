"""The bars that every tab has: the tabs, the status and the footer."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.keys import format_key
from textual.message import Message
from textual.reactive import reactive
from textual.screen import Screen
from textual.widgets import Footer, Tab, Tabs

from ttt_tui.text.spans import Line, accent
from ttt_tui.ui.content import content
from ttt_tui.ui.tabs import LEARN_PARTS, TABS
from ttt_tui.ui.widgets.text import Text

_ALWAYS_SHOWN = ("resume_work", "read_on", "help", "quit", "command_palette")
_WIDTH_FOR_KEYS = 51
_WIDTH_FOR_KEYS_AND_PARTS = 86


@dataclass
class Notice(Message):
    """A widget has something to say in the status bar."""

    text: str


class ModeTabs(Tabs, can_focus=False):
    """Tabs that each stand for a screen. Every screen has its own, whose active tab stays."""

    async def on_tab_clicked(self, message: Tab.Clicked) -> None:
        message.prevent_default()
        await self.run_action(f"app.open_tab('{message.tab.id}')")


class TabBar(HorizontalGroup):
    """The tabs with their keys. On the right are the parts of the present tab, or else a note."""

    def __init__(self, tab: str) -> None:
        """For a screen that is in no tab, it has only the note."""
        super().__init__()
        self._tab = tab
        self.note = Text(id="note")

    def compose(self) -> ComposeResult:
        active = "lessons" if self._tab in LEARN_PARTS else self._tab
        if active in TABS:
            tabs = (Tab(self._label(name), id=name) for name in TABS)
            yield ModeTabs(*tabs, active=active, id="tabs")
        if active == "lessons":
            parts = (Tab(name.title(), id=name) for name in LEARN_PARTS)
            yield ModeTabs(*parts, active=self._tab, id="parts")
        else:
            yield self.note

    def on_resize(self) -> None:
        for tab in self.query("#tabs Tab").results(Tab):
            if (label := self._label(str(tab.id))).plain != tab.label_text:
                tab.label = label

    def _label(self, name: str) -> Content:
        """Where the window is narrow, the keys give way."""
        tab = TABS[name]
        needed = _WIDTH_FOR_KEYS_AND_PARTS if self._tab in LEARN_PARTS else _WIDTH_FOR_KEYS
        key = f"{format_key(tab.key)} " if self.app.size.width >= needed else ""
        return Content.assemble((key, "bold"), tab.title)


class StatusBar(Text):
    status: reactive[Line] = reactive(list)
    notice = reactive("")
    """It stands in for the status. One that is too long for the bar is shown as a toast."""

    def watch_notice(self, notice: str) -> None:
        if len(notice) > self.app.size.width - 2:
            self.notify(notice, markup=False, timeout=10)

    def render(self) -> Content:
        fits = 0 < len(self.notice) <= self.size.width
        return content([[accent(self.notice)] if fits else self.status])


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
        room = self.app.size.width - 1
        fitting = []
        for binding in sorted(
            by_action.values(), key=lambda each: each.action not in _ALWAYS_SHOWN
        ):
            width = len(f"{self.app.get_key_display(binding)} {binding.description}  ")
            if width <= room:
                room -= width
                fitting.append(binding)
        return tuple(fitting)
