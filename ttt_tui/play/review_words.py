"""A review, for people and for scripts."""

from ttt_tui.play.review import Review, Turn
from ttt_tui.text.board import scored_board
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Lines, Span, bad, faint, player_role, score_role, strong
from ttt_tui.text.words import (
    JsonObject,
    cells_words,
    result_words,
    rules_words,
    score_sign,
    value_words,
)

# The marks of the move log.
MISTAKE = "?"
SLOWER = "*"
UNPROVEN = "~"

_WIDTH = 79
_INDENT = 23
"""The column of the report at which the reasons begin."""
_RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}


def turn_mark(turn: Turn) -> Span:
    if turn.mistake:
        return bad(MISTAKE)
    return faint(SLOWER) if turn.faster else Span(" ")


def cost_words(turn: Turn) -> str:
    """What a mistake did, as in "turns a draw into a loss"."""
    if turn.before is None or turn.after is None:
        return "lowers the score"
    return f"turns {_RESULTS[turn.before]} into {_RESULTS[turn.after]}"


def judgement(turn: Turn) -> str:
    """One sentence on a move, as against its alternatives."""
    rules = turn.position.rules
    if turn.mistake:
        best_first = [cell for cell in turn.analysis.ranked if cell in turn.better]
        better = f"Better was {cells_words(rules, best_first, 'or')}."
        return f"A mistake: it {cost_words(turn)}. {better}"
    if turn.faster:
        fastest = value_words(turn.analysis.value)
        return f"A slower win: {cells_words(rules, turn.faster, 'or')} {fastest}."
    if turn.before is None or turn.after is None:
        return "Whether it is a mistake is not yet proven."
    return {1: "It keeps the win.", 0: "It keeps the draw."}.get(
        turn.after, "No mistake: the game was already lost."
    )


def summary(review: Review, by_ply: bool = False) -> str:
    """With `by_ply` it also says where in the report the move stands."""
    if turn := review.decisive:
        move = f"{turn.position.turn}'s {turn.position.rules.name(turn.cell)}"
        deed = "decided the game" if review.game.position.finished else "is the last mistake"
        return f"{move}, at ply {turn.ply}, {deed}." if by_ply else f"{move} {deed}."
    if not review.complete:
        return f"Not yet decided: {review_progress(review)}." if by_ply else "Looking for mistakes…"
    return "Nobody made a mistake."


def review_progress(review: Review) -> str:
    return f"{review.proven} of {len(review.turns)} plies proven"


def review_json(review: Review, reasons: list[str]) -> JsonObject:
    rules = review.game.start.rules
    decisive = review.decisive
    return {
        "decisive": decisive.ply if decisive else None,
        "moves": [
            {
                "ply": turn.ply,
                "player": str(turn.position.turn),
                "cell": rules.name(turn.cell),
                "before": turn.before,
                "after": turn.after,
                "better": rules.names(turn.better) if _better_is_known(turn) else None,
                "reason": reason,
            }
            for turn, reason in zip(review.turns, reasons, strict=True)
        ],
        "complete": review.complete,
    }


def review_report(review: Review, reasons: list[str]) -> Lines:
    end = review.game.position
    lines = [[Span(rules_words(end.rules))], [], [faint("Ply  Move    Score")]]
    for turn, reason in zip(review.turns, reasons, strict=True):
        player = turn.position.turn
        row = [
            Span(f"{turn.ply:>3}  "),
            Span(f"{player} {end.rules.name(turn.cell)} ", player_role(player)),
            turn_mark(turn),
            Span(f"  {score_sign(turn.before):>2} → "),
            Span(f"{score_sign(turn.after):>2}", score_role(turn.after)),
            Span(f"   {reason}"),
        ]
        lines += wrap(row, _WIDTH, _INDENT)
        if turn.mistake or turn.faster:
            lines += wrap([Span(" " * _INDENT + judgement(turn))], _WIDTH, _INDENT)
    ending = result_words(end) if end.finished else f"Unfinished, with {end.turn} to move."
    lines += [[], [strong(f"{ending} {summary(review, by_ply=True)}")]]
    if decisive := review.decisive:
        lines += [
            [],
            [Span(f"{decisive.position.turn} had this choice:")],
            *scored_board(decisive.analysis),
        ]
    return lines


def _better_is_known(turn: Turn) -> bool:
    return turn.after == 1 or turn.analysis.scored == len(turn.analysis.moves)
