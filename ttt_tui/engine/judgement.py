"""The one judge of an engine's moves, for `check`, `learn` and `ttt_tui.grade`."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from ttt_tui.engine.engine import table_for
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.game import CLASSIC, Cell, Moves, Player, Position


class Verdict(StrEnum):
    """The worst that can be said of an engine's moves."""

    PERFECT = "perfect"
    UNREACHED = "errs off its path"
    MISSES_WINS = "misses wins"
    FAULTY = "faulty"
    BEATABLE = "beatable"
    GIVEN_UP = "given up"
    DOES_NOT_RUN = "does not run"
    NOT_CHECKED = "not checked"


class Judgement(NamedTuple):
    """Its positions are in the order of asking, with the fewest empty cells first."""

    verdict: Verdict
    asked: int = 0
    wrong: Mapping[Position, Cell] = {}
    faults: Mapping[Position, Fault] = {}
    shortest_loss: Moves | None = None

    @property
    def loss_names(self) -> tuple[str, ...] | None:
        return CLASSIC.names(self.shortest_loss or ()) or None


@cache
def right_moves() -> dict[Position, set[Cell]]:
    """Every unfinished position, simplest first, with the moves that keep its score."""
    table = table_for(CLASSIC)
    analyses = map(table.look_up, reversed(list(table.positions())))
    return {analysis.position: set(analysis.optimal) for analysis in analyses if analysis.moves}


def positions_for(side: Player | None) -> list[Position]:
    """The positions to ask about: all, or those where one side is to move."""
    return [position for position in right_moves() if side in (None, position.turn)]


def judge(answers: Mapping[Position, Answer], side: Player | None = None) -> Judgement:
    """Compare an engine's answers with the table, as one side or as both."""
    right = right_moves()
    faults = {at: answer for at, answer in answers.items() if isinstance(answer, Fault)}
    moves = {at: answer for at, answer in answers.items() if not isinstance(answer, Fault)}
    wrong = {at: cell for at, cell in moves.items() if cell not in right[at]}
    sides = [side] if side else Player
    reached = {position: game for each in sides for position, game in _games(moves, each)}
    losses = [game for position, game in reached.items() if position.winner]

    if len(answers) < len(positions_for(side)):
        verdict = Verdict.GIVEN_UP
    elif losses:
        verdict = Verdict.BEATABLE
    elif reached.keys() & faults:
        verdict = Verdict.FAULTY
    elif reached.keys() & wrong:
        verdict = Verdict.MISSES_WINS
    else:
        verdict = Verdict.UNREACHED if wrong or faults else Verdict.PERFECT
    return Judgement(verdict, len(answers), wrong, faults, min(losses, key=len, default=None))


def _games(moves: Mapping[Position, Cell], side: Player) -> Iterator[tuple[Position, Moves]]:
    """Each position that the engine can meet at its turn, with a game that leads there."""
    games: dict[Position, Moves] = {Position(): ()}
    while games:
        yield from ((position, game) for position, game in games.items() if position.turn is side)
        games = {
            position.play(cell): (*game, cell)
            for position, game in games.items()
            for cell in position.moves
            if position.turn is not side or cell == moves.get(position)
        }
