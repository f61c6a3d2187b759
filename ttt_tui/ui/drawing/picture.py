"""A reason as a small board, with the moves of its line numbered and its lines marked."""

from ttt_tui.console.charset import Charset
from ttt_tui.engine.reasons import Reason, ReasonKind
from ttt_tui.game import Cell, Game, Position, common_plies
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Lines, Role, Span, Tint, player_role
from ttt_tui.ui.drawing.marks import mark_rows

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FEWEST_ROWS_FOR_A_MARK = 3


def small_board(position: Position) -> Lines:
    marks = map(position.mark_at, range(position.rules.size))
    cells = [
        Span(mark or "·", player_role(mark) if mark else Role.GRID, Tint.TILE) for mark in marks
    ]
    return _in_rows(cells, position.rules.width)


def reason_picture(reason: Reason) -> Lines:
    rules = reason.line.start.rules
    return _in_rows([_cell(reason, cell) for cell in range(rules.size)], rules.width)


def large_picture(reason: Reason, width: int, height: int, charset: Charset) -> Lines | None:
    """The picture with marks that are drawn as on the board, if there is room for that."""
    rules = reason.line.start.rules
    rows = min((height + 1) // rules.height - 1, (width + 1) // rules.width // 2 - 2)
    if rows < _FEWEST_ROWS_FOR_A_MARK:
        return None
    columns = 2 * rows + 2
    sheet = Sheet(width, rules.height * (rows + 1) - 1)
    left = (width - rules.width * (columns + 1)) // 2
    for cell in range(rules.size):
        text, role, tint, _ = _cell(reason, cell)
        y, x = divmod(cell, rules.width)
        x, y = left + x * (columns + 1), y * (rows + 1)
        mark = reason.line.position.mark_at(cell)
        drawn = mark_rows(mark, 2 * rows - 2, columns, rows, charset) if mark else []
        for row, characters in enumerate([*drawn, *[""] * rows][:rows]):
            sheet.put(x, y + row, characters.ljust(columns), role, tint)
        if not mark:
            sheet.put(x, y + rows // 2, text.center(columns), role, tint)
        if cell in reason.line.moves:
            sheet.put(x, y, str(reason.line.moves.index(cell) + 1), Role.STRONG, tint)
    return sheet.lines()


def picture_caption(reason: Reason, moves: Game, shown: Game) -> str:
    """What a picture assumes, if it does not simply go on from the board.

    `moves` ends with the move that the reason is for, and `shown` is the game on the board.
    """
    was_played = shown.until(len(moves.moves)) == moves
    if reason.kind is ReasonKind.MEETS_DANGER:
        mover = moves.position.turn.other
        return f"if {mover} had passed" if was_played else f"if {mover} passed"
    drawn = (*moves.moves[:-1], *reason.line.moves)
    if was_played and common_plies(drawn, shown.moves) < min(len(drawn), len(shown.moves)):
        return "what could have followed"
    return ""


def _in_rows(cells: Line, width: int) -> Lines:
    """A mark stands in the same column, with or without its number."""
    cells = [cell._replace(text=cell.text.ljust(2).rjust(3)) for cell in cells]
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def _cell(reason: Reason, cell: Cell) -> Span:
    """An empty cell that the reason speaks of shows its name."""
    line = reason.line
    in_a_line = any(each >> cell & 1 for each in reason.lines)
    tint = Tint.MARKED if in_a_line else Tint.TILE
    if player := line.position.mark_at(cell):
        if cell not in line.moves:
            return Span(player, Role.FAINT, tint)
        number = str(line.moves.index(cell) + 1).translate(_RAISED)
        return Span(f"{player}{number}", player_role(player), tint)
    named = reason.cells[:1] if reason.kind is ReasonKind.WINS else reason.cells
    if cell in named or (in_a_line and reason.kind not in (ReasonKind.QUIET, ReasonKind.SAFE)):
        return Span(line.start.rules.name(cell), Role.ACCENT, tint)
    return Span("•" if in_a_line else "·", Role.GRID, tint)
