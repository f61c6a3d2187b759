"""The score through a game: who could force a win after each move."""

from ttt_tui.game import Player
from ttt_tui.play.review import Review
from ttt_tui.text.spans import Lines, Role, Span, Tint, faint

_LEVELS = (("X wins", Role.X), ("draw", Role.DRAW), ("O wins", Role.O))
_MARGIN = 7


def chart_lines(review: Review, plies: int, width: int, height: int) -> Lines:
    """A column for each position. A click on one leads there, and the present one is marked."""
    game = review.game
    step = max(1, min(8, (width - _MARGIN) // len(game.positions)))
    rows = [[faint(label.ljust(_MARGIN))] for label, _ in _LEVELS]
    for ply, level in enumerate(_levels(review)):
        tint = Tint.MARKED if ply == plies else Tint.NONE
        for row, (_, role) in enumerate(_LEVELS):
            text = "━" * step if row == level else "·".center(step)
            rows[row].append(
                Span(text, role if row == level else Role.GRID, tint, game.moves[:ply])
            )
    return rows


def _levels(review: Review) -> list[int | None]:
    """The row of the chart for each position of the game."""
    scores = [(turn.position.turn, turn.before) for turn in review.turns]
    scores += [(turn.position.turn, turn.after) for turn in review.turns[-1:]]
    return [
        None if score is None else 1 - (score if player is Player.X else -score)
        for player, score in scores
    ]
