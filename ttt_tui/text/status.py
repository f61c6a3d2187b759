"""Where a game stands, in a line or a few."""

from collections.abc import Mapping

from ttt_tui.engine.analysis import Analysis
from ttt_tui.game.position import Player, Position
from ttt_tui.play.match import Match
from ttt_tui.play.review import Review
from ttt_tui.text.review import summary
from ttt_tui.text.spans import Line, Role, Span, player_role
from ttt_tui.text.words import result_words


def versus(names: Mapping[Player, str]) -> Line:
    x, o = (Span(f"{names[player]} ({player})", player_role(player)) for player in Player)
    return [x, Span(" vs ", Role.FAINT), o]


def match_status(match: Match, analysis: Analysis | None) -> Line:
    position, you = match.position, match.seats.lone_human
    if position.finished:
        return [Span(ending_words(position, you), Role.STRONG)]
    played = ""
    if match.game.last_move is not None and not match.seats.is_human(position.turn.other):
        unproven = " (unproven)" if len(match.game.moves) in match.unproven else ""
        played = (
            f"{position.turn.other} played {position.rules.name(match.game.last_move)}{unproven}. "
        )
    if match.engine_to_move:
        turn = f"{position.turn} is thinking."
    else:
        turn = "Your move." if you else f"{position.turn} to move."
    return [Span(played), Span(turn, Role.STRONG), Span(f" {prospect(position, analysis, you)}")]


def ending_words(position: Position, you: Player | None) -> str:
    cheer = "You win! " if you and position.winner is you else ""
    return cheer + result_words(position)


def prospect(position: Position, analysis: Analysis | None, you: Player | None) -> str:
    """What best play would bring, as far as that may be told and is proven."""
    if position.dead:
        return "Nobody can win any more."
    score = analysis.value.score if analysis else None
    if not score:
        return "" if score is None else "Best play draws."
    winner = position.turn if score > 0 else position.turn.other
    return f"{'You' if winner is you else winner} can force a win."


def ending_lines(
    names: Mapping[Player, str], tally: Mapping[Player | None, int], review: Review
) -> list[Line]:
    """The tally, by each side's name, and the move that decided the game."""
    counts = [(f"{names[p]} ({p})", tally[p], player_role(p)) for p in Player]
    lines = [[Span("Games so far", Role.FAINT)]] + [
        [Span(f"{count:>3}  ", Role.STRONG), Span(label, role)]
        for label, count, role in (*counts, ("Ties", tally[None], Role.PLAIN))
    ]
    if review.turns and (review.complete or review.decisive):
        lines += [[], [Span(summary(review))]]
    return lines
