"""Any widget as a panel, with a border and a title."""

from typing import TypeVar

from textual.content import Content
from textual.widget import Widget

W = TypeVar("W", bound=Widget)


def panel(widget: W, title: str = "") -> W:
    set_title(widget, title)
    return widget.add_class("panel")


def set_title(widget: Widget, title: str) -> None:
    """Textual repaints a whole panel when its title is set, even to the same words."""
    if title != (widget.border_title or ""):
        widget.border_title = Content(title)
