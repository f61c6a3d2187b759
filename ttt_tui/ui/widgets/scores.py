"""The score panel: every candidate move with its score, best first."""

from typing import NamedTuple

from textual.reactive import reactive, var
from textual.widgets import OptionList

from ttt_tui.engine.ranking import ranked_moves
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.play.findings import Findings
from ttt_tui.text.layout import width_of, wrap
from ttt_tui.text.reasons import reason_words
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.drawing.scores import merit_legend, score_row
from ttt_tui.ui.widgets.menu import Menu

_SCORE_WIDTH = 34
_REASON_WIDTH = 40


class Scores(NamedTuple):
    position: Position
    findings: Findings
    viewer: int = 1


class ScorePanel(Menu, can_focus=False):
    scores: var[Scores | None] = var(None)
    highlighted = reactive[int | None](None, repaint=False)
    rows_needed = var(0)
    moves: tuple[Cell, ...] = ()
    """The move in each row."""

    def highlight(self, cell: Cell) -> None:
        """Only the rows that change are repainted."""
        earlier = self.highlighted
        with self.prevent(OptionList.OptionHighlighted):
            self.highlighted = self.moves.index(cell) if cell in self.moves else None
        if self.highlighted is None and earlier is not None:
            self.scroll_y = 0  # With no row to follow, the best moves are the ones to show.
        if self.virtual_size.height != len(self.moves):
            self.refresh()
        for row in (earlier, self.highlighted):
            if row is not None:
                self.refresh_line(row)

    def watch_scores(self) -> None:
        if self.scores:
            analysis = self.scores.findings.analysis(self.scores.position)
            self.moves = tuple(ranked_moves(analysis))
            rows = [self._row(self.scores, cell) for cell in self.moves]
            self.show(rows)
            self.rows_needed = sum(map(len, rows))
            proven = f"{analysis.scored} of {len(rows)} proven"
            self.border_subtitle = proven if analysis.scored < len(rows) else merit_legend(analysis)

    def on_resize(self) -> None:
        self.watch_scores()
        self.call_after_refresh(self.scroll_to_highlight)

    def _row(self, scores: Scores, cell: Cell) -> list[Line]:
        """A wide panel has room for each move's reason."""
        position, findings, viewer = scores
        analysis, width = findings.analysis(position), self.size.width - 1
        row = score_row(analysis, cell, width, viewer)
        if width < _SCORE_WIDTH + _REASON_WIDTH or (position, cell) not in findings.evidence:
            return [row]
        words = reason_words(analysis, cell, findings.reason(position, cell))
        first, *rest = wrap([Span(words, Role.FAINT)], width - _SCORE_WIDTH)
        gap = Span(" " * (_SCORE_WIDTH - width_of(row)))
        return [[*row, gap, *first], *([Span(" " * _SCORE_WIDTH), *line] for line in rest)]
