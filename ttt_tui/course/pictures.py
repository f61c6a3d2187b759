"""What is drawn beside a step's words: a board or a tree."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ttt_tui.course.minimax import minimax
from ttt_tui.engine.analysis import Analysis
from ttt_tui.explorer.code import code_lines
from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.moment import Moment
from ttt_tui.game import Cell, Position
from ttt_tui.text.spans import Lines

RIGHT_SIGN = "✓"
WRONG_SIGN = "?"


class BoardPicture(NamedTuple):
    position: Position
    title: str = "Board"
    scores: Analysis | None = None
    estimates: Mapping[Cell, float] = {}
    signs: Mapping[Cell, str] = {}
    """One character for a cell's corner, such as a verdict or the number of a move."""
    shows_the_line: bool = True
    """Whether a completed line stands out."""


class TreePicture(NamedTuple):
    moment: Moment
    viewing: Viewing
    panels: Collection[str] = ()
    """Which of "code" and "calls" stand beside the tree."""

    def code(self, width: int, height: int) -> Lines:
        """Alpha-beta is shown as the explorer has it."""
        function = None if self.moment.trace.method.cuts else minimax
        return code_lines(self.moment, self.viewing, width, height, function)


Picture = BoardPicture | TreePicture
