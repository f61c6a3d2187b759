"""Where a game stands, in a line or a few."""

from collections.abc import Mapping

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.opponents import Level
from ttt_tui.game import CLASSIC, Player, Position
from ttt_tui.play.findings import Findings
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.ladder import CHALLENGES, LADDER
from ttt_tui.play.match import Match, Tally
from ttt_tui.play.review import Review, Turn
from ttt_tui.play.review_words import summary
from ttt_tui.text.spans import (
    Line,
    Lines,
    Role,
    Span,
    accent,
    bad,
    faint,
    good,
    paragraph,
    player_role,
    strong,
)
from ttt_tui.text.words import counted, result_words

DRAW_OFFER = "= ends the game."


def versus(names: Mapping[Player, str], tally: Tally | None) -> Line:
    """As in "You (X) 2 – 0 Easy (O), 1 draw". A game that counts for nothing has no tally."""
    x, o = (Span(f"{names[player]} ({player})", player_role(player)) for player in Player)
    if tally is None:
        return [x, Span(" vs "), o]
    wins = Span(f" {tally.get(Player.X, 0)} – {tally.get(Player.O, 0)} ")
    draws = f", {counted(tally[None], 'draw')}" if tally.get(None) else ""
    return [x, wins, o, Span(draws)]


def kind_of_game(match: Match) -> Span:
    """What sets a game apart from an ordinary one, if anything does."""
    if match.practice:
        return accent("Practice")
    if challenge := CHALLENGES.get(match.challenge):
        if match.assisted and not match.over:
            return faint("Challenge, not counted")
        return accent(f"Challenge {challenge.number} of {len(LADDER)}")
    return Span("")


def game_status(game: GameInProgress, findings: Findings) -> Line:
    match = game.match
    position = match.position
    you = match.seats.lone_human
    if game.call:
        return [strong("The coach has stopped the game.")]
    if match.over:
        return ending_status(position, you)
    if hint := game.hint(findings):
        return [accent(hint.words)]
    tells_the_prospect = game.shows_scores and not game.shows_the_welcome
    analysis = findings.analysis(position) if tells_the_prospect else None
    return [
        Span(_engines_last_move(match)),
        strong(_whose_move(game)),
        Span(f" {prospect(position, analysis, you)}"),
        Span(f" {DRAW_OFFER}" if position.dead else "", Role.ACCENT, target="="),
    ]


def _engines_last_move(match: Match) -> str:
    player = match.position.turn.other
    if match.game.last_move is None or match.seats.is_human(player):
        return ""
    unproven = " (unproven)" if match.game.moves in match.unproven else ""
    return f"{player} played {match.position.rules.name(match.game.last_move)}{unproven}. "


def _whose_move(game: GameInProgress) -> str:
    turn = game.match.position.turn
    if game.paused:
        return f"Paused, with {turn} to move."
    if game.match.position.finished:
        return "The coach is looking."
    if game.match.engine_to_move:
        return f"{turn} is thinking."
    return "Your move." if game.match.seats.lone_human else f"{turn} to move."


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
        return strong("Draw")
    if you is None:
        return Span(f"{winner} wins", player_role(winner))
    return good("You win") if winner is you else bad("You lose")


def ending_status(position: Position, you: Player | None) -> Line:
    if position.winner and not you:
        return [strong(result_words(position))]
    result = outcome(position.winner, you)
    how = result_words(position) if position.winner else "Neither side has a line."
    return [result._replace(text=f"{result.text}. "), Span(how)]


def ending_lines(review: Review) -> Lines:
    """The move that decided the game."""
    return paragraph(summary(review)) if review.turns else []


def welcome_lines(match: Match) -> Lines:
    """What a first run says. On other boards and from other starts, Perfect can be beaten."""
    start = match.game.start
    is_perfect = match.seats.lone_human and match.seats.level is Level.PERFECT
    cannot_lose = is_perfect and start.rules == CLASSIC and start == start.cleared
    opponent = ", and this opponent can't be beaten" if cannot_lose else ""
    numbers = [
        Span("With best play, a move marked "),
        good("+1 wins"),
        Span(", 0 draws and "),
        bad("−1 loses"),
        Span(f"{opponent}."),
    ]
    keys = {
        "n": "Other levels and boards",
        "p": "Puzzles, and a ladder",
        "t": "Learn minimax",
    }
    return [numbers, [], *key_lines(keys)]


def call_words(turn: Turn) -> str:
    """What the coach says of a move. It keeps the better move to itself."""
    name = turn.position.rules.name(turn.cell)
    if turn.position.play(turn.cell).finished:
        return f"Careful: {name} completes your own line."
    return f"Careful: {name} throws away {'a win' if turn.before == 1 else 'the draw'}."


def call_lines(turn: Turn) -> Lines:
    keys = {"u": "Take back", "enter": "Play on"}
    return [[bad(call_words(turn))], [], *key_lines(keys)]


def hidden_lines(coached: bool) -> Lines:
    """What stands in place of the scores while they are hidden."""
    state = "The coach speaks only after a mistake." if coached else "Scores are hidden."
    coach = "Send the coach away" if coached else "Call a coach"
    keys = {"s": "Show the scores", "i": "Get a hint", "!": coach}
    return [[Span(state)], [], *key_lines(keys)]


def key_lines(keys: Mapping[str, str]) -> Lines:
    width = max(map(len, keys))
    return [
        [Span(f"{key:<{width}}  ", Role.ACCENT, target=key), Span(does, target=key)]
        for key, does in keys.items()
    ]
