"""The rows of the score panel."""

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.ranking import merit
from ttt_tui.game.cells import Cell
from ttt_tui.text.layout import meter
from ttt_tui.text.spans import Line, Role, Span, score_role
from ttt_tui.text.words import counted, score_sign, value_label


def score_row(analysis: Analysis, cell: Cell, width: int, viewer: int = 1) -> Line:
    """As in `b2 +1 wins in 3`. `viewer` is -1 if the one who looks is not the one to move."""
    position, value = analysis.position, analysis.moves[cell]
    role = score_role(value.score and value.score * viewer)
    row = [
        Span(f"{position.rules.name(cell)} ", Role.STRONG),
        Span(f"{score_sign(value.score):>2} {value_label(value)} ", role),
    ]
    points, replies = merit(position, cell) if value.score == 0 else (0, 0)
    if replies is None:
        words, bar = counted(points, "open line"), meter(points, 12, 6, Role.ACCENT)
    elif replies:
        words, bar = f"{points} of {replies} lose", meter(points, replies, replies, Role.ACCENT)
    else:
        return row
    if width >= 31:
        row += [*bar, Span(f" {words}", Role.FAINT)]
    return row


def merit_legend(analysis: Analysis) -> str:
    """What the bars beside the draws count, if there are any."""
    draws = [cell for cell, value in analysis.moves.items() if value.score == 0]
    if not draws or len(analysis.moves) == 1 or merit(analysis.position, draws[0]).replies is None:
        return ""
    return "■ replies that lose"
