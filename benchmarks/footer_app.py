"""The baseline for the first frame: a Textual app that has only a footer."""

from textual.app import App
from textual.widgets import Footer


class FooterApp(App):
    BINDINGS = (("q", "quit", "quit"),)

    def compose(self):
        yield Footer()


if __name__ == "__main__":
    FooterApp().run()
