"""Patterns in an engine's wrong moves. One is named only if every answer fits it."""

from collections.abc import Callable

from ttt_tui.checker.asking import Play
from ttt_tui.checker.recursion.results import pair_words
from ttt_tui.engine.engine import solved
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game import CLASSIC, Cell, Position

_FEWEST_SIGNS = 5
"""Fewer wrong answers than this could fit any mistake by chance."""
_FEWEST_FOR_ONE_SIDE = 50
_CENTRE = 4
_MISERE = CLASSIC._replace(misere=True)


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
    if all(_transposed(answer) in right_moves()[at] for at, answer in answers.items()):
        return "Every answer is right when it is read as (column, row)."
    cell = answers[bad[0]]
    is_always_taken = all(answer == cell for at, answer in answers.items() if cell in at.moves)
    if not isinstance(cell, Fault) and is_always_taken and all(answers[at] == cell for at in bad):
        place = f"the centre, {name(cell)}," if cell == _CENTRE else name(cell)
        return f"It takes {place} whenever that is free, and all its wrong moves are there."
    if all(answer in _worst_moves(at) for at, answer in answers.items()):
        return "It always picks a move with the worst score."
    if all(answer in solved(at._replace(rules=_MISERE)).optimal for at, answer in answers.items()):
        return "It always picks the move that is best if a line loses, as in misère."
    side = bad[0].turn
    # The positions of one ply are all for one side, so errors at a single ply say nothing.
    is_enough = len(bad) >= _FEWEST_FOR_ONE_SIDE and len({at.empty.bit_count() for at in bad}) > 1
    if is_enough and {at.turn for at in bad} < {at.turn for at in answers}:
        return f"It is always right for {side.other}, and errs only for {side}."
    return None


def _transposed(answer: Answer) -> Cell | None:
    pair = answer.pair if isinstance(answer, Fault) else divmod(answer, 3)
    return None if pair is None else 3 * pair[1] + pair[0]


def _worst_moves(position: Position) -> list[Cell]:
    analysis = solved(position)
    worst = analysis.moves[analysis.ranked[-1]].score
    return [cell for cell, value in analysis.moves.items() if value.score == worst]
