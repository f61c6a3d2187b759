"""Tells for which player a call was asked to search.

A function such as `max_value`, or a flag such as `is_max`, serves one player. If it is used on the
other player's turn, the fault is the caller's.
"""

from collections import defaultdict
from statistics import fmean

from ttt_tui.checker.recursion.conventions import FEW, Conventions, max_or_min
from ttt_tui.checker.recursion.records import Definition, RecordedCall, is_number, sign_of
from ttt_tui.game.position import Player

_COLOURS = ("color", "colour", "sign")
"""Negamax multiplies an evaluation by such a parameter, to see it from the mover's side."""

_Role = tuple[Definition, tuple[str, ...]]
"""A function, with the values of its flags."""


class Sides:
    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._flags = {function: self._flags_of(function) for function in conventions.searches}
        self._steps = self._soundness_of_steps()
        self._served = self._players_served()

    def is_for_the_wrong_side(self, call: RecordedCall) -> bool:
        is_a_search = call.function in self._conventions.searches
        if call.position != call.board or not (is_a_search or self._conventions.gives_a_move(call)):
            return False
        side = (is_a_search and self._served.get(self._role(call))) or self._player_named(call)
        return side is call.position.turn.other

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
            and name not in self._conventions.windows[function]
            and any(call.arguments.get(name) != step.arguments.get(name) for call, step in pairs)
        ]

    def _role(self, call: RecordedCall) -> _Role:
        values = (repr(call.arguments.get(name)) for name in self._flags[call.function])
        return call.function, tuple(values)

    def _soundness_of_steps(self) -> dict[RecordedCall, bool]:
        """For each search, whether its own step was right, where that can be told."""
        conventions = self._conventions
        calls = (call for search in conventions.searches for call in conventions.calls[search])
        steps = {call: conventions.is_sound(call, conventions.view(call)) for call in calls}
        return {call: is_sound for call, is_sound in steps.items() if is_sound is not None}

    def _players_served(self) -> dict[_Role, Player]:
        """The roles that work on one player's turn alone, if each player has one."""
        steps: dict[_Role, dict[Player, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for call, is_sound in self._steps.items():
            steps[self._role(call)][call.position.turn].append(is_sound)
        served = {}
        for role, turns in steps.items():
            sound = [turn for turn, results in turns.items() if fmean(results) > 1 - FEW]
            if len(sound) == 1:
                served[role] = sound[0]
        return served if len(set(served.values())) == 2 else {}

    def _player_named(self, call: RecordedCall) -> Player | None:
        """By a player in its name, by the sign of a colour, or by `max` or `min`."""
        if letters := {"X", "O"} & set(call.function.name.upper().split("_")):
            return Player(min(letters))
        return self._player_by_colour(call) or self._player_by_max_or_min(call)

    def _player_by_colour(self, call: RecordedCall) -> Player | None:
        conventions = self._conventions
        colour = next((call.arguments[name] for name in _COLOURS if name in call.arguments), None)
        if not is_number(colour) or not conventions.evaluations:
            return None
        evaluation = conventions.calls[min(conventions.evaluations)][0]
        turn = call.position.turn
        is_the_movers = colour == conventions.view(evaluation).sign(call) * sign_of(turn)
        return turn if is_the_movers else turn.other

    def _player_by_max_or_min(self, call: RecordedCall) -> Player | None:
        """Who maximises is only inferred, so this needs a wrong choice somewhere to bear it out."""
        view = self._conventions.view(call)
        choices = (is_sound for each, is_sound in self._steps.items() if not each.position.finished)
        if view.alternates or all(choices):
            return None
        flags = {name: value for name, value in call.arguments.items() if isinstance(value, bool)}
        for name, is_so in {call.function.name: True, **flags}.items():
            if word := max_or_min(name):
                maximiser = Player.X if view.sign(call) > 0 else Player.O
                return maximiser if is_so == (word == "max") else maximiser.other
        return None
