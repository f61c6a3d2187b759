"""The slips that need no knowledge of the search: they show in any function's recording."""

import re

from ttt_tui.checker.findings import Finding, function_words, sentences
from ttt_tui.checker.recursion.calls import Call
from ttt_tui.checker.sources import bare_values, line_of
from ttt_tui.engine.faults import Fault


def missing_return(call: Call) -> Finding | None:
    """If it gave `None`, the function that ended without a `return`, and so made that `None`."""
    if call.result is not None or not call.has_returned:
        return None
    if not call.lacks_a_return:
        passed_on = [each for each in call.calls if each.called_at == call.last_line]
        return missing_return(passed_on[-1]) if passed_on else None
    ended = f"{call.name} ended at line {call.last_line} without a return, so it gave None"
    return call.finding(None, ended, print_words(call, call.last_line))


def dropped_value(call: Call, right: str) -> Finding | None:
    """A line that it ran, which has a value and nothing more, or which printed the right one."""
    bare = bare_values(call.definition.file)
    for line in reversed(call.lines):
        if line in bare:
            return call.finding(
                line, f"Line {line} has a value that is neither returned nor assigned"
            )
        if right in call.printed.splitlines() and (prints := print_words(call, line)):
            return call.finding(line, prints)
    return None


def shared_rows(call: Call) -> Finding | None:
    """The deepest call, from this one down, that changed its board by way of a copy."""
    changers = [each for each in call.walk() if each.shares_rows and each.board_after != each.board]
    if not changers:
        return None
    first = next(each for each in changers if not any(c in changers for c in each.calls))
    changed = f"Line {first.changed_at} changed the board that {first.name} was given"
    return first.finding(
        first.changed_at, changed, "Its copy has the very same rows, and not copies of them"
    )


def crashed_call(call: Call) -> Call:
    return crashed_call(call.calls[-1]) if call.calls and not call.calls[-1].has_returned else call


def slip_behind(root: Call, crash: Fault) -> Finding | None:
    is_about_none = "NoneType" in crash.message or crash.message == "KeyError: None"
    givers = [each for call in crashed_call(root).stack() for each in reversed(call.calls)]
    slips = filter(None, map(missing_return, givers if is_about_none else ()))
    slip = next(slips, None) or shared_rows(root)
    return slip and followed_by(slip, crash)


def followed_by(finding: Finding, crash: Fault) -> Finding:
    then = (
        f"Then, at line {crash.line}, {function_words(crash.function)} crashed with {crash.message}"
    )
    return finding._replace(words=sentences(finding.words, then))


def print_words(call: Call, line: int | None) -> str:
    prints = call.printed and re.search(r"\bprint\(", line_of(call.definition.file, line))
    return f"Line {line} prints, and to print is not to return" if prints else ""
