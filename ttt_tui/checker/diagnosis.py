"""The usual mistakes in a `minimax`. One is named only if every answer fits it."""

from collections import Counter
from collections.abc import Callable, Mapping

from ttt_tui.checker.asking import Play
from ttt_tui.checker.calls import CallTree, pair_words
from ttt_tui.checker.recursion.causes import STOPS_EARLY
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.faults import Answer, Fault, FaultKind
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC

_FEWEST_SIGNS = 5
"""Fewer wrong answers than this could fit any mistake by chance."""

_CENTRE = 4

_Moves = Mapping[Position, Cell]


def diagnose(
    play: Play, name: Callable[[Cell], str] = pair_words, tree: CallTree | None = None
) -> str | None:
    """What all of an engine's answers have in common.

    `name` writes a cell as the engine's author does, and `tree` may show another cause.
    """
    if play.varied:
        better, worse = map(name, next(iter(play.varied.values())))
        both = f"both {better}, which is right, and {worse}, which is wrong"
        return f"Its answers vary: on one board it gave {both}."
    answers = play.answers
    bad = play.failed
    if len(bad) < _FEWEST_SIGNS:
        return None
    right = right_moves()
    moves = {at: answer for at, answer in answers.items() if not isinstance(answer, Fault)}
    kinds = {answer.kind for answer in answers.values() if isinstance(answer, Fault)}
    if kinds == {FaultKind.VALUE_AND_MOVE} and not any(at in moves for at in bad):
        return "It returns the value together with the move, where the move alone is wanted."
    if all(_transposed(answer) in right[at] for at, answer in answers.items()):
        return "It swaps row and column: every answer is right when read as (column, row)."
    erring = [side for side in Player if any(at.turn is side for at in bad)]
    sound = [side for side in Player if side not in erring and any(at.turn is side for at in moves)]
    alone = f"It plays well for {sound[0]} alone. " if sound else ""
    if kinds:  # A crash in a few positions may come for one side by chance.
        is_usual = 2 * len(bad) > sum(at.turn in erring for at in answers)
        return alone.strip() if sound and is_usual else None
    if (cell := _favourite(moves, bad)) is not None:
        place = f"the centre, {name(cell)}," if cell == _CENTRE else name(cell)
        return f"It takes {place} whenever that is free, and all its wrong moves are there."
    moves = {at: moves[at] for at in bad} | moves  # A wrong answer refutes a guess soonest.
    theirs = {at: cell for at, cell in moves.items() if at.turn in erring}
    if _picks_the_worst(theirs) or _plays_to_lose(theirs):
        whose = f"as {erring[0]}, " if sound else ""
        cause = "It minimises where it should maximise, or the reverse"
        return f"{alone}{cause}: {whose}it plays to lose."
    sights = () if tree and STOPS_EARLY not in tree.explanation else reversed(range(1, 9))
    if sight := next((plies for plies in sights if _sees(moves, plies)), None):
        plies = "1 ply" if sight == 1 else f"{sight} plies"
        claim = "It sees" if tree else "It plays as if it sees"
        return f"{claim} only {plies} ahead: every answer is right if a later end counts as a draw."
    return alone.strip() if sound and len(bad) >= 10 * _FEWEST_SIGNS else None


def _favourite(moves: _Moves, bad: list[Position]) -> Cell | None:
    """The cell that it takes whenever it can, if that explains every wrong move."""
    cell = moves[bad[0]]
    is_always_taken = all(played == cell for at, played in moves.items() if cell in at.moves)
    return cell if is_always_taken and all(moves[at] == cell for at in bad) else None


def _transposed(answer: Answer) -> Cell | None:
    pair = answer.pair if isinstance(answer, Fault) else divmod(answer, 3)
    return None if pair is None else 3 * pair[1] + pair[0]


def _scores(position: Position, sight: int = 9) -> dict[Cell, int]:
    """Each move's score, for someone who sees only so many plies ahead."""
    values = table_for(position.rules).look_up(position).moves.items()
    return {cell: (score or 0) if (plies or 0) <= sight else 0 for cell, (score, plies) in values}


def _picks_the_worst(moves: _Moves) -> bool:
    """The search is right, but the choice at the root is turned round."""
    return all((scores := _scores(at))[cell] == min(scores.values()) for at, cell in moves.items())


def _plays_to_lose(moves: _Moves) -> bool:
    """The choice is turned round at every level, which is best play at misère."""
    misere = CLASSIC._replace(misere=True)
    return all(
        cell in table_for(misere).look_up(at._replace(rules=misere)).optimal
        for at, cell in moves.items()
    )


def _sees(moves: _Moves, sight: int) -> bool:
    """Whether every answer is best at this depth, and the errors are those that it would bring.

    A depth limit blinds both players, to wins and to losses alike. Other bugs seldom do.
    """
    blind_spots = Counter[tuple[Player, int]]()
    errors = Counter[tuple[Player, int]]()
    for position, cell in moves.items():
        scores = _scores(position, sight)
        highest = max(scores.values())
        best = {move for move, score in scores.items() if score == highest}
        if cell not in best:
            return False
        if not best <= right_moves()[position]:
            kind = position.turn, max(_scores(position).values())
            blind_spots[kind] += 1
            errors[kind] += cell not in right_moves()[position]
    return all(errors[kind] >= count // 20 for kind, count in blind_spots.items())
