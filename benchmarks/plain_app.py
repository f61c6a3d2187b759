"""The baseline for `screen`: a board made the obvious way, of nine buttons and a footer."""

from textual.app import App
from textual.containers import Grid
from textual.widgets import Button, Footer


class PlainApp(App):
    CSS = "Grid { grid-size: 3; } Button { width: 100%; height: 100%; }"
    BINDINGS = (("right", "focus_next"), ("left", "focus_previous"), ("q", "quit", "quit"))

    def compose(self):
        yield Grid(*(Button(str(number)) for number in range(1, 10)))
        yield Footer()


if __name__ == "__main__":
    PlainApp().run()
