"""A field in which to type or paste a position or a game."""

from textual.app import ComposeResult

from ttt_tui.game import CLASSIC, Game, IncompleteError, InputError, Rules
from ttt_tui.reading.pasted import read_pasted
from ttt_tui.text.spans import Span, accent, bad, faint, paragraph
from ttt_tui.text.words import sentence, size_words
from ttt_tui.ui.dialogs.dialog import Dialog
from ttt_tui.ui.keys import bind
from ttt_tui.ui.widgets.field import Field
from ttt_tui.ui.widgets.text import Text

_PASTING_IN_A_BROWSER = "To paste in a browser, press Ctrl+Shift+V, or Cmd+V on a Mac."
_EXAMPLES = (
    ("X../.O./...", "a position, row by row"),
    ("X | O | _", "a grid, with Enter after each row"),
    ("b2 a1 c3", "moves, by name or by number"),
    ('ttt-tui review "b2"', "what y copies, or 'ttt-tui games' prints"),
)


class OpenDialog(Dialog[list[Game]]):
    HEADING = "Open a position or a game"
    BUTTONS = {"open": "Open (enter)", "dismiss": "Cancel (esc)"}
    AUTO_FOCUS = "Field"
    BINDINGS = [bind("enter", "open")]

    def __init__(self, rules: Rules, is_in_a_browser: bool) -> None:
        super().__init__()
        self._rules = rules
        advice = (
            "" if rules == CLASSIC else f"The rules are {size_words(rules)}, as far as they fit. "
        )
        advice += _PASTING_IN_A_BROWSER if is_in_a_browser else ""
        self._message = Text([[faint(advice)]], id="message")
        self._field = Field(soft_wrap=False, highlight_cursor_line=False, max_checkpoints=5)

    def compose_body(self) -> ComposeResult:
        examples = [[accent(f"{text:<21}"), Span(what)] for text, what in _EXAMPLES]
        yield from (Text(examples, id="examples"), self._field, self._message)

    def action_open(self) -> None:
        try:
            self.dismiss(read_pasted(self._field.text, self._rules))
        except IncompleteError:
            self._field.move_cursor(self._field.document.end)
            self._field.take("\n")
            self._message.lines = paragraph("Go on with the next row.")
        except InputError as error:
            self._message.lines = [[bad(sentence(error.cause))]]
