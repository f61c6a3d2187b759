"""The words and the line for a first wrong call. They say what was recorded, and guess no cause."""

from collections.abc import Sequence
from itertools import filterfalse

from ttt_tui.checker.calls import pair_words, result_words
from ttt_tui.checker.findings import Finding
from ttt_tui.checker.recursion.comparison import Comparison
from ttt_tui.checker.recursion.conventions import keys_of
from ttt_tui.checker.recursion.helpers import state_words
from ttt_tui.checker.recursion.records import (
    Assessment,
    RecordedCall,
    is_number,
    move_between,
    true_score,
)
from ttt_tui.checker.recursion.slips import missing_return, print_words, shared_rows
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.cells import Cell


def explain(call: RecordedCall, comparison: Comparison) -> Finding:
    assessment = comparison.assessment(call) or Assessment(call.result, None, is_wrong=False)
    should = _should(call, comparison, assessment)
    if slip := missing_return(call) or shared_rows(call):
        return slip
    if assessment.words:
        return call.finding(call.changed_at, f"{call.name} {assessment.words}")
    if call.position.finished:
        return _at_the_end(call, comparison, should)
    if finding := _wrong_call_made(call, comparison):
        return finding
    if not assessment.is_wrong:
        return call.finding(call.changed_at, f"{call.name} left its board changed")
    if not comparison.conventions.successors(call):
        return _without_a_move(call, comparison, should)
    if (untried := _untried_best_move(call, comparison)) is not None:
        return call.finding(call.line_before, should, f"It never searched {pair_words(untried)}")
    if isinstance(assessment.right, tuple):
        return _wrong_move(call, comparison, should)
    return _wrong_value(call, comparison, should)


def _should(call: RecordedCall, comparison: Comparison, assessment: Assessment) -> str:
    returned, right = map(result_words, assessment[:2])
    state = state_words(call.position)
    if isinstance(assessment.right, tuple) and call.function not in comparison.choices.readers:
        chose = "led to no move" if comparison.choices.moves[call] is None else f"chose {returned}"
        return f"{call.name} {chose}, where {right} is right"
    if assessment.right is not None:
        reason = f": {state}" if call.position.finished else ""
        return f"{call.name} gave {returned}, but should give {right}{reason}"
    if not call.position.finished:
        state = f"{'X' if true_score(call.position) == 1 else 'O'} can force a win"
    return f"{call.name} gave {returned}, although {state}"


def _at_the_end(call: RecordedCall, comparison: Comparison, should: str) -> Finding:
    """If it did not return what it learned of the end, the line is that where it learned it."""
    asked = (
        each for each in filter(comparison.is_a_helper, call.calls) if each.board == call.board
    )
    signals = [c for c in asked if comparison.helpers.has_signalled(c) or is_number(c.result)]
    steps = [step for step in comparison.conventions.steps(call) if step.position != call.position]
    if not steps and not any(call.assigned_at):
        return call.finding(call.last_line, should)
    told = [f"{each.name} gave it {result_words(each.result)}" for each in signals[-1:]]
    line = next((each.called_at for each in [*signals[::-1], *call.calls]), None)
    prints = print_words(call, line) or print_words(call, (line or 0) + 1)
    return call.finding(line, should, *told, prints, "It went on to search" if steps else "")


def _wrong_call_made(call: RecordedCall, comparison: Comparison) -> Finding | None:
    strays = comparison.strays(call)
    misdirected = comparison.misdirected(call)
    if not strays and not misdirected:
        return None
    other = [*strays, *misdirected][0]
    if not strays:
        wanted, taken = ("highest", "lowest")[
            :: 1 if comparison.conventions.maximises(other) else -1
        ]
        words = (
            f"where {other.position.turn} is to move and wants the {wanted} value. "
            f"Called in that way, {other.name} takes the {taken}"
        )
    elif other.position == call.position:
        words = f"that is its own, with no move made. It did so {len(strays)} times"
    else:
        words = f"that no move by {call.position.turn} leads to: {'/'.join(other.position.rows)}"
    return call.finding(
        call.line_that_led_to(other), f"{call.name} called {other.name} on a board {words}"
    )


