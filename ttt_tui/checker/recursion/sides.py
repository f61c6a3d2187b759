"""Tells for which player a call was asked to search.

A function that always takes the highest value serves one player, and so may one value of a flag. If
it is used on the other player's turn, the fault is the caller's.
"""

from collections import defaultdict
from collections.abc import Iterable
from statistics import mode

from ttt_tui.checker.recursion.calls import Call, Function, flags_of
from ttt_tui.checker.recursion.conventions import FEW


def read_sides(functions: Iterable[Function]) -> None:
    """Mark each call for the wrong side. Another role must choose in the other way."""
    roles = defaultdict(list)
    for function in (f for f in functions if not f.is_a_helper and not f.view.alternates):
        flags = flags_of(function.calls) if function.is_a_search else []
        for call in function.calls:
            values = (repr(call.arguments.get(name)) for name in flags)
            roles[(function.is_a_search, call.sign), function, *values].append(call)
    habits = {role: _habit(calls) for role, calls in roles.items()}
    rivals = {(role[0], habit) for role, habit in habits.items()}
    for role, calls in roles.items():
        for call in calls:
            has_a_rival = (role[0], call.maximises) in rivals
            call.is_for_the_wrong_side = has_a_rival and habits[role] is (not call.maximises)


def _habit(calls: list[Call]) -> bool | None:
    """Whether they take the highest value, if they nearly always choose in one way."""
    choices = [each for each in map(_takes_the_highest, calls) if each is not None]
    usual = mode(choices or [False])
    return usual if choices.count(usual) > (1 - FEW) * len(choices) else None


def _takes_the_highest(call: Call) -> bool | None:
    """`None` if its choice does not show that."""
    steps = [step for step in call.steps if step.depth == call.depth + 1]
    outcomes = {step.outcome for step in steps}
    taken = call if call.definition.is_a_search else call.successors.get(call.choice)
    if len(outcomes) < 2 or not taken or taken.value is None:
        return None
    return {max(outcomes): True, min(outcomes): False}.get(taken.outcome)
