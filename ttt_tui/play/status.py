"""Where a game stands, in a line or a few."""

from collections.abc import Mapping

from ttt_tui.engine.analysis import Analysis
from ttt_tui.game.notation import move_number
from ttt_tui.game.position import Player, Position
from ttt_tui.play.findings import Findings
from ttt_tui.play.match import Match, Tally
from ttt_tui.play.review import Review, Turn
from ttt_tui.play.review_words import cost_words, judgement, summary
from ttt_tui.play.study import Study
from ttt_tui.text.spans import Line, Role, Span, player_role
from ttt_tui.text.words import counted, result_words

Names = Mapping[Player, str]

DRAW_OFFER = "= ends the game."


def versus(names: Names, tally: Tally) -> Line:
    """As in "You (X) 2 – 0 Easy (O)"."""
    x, o = (Span(f"{names[player]} ({player})", player_role(player)) for player in Player)
    return [x, Span(f" {tally.get(Player.X, 0)} – {tally.get(Player.O, 0)} "), o]


def match_status(match: Match, analysis: Analysis | None) -> Line:
    position, you, last_move = match.position, match.seats.lone_human, match.game.last_move
    if position.finished:
        return ending_status(position, you)
    played = ""
    if last_move is not None and not match.seats.is_human(position.turn.other):
        unproven = " (unproven)" if match.game.moves in match.unproven else ""
        played = f"{position.turn.other} played {position.rules.name(last_move)}{unproven}. "
    if match.engine_to_move:
        turn = f"{position.turn} is thinking."
    else:
        turn = "Your move." if you else f"{position.turn} to move."
    offer = Span(f" {DRAW_OFFER}" if position.dead else "", Role.ACCENT)
    return [
        Span(played),
        Span(turn, Role.STRONG),
        Span(f" {prospect(position, analysis, you)}"),
        offer,
    ]


def prospect(position: Position, analysis: Analysis | None, you: Player | None) -> str:
    """What best play would bring, as far as that may be told and is proven."""
    if position.dead:
        return "Nobody can win any more."
    score = analysis.value.score if analysis else None
    if not score:
        return "" if score is None else "Best play draws."
    winner = position.turn if score > 0 else position.turn.other
    return f"{'You' if winner is you else winner} can force a win."


def outcome(winner: Player | None, you: Player | None) -> Span:
    """The result in a word or two, for a player or else for someone who watches."""
    if winner is None:
        return Span("Draw", Role.STRONG)
    if you is None:
        return Span(f"{winner} wins", player_role(winner))
    return Span("You win", Role.WIN) if winner is you else Span("You lose", Role.LOSS)


def ending_status(position: Position, you: Player | None) -> Line:
    if position.winner and not you:
        return [Span(result_words(position), Role.STRONG)]
    result = outcome(position.winner, you)
    how = result_words(position) if position.winner else "Neither side has a line."
    return [result._replace(text=f"{result.text}. "), Span(how)]


def ending_lines(names: Names, tally: Tally, review: Review) -> list[Line]:
    """The move that decided the game, and the tally."""
    lines = [[Span(summary(review))]] if review.turns else []
    if sum(tally.values()):
        draws = f", {counted(tally[None], 'draw')}" if tally.get(None) else ""
        lines.append([*versus(names, tally), Span(draws, Role.FAINT)])
    return lines


def coach_lines(turn: Turn) -> list[Line]:
    """What the coach says of a mistake. It keeps the better move to itself."""
    name = turn.position.rules.name(turn.cell)
    cost = "throws away a win" if turn.before == 1 else "throws away the draw"
    return [
        [Span(f"Careful: {name} {cost}.", Role.LOSS)],
        [Span("u", Role.ACCENT), Span(" takes it back.")],
        [Span("enter", Role.ACCENT), Span(" plays on.")],
    ]


def hidden_lines(coached: bool) -> list[Line]:
    """What stands in place of the scores while they are hidden."""
    state = "The coach speaks only after a mistake." if coached else "Scores are hidden."
    coach = "sends the coach away." if coached else "calls a coach, who speaks after a mistake."
    keys = (("s", "shows the scores."), ("i", "gives a hint."), ("!", coach))
    return [[Span(state)], [], *([Span(f"{key} ", Role.ACCENT), Span(does)] for key, does in keys)]


def study_status(study: Study, findings: Findings, can_try_again: bool) -> Line:
    """What the move that led to the analysis board's position was worth."""
    game = study.game
    if not game.moves:
        outlook = prospect(game.position, findings.analysis(game.position), None)
        return [Span(f"{game.position.turn} to move. ", Role.STRONG), Span(outlook)]
    turn = findings.review(game).turns[-1]
    player, name = turn.position.turn, turn.position.rules.name(turn.cell)
    move = Span(f"{move_number(turn.ply)}. {player} {name}", player_role(player))
    if turn.mistake:
        better = turn.position.rules.name(turn.analysis.ranked[0])
        again = " Enter on it tries again." if can_try_again else ""
        return [move, Span(f" {cost_words(turn)}; {better} was better.", Role.LOSS), Span(again)]
    if game.position.finished:
        return [move, Span(f": {result_words(game.position)}")]
    if turn.before is None and turn.after is not None:
        return [move, Span(": Its score is proven, but not yet whether another move was better.")]
    return [move, Span(f": {judgement(turn)}")]


def study_note(study: Study, findings: Findings) -> Line:
    review = findings.review(study.tree.main)
    if not study.on_the_main_line:
        return [Span("a variation", Role.ACCENT)]
    if review.decisive and review.decisive.ply == study.ply:
        return [
            Span(
                "the deciding move" if review.game.position.finished else "the last mistake",
                Role.ACCENT,
            )
        ]
    if not review.complete:
        return [
            Span(f"{review.proven} of {counted(len(review.turns), 'position')} proven", Role.FAINT)
        ]
    return [
        Span(
            "the main line" if review.decisive or not review.turns else "nobody made a mistake",
            Role.FAINT,
        )
    ]
