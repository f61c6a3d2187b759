"""Patterns in an engine's wrong moves. One is named only if every answer fits it."""

from collections.abc import Callable, Mapping

from ttt_tui.checker.asking import Play
from ttt_tui.checker.recursion.results import pair_words
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC

_FEWEST_SIGNS = 5
"""Fewer wrong answers than this could fit any mistake by chance."""

_CENTRE = 4

_Moves = Mapping[Position, Cell]


def diagnose(play: Play, name: Callable[[Cell], str] = pair_words) -> str | None:
    """What all of an engine's answers have in common. `name` writes a cell as its author does."""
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
    if all(_transposed(answer) in right[at] for at, answer in answers.items()):
        return "Every answer is right when it is read as (column, row)."
    erring = [side for side in Player if any(at.turn is side for at in bad)]
    sound = [side for side in Player if side not in erring and any(at.turn is side for at in moves)]
    alone = (
        f"It is always right for {sound[0]}, and errs only for {sound[0].other}. " if sound else ""
    )
    if play.judgement.faults:  # A crash in a few positions may come for one side by chance.
        is_usual = 2 * len(bad) > sum(at.turn in erring for at in answers)
        return alone.strip() if sound and is_usual else None
    if (cell := _favourite(moves, bad)) is not None:
        place = f"the centre, {name(cell)}," if cell == _CENTRE else name(cell)
        return f"It takes {place} whenever that is free, and all its wrong moves are there."
    theirs = {at: cell for at, cell in moves.items() if at.turn in erring}
    whose = f"As {erring[0]}, it" if sound else "It"
    if _picks_the_worst(theirs):
        return f"{alone}{whose} always picks a move with the worst score."
    if _plays_to_lose(theirs):
        return f"{alone}{whose} always picks the move that is best if a line loses, as in misère."
    return alone.strip() if sound and len(bad) >= 10 * _FEWEST_SIGNS else None


def _favourite(moves: _Moves, bad: list[Position]) -> Cell | None:
    """The cell that it takes whenever it can, if that explains every wrong move."""
    cell = moves[bad[0]]
    is_always_taken = all(played == cell for at, played in moves.items() if cell in at.moves)
    return cell if is_always_taken and all(moves[at] == cell for at in bad) else None


def _transposed(answer: Answer) -> Cell | None:
    pair = answer.pair if isinstance(answer, Fault) else divmod(answer, 3)
    return None if pair is None else 3 * pair[1] + pair[0]


def _picks_the_worst(moves: _Moves) -> bool:
    def is_the_worst(position: Position, cell: Cell) -> bool:
        values = table_for(CLASSIC).look_up(position).moves
        return values[cell].score == min(value.score or 0 for value in values.values())

    return all(map(is_the_worst, moves, moves.values()))


def _plays_to_lose(moves: _Moves) -> bool:
    misere = CLASSIC._replace(misere=True)
    return all(
        cell in table_for(misere).look_up(at._replace(rules=misere)).optimal
        for at, cell in moves.items()
    )
