"""One question of a dialog, as a row of radio buttons that is drawn from one value."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Label

from ttt_tui.text.spans import Role, Span
from ttt_tui.ui.content import content
from ttt_tui.ui.keys import bind

T = TypeVar("T")

_MOST_IN_A_ROW = 4


class RadioRow(Widget, Generic[T], can_focus=True):
    """Textual's `RadioSet` keeps a value in each button, and quick keys leave two of them on."""

    BINDINGS = [
        bind("left", "change(-1)"),
        bind("right", "change(1)"),
        bind("up", "app.focus_previous"),
        bind("down", "app.focus_next"),
    ]

    chosen = reactive(0, init=False)

    class Changed(Message):
        """Another answer has been chosen."""

    def __init__(self, title: str, answers: Mapping[str, T], chosen: T, id: str) -> None:
        super().__init__(id=id)
        self.title = title
        self._answers = answers
        self.set_reactive(RadioRow.chosen, list(answers.values()).index(chosen))

    @property
    def value(self) -> T:
        return list(self._answers.values())[self.chosen]

    def render(self) -> Content:
        """The chosen answer has a shape of its own. Many answers stand in two columns."""
        is_a_row = len(self._answers) <= _MOST_IN_A_ROW
        width = 0 if is_a_row else max(map(len, list(self._answers)[::2]))
        gap = " " if self.screen.has_class("-narrow") else "  "
        buttons = []
        for place, words in enumerate(self._answers):
            sign, role = ("●", Role.STRONG) if place == self.chosen else ("○", Role.FAINT)
            buttons.append(Span(f"{sign} {words:<{width}}{gap}", role, target=(place,)))
        return content(
            [buttons] if is_a_row else [buttons[at : at + 2] for at in range(0, len(buttons), 2)]
        )

    def watch_chosen(self) -> None:
        self.post_message(self.Changed().set_sender(self))

    def on_click(self, event: Click) -> None:
        [self.chosen] = event.style.meta.get("target", [self.chosen])

    def action_change(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self._answers)


def labelled(*rows: RadioRow[Any]) -> ComposeResult:
    """Each row with its title in front of it."""
    for row in rows:
        yield HorizontalGroup(Label(row.title), row, id=f"{row.id}-row", classes="question")