def _without_a_move(call: RecordedCall, comparison: Comparison, should: str) -> Finding:
    """It tried no move itself, but it may have had another function search its board."""
    for other in filterfalse(comparison.is_a_helper, comparison.sources(call)):
        if other.position == call.position and (assessment := comparison.assessment(other)):
            if bounded := _bound_words(other, comparison):
                return call.finding(call.line_that_led_to(other), should, bounded)
            given = f"{other.name} gave it {result_words(assessment.returned)}"
            return call.finding(call.last_line, should, given)
    return call.finding(call.line_before, should, "It searched none of its moves")


def _bound_words(call: RecordedCall, comparison: Comparison) -> str:
    """The words for a call whose result is only a bound, and for no other."""
    assessment = comparison.assessment(call)
    if not assessment or assessment.right in (assessment.returned, None):
        return ""
    bounds = zip(
        comparison.conventions.windows.get(call.function, ()),
        comparison.conventions.bounds(call),
        strict=True,
    )
    window = " and ".join(f"{name} = {result_words(bound)}" for name, bound in bounds)
    returned, right = map(result_words, assessment[:2])
    return f"It called {call.name} with {window}, and got {returned} for a board worth {right}"


def _wrong_value(call: RecordedCall, comparison: Comparison, should: str) -> Finding:
    conventions = comparison.conventions
    steps = conventions.successors(call)
    if finding := _cut_short(call, comparison, should):
        return finding
    values = [conventions.value(step) or 0 for step in steps]
    value = conventions.value(call)
    said = f"Its call{'s' if values[1:] else ''} gave {_listed(values)}"
    keys = [None, *keys_of(call.result)]
    assigned_at = dict(zip(keys, call.assigned_at, strict=False)).get(
        conventions.keys[call.function]
    )
    called_at = call.line_that_led_to(steps[-1])
    if value is None or not assigned_at or assigned_at >= (called_at or 0):
        return call.finding(assigned_at, should, said)
    # A starting value that no move could beat is at fault itself. Otherwise the comparison is.
    is_beaten = (max(values) > value) if conventions.maximises(call) else (min(values) < value)
    kept = f"It kept the {result_words(value)} from line {assigned_at}"
    return call.finding(called_at if is_beaten else assigned_at, should, said, kept)


def _wrong_move(call: RecordedCall, comparison: Comparison, should: str) -> Finding:
    if finding := _cut_short(call, comparison, should):
        return finding
    conventions = comparison.conventions
    steps = {move_between(call.position, s.position): s for s in conventions.successors(call)}
    chosen = comparison.choices.moves[call]
    better = [cell for cell in steps if cell in right_moves()[call.position]]
    cells = [cell for cell in steps if cell is not None and cell in (chosen, *better[:1])]
    values = (f"{result_words(conventions.value(steps[c]))} for {pair_words(c)}" for c in cells)
    line = max(filter(None, call.assigned_at), default=0)
    called_at = call.line_that_led_to(steps[cells[0]]) if cells else None
    said = f"Its search gave {' and '.join(values)}" if cells else ""
    has_kept_a_start = 0 < line < (called_at or 0)
    return call.finding(called_at if has_kept_a_start else line, should, said)


def _cut_short(call: RecordedCall, comparison: Comparison, should: str) -> Finding | None:
    """The finding, if what it got for a best move or for its own move was only a bound."""
    matter = {*right_moves()[call.position], comparison.choices.moves.get(call)}
    steps = comparison.conventions.successors(call)
    steps = [step for step in steps if move_between(call.position, step.position) in matter]
    best = [
        s for s in steps if move_between(call.position, s.position) in right_moves()[call.position]
    ]
    bounded = [step for step in steps if _bound_words(step, comparison)]
    if not bounded or (any(step not in bounded for step in best) and bounded[0] in best):
        return None
    return call.finding(
        call.line_that_led_to(bounded[0]), should, _bound_words(bounded[0], comparison)
    )


def _untried_best_move(call: RecordedCall, comparison: Comparison) -> Cell | None:
    """A right move, if it looked at none of them."""
    boards = (
        at for each in comparison.sources(call) for at in (each.position, each.board_returned)
    )
    tried = {move_between(call.position, at) for at in boards if at}
    right = right_moves()[call.position]
    return None if right & tried else min(right)


def _listed(values: Sequence[float]) -> str:
    *others, last = map(result_words, values)
    return f"{', '.join(others)} and {last}" if others else last
