"""Games as text: their players, their rules, and the one command that carries a whole game."""

from ttt_tui.game import Game, Player, Rules, make_rules
from ttt_tui.play.match import Seats
from ttt_tui.play.settings import NAMED_BOARDS
from ttt_tui.text.spans import Lines, paragraph, strong
from ttt_tui.text.words import rules_words

_BEST_PLAY = {0: "Best play draws.", 1: "Whoever begins can force a win."}


def board_lines(rules: Rules) -> Lines:
    """The rules, and for a named board its published result."""
    known = paragraph(_BEST_PLAY[NAMED_BOARDS[rules].score]) if rules in NAMED_BOARDS else []
    return [[strong(rules_words(rules))], *known]


def review_command(game: Game) -> str:
    """The command that reviews a game, or analyzes one without moves. No user's text is in it."""
    start = game.start
    rules = start.rules
    words = [f'ttt-tui review "{" ".join(rules.names(game.moves))}"']
    if not game.moves:
        words = [f'ttt-tui analyze "{start}"']
    elif start.x | start.o:
        words.append(f'--from "{start}"')
    else:
        if rules[:2] != (3, 3):
            words.append(f"--size {rules.width}x{rules.height}")
        if start.first is Player.O:
            words.append("--first o")
    if rules.k != make_rules(rules.width, rules.height).k:
        words.append(f"--k {rules.k}")
    if rules.misere:
        words.append("--misere")
    return " ".join(words)


def seat_names(seats: Seats) -> dict[Player, str]:
    person = "You" if seats.lone_human else "Player"
    return {player: person if seats.is_human(player) else seats.level.title() for player in Player}
