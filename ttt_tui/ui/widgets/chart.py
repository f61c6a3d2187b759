"""The score through a game: who could force a win after each move."""

from ttt_tui.engine.value import final_value
from ttt_tui.game.position import Player
from ttt_tui.play.review import Review
from ttt_tui.text.layout import Sheet, window
from ttt_tui.text.spans import Line, Role
from ttt_tui.text.words import PENDING
from ttt_tui.ui.widgets.canvas import Canvas

_LEVELS = (("X wins", Role.X), ("draw", Role.DRAW), ("O wins", Role.O))


class Chart(Canvas[tuple[Review, int]]):
    """Its state is a review, and how many of its moves lead to the position on show."""

    def draw(self, state: tuple[Review, int], width: int, height: int) -> list[Line]:
        review, plies = state
        levels = _levels(review)
        sheet, left = Sheet(width, height), 7 if width > 24 else 2
        step = max(1, min(3, (width - left) // len(levels)))
        for y, (label, _) in enumerate(_LEVELS):
            sheet.put(0, y, label if left > 2 else "X=O"[y], Role.FAINT)
        for column, index in enumerate(window(len(levels), (width - left) // step, plies)):
            x, level = left + column * step, levels[index]
            for y, (_, role) in enumerate(_LEVELS):
                if y == level:
                    sheet.put(x, y, "━" * step, role)
                else:
                    sheet.put(x + step // 2, y, PENDING if level is None else "·", Role.GRID)
            if index == plies:
                sheet.put(x + step // 2, 3, "↑", Role.ACCENT)
            elif index < len(review.turns) and review.turns[index].mistake:
                sheet.put(x + step // 2, 3, "?", Role.LOSS)
        return sheet.lines()


def _levels(review: Review) -> list[int | None]:
    """The row of the chart for each position of the game."""
    scores = [(turn.position.turn, turn.before) for turn in review.turns]
    end, last = review.game.position, review.turns[-1]
    scores.append(
        (end.turn, final_value(end).score) if end.finished else (end.turn.other, last.after)
    )
    return [
        None if score is None else 1 - (score if player is Player.X else -score)
        for player, score in scores
    ]
