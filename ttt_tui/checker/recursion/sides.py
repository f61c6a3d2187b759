"""Tells for which player a call was asked to search.

A function that always takes the highest value serves one player, and so may one value of a flag. If
it is used on the other player's turn, the fault is the caller's.
"""

from collections import defaultdict
from statistics import mode

from ttt_tui.checker.recursion.conventions import FEW, Conventions
from ttt_tui.checker.recursion.records import Definition, RecordedCall, cell_in, move_between

_Role = tuple[Definition, tuple[str, ...]]
"""A function, with the values of its flags."""


class Sides:
    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._flags = {function: self._flags_of(function) for function in conventions.searching}
        choices: dict[tuple[_Role, object], list[bool]] = defaultdict(list)
        for call in conventions.calls_of(conventions.searching):
            if (takes_the_highest := self._takes_the_highest(call)) is not None:
                choices[self._role(call)].append(takes_the_highest)
        self._habits = {
            role: mode(each)
            for role, each in choices.items()
            if each.count(mode(each)) > (1 - FEW) * len(each)
        }
        """For each role that always chooses in one way, whether it takes the highest value."""

    def is_for_the_wrong_side(self, call: RecordedCall) -> bool:
        """Another role must choose in the other way, or this one may simply be wrong."""
        conventions = self._conventions
        if call.function not in conventions.searching or conventions.view(call).alternates:
            return False
        role = self._role(call)
        habits = {habit for other, habit in self._habits.items() if other[1] == role[1]}
        return len(habits) == 2 and self._habits.get(role) is (not conventions.maximises(call))

    def _takes_the_highest(self, call: RecordedCall) -> bool | None:
        """`None` if its choice does not show that."""
        conventions = self._conventions
        steps = [step for step in conventions.steps(call) if step.depth == call.depth + 1]
        outcomes = {conventions.outcome(conventions.value(step) or 0) for step in steps}
        value = conventions.value(call)
        if call.function not in conventions.searches:
            made = cell_in([call, *call.callers()][-1].result)
            value = next(
                (
                    conventions.value(s)
                    for s in steps
                    if move_between(call.root, s.position) == made
                ),
                None,
            )
        if len(outcomes) < 2 or value is None:
            return None
        return {max(outcomes): True, min(outcomes): False}.get(conventions.outcome(value))

    def _flags_of(self, function: Definition) -> list[str]:
        """The parameters that have one of two values, and the other in the next call."""
        calls = self._conventions.calls[function]
        pairs = [
            (call, step)
            for call in calls
            for step in self._conventions.steps(call)
            if step.function == function
        ]
        return [
            name
            for name in calls[0].arguments
            if len({repr(call.arguments.get(name)) for call in calls}) == 2
            and name not in self._conventions.windows.get(function, ())
            and any(call.arguments.get(name) != step.arguments.get(name) for call, step in pairs)
        ]

    def _role(self, call: RecordedCall) -> tuple[_Role, object]:
        """With what tells the roles that it can be compared with: its kind, and who maximises."""
        values = (repr(call.arguments.get(name)) for name in self._flags[call.function])
        is_a_search = call.function in self._conventions.searches
        return (call.function, tuple(values)), (
            is_a_search,
            self._conventions.view(call).sign(call),
        )
