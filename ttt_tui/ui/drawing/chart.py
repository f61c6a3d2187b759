"""The score through a game: who could force a win after each move."""

from ttt_tui.game import Player
from ttt_tui.play.review import Review
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Lines, Role, Tint
from ttt_tui.text.words import PENDING

_LEVELS = (("X wins", Role.X), ("draw", Role.DRAW), ("O wins", Role.O))
_MARGIN = 7


def chart_lines(review: Review, plies: int, width: int, height: int) -> Lines:
    """A step for each position. A click on one leads there, and the present one is marked."""
    game = review.game
    sheet = Sheet(width, height)
    step = max(1, min(8, (width - _MARGIN) // (game.start.empty.bit_count() + 1)))
    first = max(0, plies + 1 - (width - _MARGIN) // step)
    pitch = max(1, (height - 1) // 2)
    for row, (label, _) in enumerate(_LEVELS):
        sheet.put(0, row * pitch, label, Role.FAINT)
        sheet.put(_MARGIN, row * pitch, f"{'·':^{step}}" * ((width - _MARGIN) // step), Role.GRID)
    for ply, level in list(enumerate(_levels(review)))[first:]:
        x = _MARGIN + (ply - first) * step
        target = game.moves[:ply]
        tint = Tint.MARKED if ply == plies else Tint.NONE
        for y in range(height):
            sheet.put(x, y, " " * step, Role.GRID, tint, target)
        text, role = (PENDING, Role.FAINT) if level is None else ("━" * step, _LEVELS[level][1])
        y = pitch * (1 if level is None else level)
        sheet.put(x, y, text, role, tint, target)
        if ply and review.turns[ply - 1].mistake:
            sheet.put(x, y, "?", Role.LOSS, tint, target)
    return sheet.lines()


def _levels(review: Review) -> list[int | None]:
    """The row of the chart for each position of the game."""
    scores = [(turn.position.turn, turn.before) for turn in review.turns]
    scores += [(turn.position.turn, turn.after) for turn in review.turns[-1:]]
    return [
        None if score is None else 1 - (score if player is Player.X else -score)
        for player, score in scores
    ]
