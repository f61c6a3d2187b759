"""The words and the line for a first wrong call. They say what was recorded, and guess no cause."""

from ttt_tui.checker.findings import Finding
from ttt_tui.checker.recursion.calls import Call, true_score
from ttt_tui.checker.recursion.causes import misdirected, strays
from ttt_tui.checker.recursion.results import is_number, pair_words, parts_of, result_words
from ttt_tui.checker.recursion.slips import missing_return, print_words, shared_rows
from ttt_tui.engine.judgement import right_moves


def explain(call: Call) -> Finding:
    if finding := missing_return(call) or shared_rows(call) or _wrong_call_made(call):
        return finding
    if not call.assessment or not call.is_wrong:
        return call.finding(call.changed_at, f"{call.name} left its board changed")
    if call.assessment.words:
        return call.finding(call.changed_at, f"{call.name} {call.assessment.words}")
    if call.is_a_helper:
        return call.finding(None, _should(call))
    return _at_the_end(call) if call.position.finished else _in_its_search(call)


def _should(call: Call) -> str:
    at = call.position
    if isinstance(call.right, tuple) and call.chooses:
        chose = "led to no move" if call.choice is None else f"chose {call.returned_words}"
        return f"{call.name} {chose}, where {call.right_words} is right"
    if at.finished:
        state = f"{at.winner} has won" if at.winner else "the game is a tie"
        return f"{call.words}, {'since' if call.right_words else 'although'} {state}"
    if call.right_words:
        return call.words
    winner = {1: "X", -1: "O"}.get(true_score(at) or 0, "neither side")
    state = "the game is not over" if call.is_a_helper else f"{winner} can force a win"
    return f"{call.words}, although {state}"


def _wrong_call_made(call: Call) -> Finding | None:
    astray = strays(call)
    if not (other := next(iter(astray or misdirected(call)), None)):
        return None
    if not astray:
        wanted, taken = ("highest", "lowest") if other.maximises else ("lowest", "highest")
        board = (
            f"where {other.position.turn} is to move and wants the {wanted} value. "
            f"Called in that way, {other.name} takes the {taken}"
        )
    else:
        board = f"that no move by {call.position.turn} leads to: {'/'.join(other.position.rows)}"
    words = f"{call.name} called {other.name} on a board {board}"
    return call.finding(call.line_that_led_to(other), words)


def _at_the_end(call: Call) -> Finding:
    """If it did not return what it learned of the end, the line is that where it learned it."""
    goes_on = "It went on to search" if any(s.position != call.position for s in call.steps) else ""
    if not goes_on and not any(call.assigned_at):
        return call.finding(None, _should(call))
    asked = (each for each in call.calls if each.is_a_helper and each.board == call.board)
    signals = [each for each in asked if each.has_signalled or is_number(each.result)][-1:]
    told = (f"{each.name} gave it {each.returned_words}" for each in signals)
    line = next((each.called_at for each in signals or call.calls), None)
    prints = print_words(call, line) or print_words(call, (line or 0) + 1)
    return call.finding(line, _should(call), *told, prints, goes_on)


def _in_its_search(call: Call) -> Finding:
    """It may have had another function search its own board, in place of trying the moves."""
    steps = call.successors
    right = right_moves()[call.position]
    best = [step for cell, step in steps.items() if cell in right]
    others = [c for c in call.sources if c.position == call.position and not c.is_a_helper]
    # What it got for all of the best moves, or for its own move, may have been only a bound.
    matter = [*best[: all(map(_is_a_bound, best))], steps.get(call.choice)] if steps else others
    if bounded := next((step for step in matter if step and _is_a_bound(step)), None):
        window = " and ".join(f"{name} = {result_words(at)}" for name, at in bounded.bounds.items())
        got = f"{bounded.returned_words} for a board worth {bounded.right_words}"
        called = f"It called {bounded.name} with {window}, and got {got}"
        return call.finding(call.line_that_led_to(bounded), _should(call), called)
    if not steps and others:
        return call.finding(None, _should(call), others[0].words)
    before = next(iter(call.lines[-2:]), None)
    if not steps:
        return call.finding(before, _should(call), "It searched none of its moves")
    boards = [at for each in call.sources for at in (each.position, each.board_returned)]
    if right.isdisjoint(map(call.move_to, boards)):
        never = f"It never searched {pair_words(min(right))}"
        return call.finding(before, _should(call), never)
    return _wrong_choice(call)


def _is_a_bound(call: Call) -> bool:
    """It is asked only of calls that are not wrong."""
    return call.right not in (call.returned, None)


def _wrong_choice(call: Call) -> Finding:
    """The line is where its result was assigned, or where it got the values, if that is later."""
    steps = call.successors
    is_a_move = isinstance(call.right, tuple)
    *others, last = (
        result_words(step.value) + (f" for {pair_words(cell or 0)}" if is_a_move else "")
        for cell, step in steps.items()
    )
    said = f"Its calls gave {', '.join(others)} and {last}" if others else f"Its call gave {last}"
    lines = dict(zip([None, *parts_of(call.result)], call.assigned_at, strict=False))
    line = (
        max(filter(None, lines.values()), default=0)
        if is_a_move
        else lines.get(call.definition.value_key)
    )
    called_at = call.line_that_led_to([*steps.values()][-1]) or 0
    if is_a_move or call.value is None or not line or line >= called_at:
        return call.finding(line and max(line, called_at), _should(call), said)
    # A starting value that no move could beat is at fault itself. Otherwise the comparison is.
    values = [step.value or 0 for step in steps.values()]
    is_beaten = max(values) > call.value if call.maximises else min(values) < call.value
    kept = f"It kept the {call.returned_words} from line {line}"
    return call.finding(called_at if is_beaten else line, _should(call), said, kept)
