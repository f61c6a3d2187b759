"""A reason as a small board, with the moves of its line numbered and its lines marked."""

from ttt_tui.engine.reasons import Reason, ReasonKind
from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Game
from ttt_tui.text.spans import Line, Role, Span, Tint, player_role

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def reason_picture(reason: Reason, scale: int, room: int) -> list[Line]:
    """Each cell is a tile of `scale` rows. With room for it, numbers of two digits get a gap."""
    width, height = reason.line.start.rules[:2]
    columns = max(2 * scale + 1, 4 if len(reason.line.moves) > 9 and room >= 4 * width else 3)
    rows: list[Line] = []
    for row in range(height):
        cells = [_cell(reason, cell) for cell in range(row * width, (row + 1) * width)]
        for y in range(scale):
            rows.append([_padded(cell, columns, y == (scale - 1) // 2) for cell in cells])
    return rows


def picture_caption(reason: Reason, moves: Game, shown: Game) -> str:
    """What a picture assumes, if it does not simply go on from the board.

    `moves` ends with the move that the reason is for, and `shown` is the game on the board.
    """
    was_played = shown.until(len(moves.moves)) == moves
    if reason.kind is ReasonKind.MEETS_DANGER:
        mover = moves.position.turn.other
        return f"if {mover} had passed" if was_played else f"if {mover} passed"
    if was_played and moves != shown:
        return "what could have followed"
    return ""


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


def _padded(cell: Span, columns: int, shows_text: bool) -> Span:
    text = f"{cell.text if shows_text else '':<2}"
    return cell._replace(text=f"{text:>3}".center(columns))
