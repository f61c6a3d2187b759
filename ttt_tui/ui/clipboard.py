"""Copying, for every screen and dialog."""

from textual.widget import Widget


def copy(widget: Widget, text: str) -> None:
    """Some terminals ignore a copy, so the text is shown too."""
    widget.app.copy_to_clipboard(text)
    widget.notify(text, title="Copied, if your terminal allows it", markup=False)
