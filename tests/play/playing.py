"""Plays through the model of a game in progress, as a front end would."""

from tests.command import PATIENCE
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level
from ttt_tui.engine.solver import final_analysis, never
from ttt_tui.game.notation import parse_cell
from ttt_tui.game.tree import GameTree
from ttt_tui.play.findings import Findings, investigate
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.settings import Settings
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options
from ttt_tui.store.journal import Journal
from ttt_tui.store.store import Store

ENGINE = Engine(1)
LOSING_MOVES = "a1 b1 a2"
"""X's moves in a game that Perfect wins. The last of them is the mistake."""


def begun(moves="", side="x", level="perfect", position=None, misere=False, **settings):
    game = read_game(position, moves, Options(misere=misere))
    match = Match(GameTree(game), Seats(Side(side), Level(level)), seed=1)
    return GameInProgress(match, Settings(**settings))


def answer(game):
    """Let the coach look at the last move, and then let the engine make one move."""
    if position := game.coach_waits_for:
        game.tell_the_coach(final_analysis(ENGINE, position))
    if game.engine_may_move:
        match = game.match
        game.play_for_the_engine(match.engines_choice(PATIENCE, ENGINE))
    return game


def play(game, names):
    """Make a person's moves, as in `"a1 b1"`, with the answer to each."""
    for name in names.split():
        game.play(parse_cell(name, game.match.position.rules))
        answer(game)
    return game


def play_perfectly(game):
    while not game.match.over:
        game.play(ENGINE.choose(game.match.position).cell)
        answer(game)
    return game


def moves_of(game):
    return " ".join(map(game.match.position.rules.name, game.match.game.moves))


def findings_of(game):
    """All that the engine can tell about a `Game`."""
    found = investigate(game, len(game.moves), Findings(), lambda: 0, ENGINE, never)
    return Findings().including(found)


def restarted(game, home):
    """The game as the next run of the program finds it."""
    store = Store(home)
    journal = Journal(store)
    if game.match.interrupted:
        journal.note(game.match.interrupted)
    journal.note(game.match)
    journal.note_settings(game.settings)
    assert store.close(PATIENCE)
    store = Store(home)
    recalled = store.recall(resume=True).result(PATIENCE)
    assert store.close(PATIENCE)
    return answer(GameInProgress(recalled.latest, recalled.settings))
