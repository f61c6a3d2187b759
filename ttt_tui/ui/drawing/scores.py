"""The rows of the score panel."""

from textwrap import shorten

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.ranking import merit, ranked_moves
from ttt_tui.game import Cell
from ttt_tui.play.findings import Findings
from ttt_tui.text.layout import meter, width_of
from ttt_tui.text.reasons import reason_words
from ttt_tui.text.spans import Line, Role, Span, faint, score_role, strong
from ttt_tui.text.words import score_sign, value_label

_WIDTH_FOR_BARS = 26
_WIDTH_FOR_REASONS = 64
_SCORE_WIDTH = 21


def score_rows(analysis: Analysis, findings: Findings, width: int, viewer: int) -> dict[Cell, Line]:
    """Each move's row, best first. `viewer` is -1 if the one who looks is not the one to move.

    A wide panel also has reasons. Moves of one value often share theirs, which is then said once.
    """
    position = analysis.position
    rows = {}
    said = set()
    for cell in ranked_moves(analysis):
        rows[cell] = row = _score_line(analysis, cell, width, viewer)
        if width >= _WIDTH_FOR_REASONS and (position, cell) in findings.evidence:
            reason = findings.reason(position, cell)
            if (reason.kind, analysis.moves[cell]) not in said:
                said.add((reason.kind, analysis.moves[cell]))
                words = shorten(
                    reason_words(analysis, cell, reason), width - _SCORE_WIDTH, placeholder="…"
                )
                row.append(faint(" " * (_SCORE_WIDTH - width_of(row)) + words))
    return rows


def bar_meaning(analysis: Analysis, width: int) -> str:
    """What the bars beside the draws count, or nothing where the panel shows no bar."""
    for cell in analysis.moves:
        if _bar(analysis, cell, width):
            if merit(analysis.position, cell).replies is None:
                return "■ open lines through it"
            return f"■ ways for {analysis.position.turn.other} to go wrong"
    return ""


def _score_line(analysis: Analysis, cell: Cell, width: int, viewer: int) -> Line:
    """As in `b2 +1 wins in 3`. Words that do not fit are left out whole."""
    value = analysis.moves[cell]
    role = score_role(value.score and value.score * viewer)
    line = [
        strong(f"{analysis.position.rules.name(cell)} "),
        Span(f"{score_sign(value.score):>2} ", role),
    ]
    words = value_label(value, width - width_of(line))
    return [*line, Span(f"{words} ", role), *_bar(analysis, cell, width)]


def _bar(analysis: Analysis, cell: Cell, width: int) -> Line:
    """What sets a draw apart from the others, if anything does."""
    if analysis.moves[cell].score != 0 or width < _WIDTH_FOR_BARS:
        return []
    points, replies = merit(analysis.position, cell)
    return meter(points, replies or 12, replies or 8, Role.ACCENT) if points else []
