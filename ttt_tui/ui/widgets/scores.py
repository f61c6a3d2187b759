"""The side panel: every candidate move with its score, best first."""

from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.game.cells import Cell
from ttt_tui.game.rules import Rules
from ttt_tui.text.analysis import value_spans
from ttt_tui.text.layout import spread, window, wrap_paragraphs
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.palette import Tint
from ttt_tui.ui.widgets.canvas import Canvas, Row, Tinted


class Scores(NamedTuple):
    analysis: Analysis
    cursor: Cell | None = None
    played: Cell | None = None


class ScorePanel(Canvas[Scores | list[Line]]):
    """Shows scores, or else some paragraphs in their place."""

    def make_room_for(self, rules: Rules) -> None:
        """In a tall window, take no more rows than the moves can fill."""
        self.styles.max_height = rules.size + 1

    def draw(self, state: Scores | list[Line], width: int, height: int) -> list[Row]:
        if not isinstance(state, Scores):
            return list(wrap_paragraphs(state, width))
        analysis, ranked = state.analysis, state.analysis.ranked
        focus = next((index for index, cell in enumerate(ranked) if cell == state.cursor), 0)
        shown = window(len(ranked), height - 1, focus)
        rows: list[Row] = [_heading(analysis, shown, width)]
        for cell in ranked[shown.start : shown.stop]:
            line = value_spans(analysis, cell)
            if cell == state.played and width >= 29:
                line.append(Span(" played", Role.FAINT))
            if cell == state.cursor:
                rows.append(Tinted([Span("▸", Role.ACCENT), *line], Tint.CURSOR))
            else:
                rows.append([Span(" ", Role.STRONG), *line])
        return rows


def _heading(analysis: Analysis, shown: range, width: int) -> Line:
    count = len(analysis.moves)
    title = f"Moves for {analysis.position.turn}"
    if analysis.scored < count:
        proven = f"{analysis.scored} of {count} proven"
        title = f"{title}: {proven}" if width > 33 else proven
    more = ("↑" if shown.start > 0 else "") + ("↓" if shown.stop < count else "")
    note = f"{more} more" if more and len(title) + 8 <= width else more
    return spread([Span(title, Role.FAINT)], [Span(note, Role.FAINT)], width)
