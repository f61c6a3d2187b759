"""Compares each of an engine's calls for one move with the truth."""

import math
from collections.abc import Sequence

from ttt_tui.checker.recursion.calls import Assessment, Call, true_score
from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.helpers import assess_helpers
from ttt_tui.checker.recursion.results import is_number
from ttt_tui.checker.recursion.sides import read_sides
from ttt_tui.engine.engine import solved
from ttt_tui.engine.judgement import right_moves


def compare(root: Call, samples: Sequence[Call]) -> None:
    """Give each call its assessment. The samples are other searches by the same engine."""
    conventions = Conventions([root, *samples])
    read_sides(conventions.functions)
    assess_helpers(root, conventions.functions)
    for call in root.walk():
        score = true_score(call.position)
        if not call.has_returned or score is None:
            continue
        function = call.definition
        if function.is_a_search or (function.is_an_evaluation and call.position.finished):
            call.assessment = _assess_the_value(call, call.sign * score, conventions)
        # The move beside a value that is only a bound need not be the best.
        has_only_a_move = call.value is None or not function.is_a_search
        if (
            call.chooses
            and call.position.moves
            and (has_only_a_move or call.returned == call.right)
        ):
            call.assessment = _assess_the_move(call)


def _assess_the_move(call: Call) -> Assessment:
    right = right_moves()[call.position]
    returned = call.result if call.choice is None else divmod(call.choice, 3)
    is_wrong = call.choice not in right
    return Assessment(returned, divmod(min(right), 3) if is_wrong else returned, is_wrong)


def _assess_the_value(call: Call, truth: int, conventions: Conventions) -> Assessment:
    value = call.value
    if value is not None and math.isfinite(value) and call.outcome == truth:
        return Assessment(value, value, is_wrong=False)
    plies = solved(call.position).value.plies or 0
    right = conventions.value_for(truth, call, call.depth + plies)
    if value is None:
        return Assessment(call.result, right, is_wrong=True)
    # A value outside the call's window need only lie on the same side of it as the truth.
    window = list(call.bounds.values()) or [None]
    alpha = window[0] if window[1:] or not call.maximises else None
    beta = window[-1] if window[1:] or call.maximises else None
    outcome = conventions.outcome
    fails_low = is_number(alpha) and value <= alpha != -math.inf and truth <= outcome(alpha)
    fails_high = is_number(beta) and value >= beta != math.inf and truth >= outcome(beta)
    return Assessment(value, right, not (value == right or fails_low or fails_high))
