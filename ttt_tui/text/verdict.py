"""Who won a board, in the words that `judge` prints."""

from ttt_tui.game import Player, Position, cells_of
from ttt_tui.text.words import JsonObject


def verdict(position: Position) -> str:
    if winner := position.winner:
        return f"Player {winner}"
    return "In progress" if position.empty else "Tie"


def verdict_json(position: Position, warning: str | None) -> JsonObject:
    lines = position.lines_of(Player.X) or position.lines_of(Player.O)
    return {
        # A board that no game can reach has nobody to move.
        "position": "/".join(position.rows) if warning else str(position),
        "verdict": verdict(position),
        "lines": [position.rules.names(cells_of(line)) for line in lines],
        "warning": warning,
    }
