"""The words and the line for a first wrong call. They say what was recorded, and guess no cause."""

from ttt_tui.checker.findings import Finding
from ttt_tui.checker.recursion.calls import Call, true_score
from ttt_tui.checker.recursion.comparison import Comparison
from ttt_tui.checker.recursion.helpers import state_words
from ttt_tui.checker.recursion.results import is_number, pair_words, parts_of, result_words
from ttt_tui.checker.recursion.slips import missing_return, print_words, shared_rows
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.cells import Cell


def explain(call: Call, comparison: Comparison) -> Finding:
    if slip := missing_return(call) or shared_rows(call):
        return slip
    if call.assessment and call.assessment.words:
        return call.finding(call.changed_at, f"{call.name} {call.assessment.words}")
    if finding := _wrong_call_made(call, comparison):
        return finding
    if not call.is_wrong:
        return call.finding(call.changed_at, f"{call.name} left its board changed")
    line, seen = _what_was_seen(call, comparison)
    return call.finding(line, _should(call, comparison), *seen)


def _should(call: Call, comparison: Comparison) -> str:
    at = call.position
    if isinstance(call.right, tuple) and call.definition.move_keys is None:
        is_a_move = comparison.choices[call] is not None
        chose = f"chose {call.returned_words}" if is_a_move else "led to no move"
        return f"{call.name} {chose}, where {call.right_words} is right"
    if at.finished:
        return f"{call.words}: {state_words(at)}"
    if call.right is None:
        return f"{call.words}, although {'X' if true_score(at) == 1 else 'O'} can force a win"
    return call.words


def _wrong_call_made(call: Call, comparison: Comparison) -> Finding | None:
    strays = comparison.strays(call)
    if not (other := next(iter(strays or comparison.misdirected(call)), None)):
        return None
    if not strays:
        wanted, taken = ("highest", "lowest") if other.maximises else ("lowest", "highest")
        board = (
            f"where {other.position.turn} is to move and wants the {wanted} value. "
            f"Called in that way, {other.name} takes the {taken}"
        )
    elif other.position == call.position:
        board = f"that is its own, with no move made. It did so {len(strays)} times"
    else:
        board = f"that no move by {call.position.turn} leads to: {'/'.join(other.position.rows)}"
    words = f"{call.name} called {other.name} on a board {board}"
    return call.finding(call.line_that_led_to(other), words)


_Seen = tuple[int | None, list[str]]
"""The line to look at, and then some sentences."""


def _what_was_seen(call: Call, comparison: Comparison) -> _Seen:
    if call.position.finished:
        return _at_the_end(call, comparison)
    if not (steps := call.successors):
        return _without_a_move(call, comparison)
    right = right_moves()[call.position]
    sources = list(comparison.sources(call))
    boards = [at for each in sources for at in (each.position, each.board_returned)]
    if right.isdisjoint(map(call.move_to, boards)):
        return call.line_before, [f"It never searched {pair_words(min(right))}"]
    chosen = comparison.choices.get(call)
    best = [step for cell, step in steps.items() if cell in right]
    # What it got for all of the best moves, or for its own move, may have been only a bound.
    matter = [*best[: all(map(_is_a_bound, best))], steps.get(chosen)]
    if bounded := next((step for step in matter if step and _is_a_bound(step)), None):
        return call.line_that_led_to(bounded), [_bound_words(bounded)]
    if isinstance(call.right, tuple):
        return _wrong_move(call, {c: s for c, s in steps.items() if c == chosen or s in best[:1]})
    return _wrong_value(call, list(steps.values()))


def _at_the_end(call: Call, comparison: Comparison) -> _Seen:
    """If it did not return what it learned of the end, the line is that where it learned it."""
    asked = (each for each in call.calls if each.is_a_helper and each.board == call.board)
    signals = [c for c in asked if comparison.helpers.has_signalled(c) or is_number(c.result)]
    goes_on = any(step.position != call.position for step in call.steps)
    if not goes_on and not any(call.assigned_at):
        return None, []
    told = [f"{each.name} gave it {result_words(each.result)}" for each in signals[-1:]]
    line = next((each.called_at for each in [*signals[::-1], *call.calls]), None)
    prints = print_words(call, line) or print_words(call, (line or 0) + 1)
    return line, [*told, prints, "It went on to search" if goes_on else ""]


def _without_a_move(call: Call, comparison: Comparison) -> _Seen:
    """It tried no move itself, but it may have had another function search its board."""
    for other in comparison.sources(call):
        if not other.is_a_helper and other.position == call.position and other.assessment:
            if _is_a_bound(other):
                return call.line_that_led_to(other), [_bound_words(other)]
            return call.last_line, [f"{other.name} gave it {other.returned_words}"]
    return call.line_before, ["It searched none of its moves"]


def _is_a_bound(call: Call) -> bool:
    """It is asked only of calls that are not wrong."""
    return call.right not in (call.returned, None)


def _bound_words(call: Call) -> str:
    window = " and ".join(f"{name} = {result_words(at)}" for name, at in call.bounds.items())
    got = f"{call.returned_words} for a board worth {call.right_words}"
    return f"It called {call.name} with {window}, and got {got}"


def _wrong_value(call: Call, steps: list[Call]) -> _Seen:
    values = [step.value or 0 for step in steps]
    *others, last = map(result_words, values)
    said = f"Its calls gave {', '.join(others)} and {last}" if others else f"Its call gave {last}"
    lines = dict(zip([None, *parts_of(call.result)], call.assigned_at, strict=False))
    assigned_at = lines.get(call.definition.value_key)
    called_at = call.line_that_led_to(steps[-1])
    if call.value is None or not assigned_at or assigned_at >= (called_at or 0):
        return assigned_at, [said]
    # A starting value that no move could beat is at fault itself. Otherwise the comparison is.
    is_beaten = max(values) > call.value if call.maximises else min(values) < call.value
    kept = f"It kept the {call.returned_words} from line {assigned_at}"
    return called_at if is_beaten else assigned_at, [said, kept]


def _wrong_move(call: Call, steps: dict[Cell | None, Call]) -> _Seen:
    """The steps are the searches of its own move and of a right one."""
    line = max(filter(None, call.assigned_at), default=0)
    if not steps:
        return line, []
    values = (
        f"{result_words(step.value)} for {pair_words(cell or 0)}" for cell, step in steps.items()
    )
    called_at = call.line_that_led_to(next(iter(steps.values()))) or 0
    return line and max(line, called_at), [f"Its search gave {' and '.join(values)}"]
