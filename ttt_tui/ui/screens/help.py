"""Every key, and what the scores mean."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ttt_tui import __version__
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import Keys
from ttt_tui.ui.widgets.canvas import Canvas

_KEYS = (
    ("←↑↓→ hjkl", "move the cursor"),
    ("enter space", "play the cell (or click)"),
    ("1-9", "play that cell, on 3×3"),
    ("a-f, digit", "go to a cell by its name"),
    ("u  r", "undo, redo"),
    ("i", "hint"),
    ("s", "show or hide the scores"),
    ("n  m", "new game, rematch"),
    ("o  y", "open, copy a position"),
    ("v", "review this game"),
    ("g", "past games"),
    ("p", "puzzles and progress"),
    ("t", "the search tree"),
    ("w", "play a friend, over SSH"),
    ("x", "light or dark theme"),
    ("esc", "back one screen"),
    ("?  q ctrl+c", "help, quit"),
)
_TREE_KEYS = (
    ("← →  space", "one step; run or pause"),
    ("↑ ↓", "step over a subtree"),
    ("home end", "the first or last step"),
    ("m  + -", "the method; its depth"),
    ("s", "each method's node count"),
)
_SIGNS = (
    ("+1", "the move wins, whatever the other side does", Role.WIN),
    (" 0", "it draws, if both play their best", Role.DRAW),
    ("−1", "it loses, unless the other side goes wrong", Role.LOSS),
    (" …", "not yet proven", Role.FAINT),
    (" •", "the last move", Role.ACCENT),
    ("b2", "a cell that the reason names", Role.NAMED),
    (" ?", "a mistake: it lowered the score", Role.LOSS),
    (" *", "a win, but not the fastest", Role.FAINT),
    (" ~", "played without a proof", Role.FAINT),
)
_WORDS = '"Wins in 2" counts the winner\'s own moves. A fork makes two threats at once.'
_COLUMN = 39


def _key_lines(title: str, keys: Iterable[tuple[str, str]]) -> list[Line]:
    lines = [[Span(f"{key:<13}", Role.ACCENT), Span(f"{does:<26}")] for key, does in keys]
    return [[Span(f"{title:<{_COLUMN}}", Role.STRONG)], *lines]


def _help_lines(width: int) -> list[Line]:
    """In two columns where they fit."""
    beside = width >= _COLUMN + 36
    room = width - _COLUMN * beside
    keys = [*_key_lines("Keys", _KEYS), [], *_key_lines("In the search tree", _TREE_KEYS)]
    signs = [[Span("Scores and signs", Role.STRONG)]]
    for sign, meaning, role in _SIGNS:
        signs += wrap([Span(f"{sign}  ", role), Span(meaning)], room, indent=4)
    signs += [[], *wrap([Span(_WORDS)], room)]
    if not beside:
        return [*keys, [], *signs]
    return [left + (signs[y] if y < len(signs) else []) for y, left in enumerate(keys)]


class _Pages(Canvas[int]):
    """Its state is how far it is scrolled."""

    @property
    def furthest(self) -> int:
        return max(0, len(_help_lines(self.size.width)) - self.size.height)

    def draw(self, state: int, width: int, height: int) -> list[Line]:
        return _help_lines(width)[min(state, self.furthest) :]


class HelpScreen(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "scroll_by(-1)"),
        Binding("down,j", "scroll_by(1)"),
        Binding("pageup", "scroll_by(-8)"),
        Binding("pagedown,space", "scroll_by(8)"),
        Binding("question_mark,enter", "back"),
    ]
    LAST_KEYS = (("q", "quit"),)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pages, self._top = _Pages(classes="page"), 0

    def compose_body(self) -> ComposeResult:
        yield self._pages

    def show_body(self) -> None:
        self._pages.state = self._top

    def heading(self) -> tuple[Line, Line]:
        return [Span("Help", Role.STRONG)], [Span(f"ttt-tui {__version__}", Role.FAINT)]

    def status(self) -> Line:
        return [Span("A score is for whoever makes the move, and is always proven.")]

    def keys(self) -> Keys:
        return [("↑↓", "scroll")]

    def action_scroll_by(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, self._pages.furthest))
        self.show()
