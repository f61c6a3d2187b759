"""A board as a few lines of text."""

from ttt_tui.engine.analysis import Analysis
from ttt_tui.game import COLUMNS, EMPTY, Cell, Player, Position, cells_of
from ttt_tui.text.spans import Line, Lines, Role, Span, faint, player_role, score_role
from ttt_tui.text.words import score_sign

_CELL_WIDTH = 6


def simple_board(position: Position) -> list[str]:
    """Rows such as `X | _ | O`, which a screen reader speaks well."""
    return [" | ".join(row.replace(EMPTY, "_")) for row in position.rows]


def board_words(position: Position) -> str:
    """As in "X: a1, b2. O: c3.", which is quicker to hear than the rows."""
    cells = {player: position.rules.names(cells_of(position.marks(player))) for player in Player}
    return " ".join(f"{player}: {', '.join(names) or 'none'}." for player, names in cells.items())


def scored_board(analysis: Analysis) -> Lines:
    """A grid with each move's score in its cell: in brackets, since 0 looks much like O."""
    width, height = analysis.position.rules[:2]

    def rule(left: str, middle: str, right: str) -> Line:
        return [Span(f"  {left}{middle.join(['─' * _CELL_WIDTH] * width)}{right}", Role.GRID)]

    letters = " ".join(f"{letter:>4}  " for letter in COLUMNS[:width])
    lines = [[faint(f"  {letters}".rstrip())], rule("┌", "┬", "┐")]
    for row in range(height):
        line = [faint(f"{row + 1} "), Span("│", Role.GRID)]
        for cell in range(row * width, (row + 1) * width):
            line += [_cell(analysis, cell), Span("│", Role.GRID)]
        lines += [line, rule("├", "┼", "┤") if row < height - 1 else rule("└", "┴", "┘")]
    return lines


def _cell(analysis: Analysis, cell: Cell) -> Span:
    if player := analysis.position.mark_at(cell):
        return Span(f"{player:^{_CELL_WIDTH}}", player_role(player))
    if cell not in analysis.moves:
        return Span(" " * _CELL_WIDTH)
    score = analysis.moves[cell].score
    return Span(f"{f'({score_sign(score)})':^{_CELL_WIDTH}}", score_role(score))
