"""Goes down from a wrong move to the call that caused it."""

from collections.abc import Iterator

from ttt_tui.checker.recursion.calls import Call
from ttt_tui.game import canonical


def first_wrong_call(root: Call) -> Call | None:
    """Go down from the root for as long as a call was misled by another."""
    call = root
    if call.definition.is_a_helper or (call.has_returned and not call.is_wrong):
        return None
    while causes := _may_have_misled(call):
        call = causes[0]
    return call if call.has_returned and _is_sure(call) else None


def strays(call: Call) -> list[Call]:
    """Its searches of a board that none of its moves leads to, other than its own."""
    at = call.position
    searches = [each for each in call.sources if each.definition.is_a_search and not at.finished]
    near = set(map(canonical, [at, *map(at.play, at.moves)]))
    return [each for each in searches if canonical(each.position) not in near]


def misdirected(call: Call) -> list[Call]:
    """Its searches that went wrong because it had them choose for the wrong side."""
    return [
        each
        for each in call.sources
        if not call.position.finished and not each.position.finished
        if each.is_for_the_wrong_side and (each.is_wrong or strays(each))
    ]


def _may_have_misled(call: Call) -> list[Call]:
    """The faulty calls that it relied on, with the likeliest cause first."""
    sources = call.sources
    searches = [each for each in sources if not each.is_a_helper]
    if call.position.finished and call.caller and not call.is_a_helper:
        searches = [each for each in searches if each.position == call.position]
        # Whoever made the last move may have looked for a winner.
        sources += [c for c in call.caller.calls if call.position in (c.board, c.board_after)]
    helpers = list(_wrong_helpers(sources))
    if astray := strays(call):
        # A move that is not taken back shows only in the boards that come after it.
        return [*helpers, *filter(_spoils, searches[: searches.index(astray[0])])]
    if misdirected(call):
        return helpers
    spoilers = list(filter(_spoils, searches))
    if call.has_returned and not call.is_wrong:
        return spoilers
    return (
        [each for each in searches if each.is_wrong or not each.has_returned] + helpers + spoilers
    )


def _wrong_helpers(calls: list[Call]) -> Iterator[Call]:
    """Those that are wrong, looking into those that may only have used a wrong answer."""
    for call in calls:
        if call.is_a_helper and call.is_wrong:
            yield call
        elif call.is_a_helper and not call.has_signalled:
            yield from _wrong_helpers(call.calls)


def _spoils(call: Call) -> bool:
    """Whether it is a search that left its board changed."""
    is_changed = call.board_after not in (call.board, call.position, None)
    return call.definition.is_a_search and is_changed and call.position != call.root


def _is_sure(call: Call) -> bool:
    """Whether it is the engine's own, and no call of unknown meaning could have misled it."""
    if not call.definition.line or any(each.is_opaque for each in call.calls):
        return False
    knew_the_state = (
        any(c.has_signalled for c in call.calls) if call.position.finished else call.steps
    )
    unknown = (c for c in call.calls if c.is_a_helper and c.has_a_board and not c.assessment)
    may_be_misled = any(isinstance(each.result, bool | None) for each in unknown)
    return bool(call.is_a_helper or knew_the_state or not may_be_misled)
