"""The score panel: every candidate move with its score, best first."""

from typing import NamedTuple

from textual.reactive import reactive, var

from ttt_tui.game import Cell, Position
from ttt_tui.play.findings import Findings
from ttt_tui.ui.drawing.scores import bar_meaning, score_rows
from ttt_tui.ui.widgets.menu import Menu


class Scores(NamedTuple):
    position: Position
    findings: Findings
    viewer: int = 1


class ScorePanel(Menu, can_focus=False):
    scores: var[Scores | None] = var(None)
    highlighted = reactive[int | None](None, repaint=False)
    moves: tuple[Cell, ...] = ()
    """The move in each row."""

    def highlight(self, cell: Cell) -> None:
        """Only the rows that change are repainted."""
        earlier = self.highlighted
        self.mark(self.moves.index(cell) if cell in self.moves else None)
        if self.highlighted is None and earlier is not None:
            self.scroll_y = 0  # With no row to follow, the best moves are the ones to show.
        for row in (earlier, self.highlighted):
            if row is not None:
                self.refresh_line(row)

    def watch_scores(self) -> None:
        if self.scores is None:
            self.moves = ()
            return
        position, findings, viewer = self.scores
        analysis = findings.analysis(position)
        width = self.size.width - 1  # The last column is the scrollbar's.
        rows = score_rows(analysis, findings, width, viewer)
        self.moves = tuple(rows)
        self.show([[row] for row in rows.values()])
        if analysis.scored < len(rows):
            self.border_subtitle = f"{analysis.scored} of {len(rows)} proven"
        else:
            self.border_subtitle = bar_meaning(analysis, width)

    def on_resize(self) -> None:
        self.watch_scores()
        self.call_after_refresh(self.scroll_to_highlight)
