"""Works out what an engine's results mean, from its calls in a sample of positions.

An engine with a bug keeps its conventions in most calls, so each is the one that fits best.
"""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median_low

from ttt_tui.checker.recursion.calls import Call, Function, View, true_score
from ttt_tui.checker.recursion.moves import read_choices
from ttt_tui.checker.recursion.results import Key, cell_in, is_number, parts_of
from ttt_tui.game import Player

FEW = 0.05
"""A share of the calls that is too small to speak against a convention."""


class Conventions:
    """To make it fills in what each function is, and each call's value and move."""

    def __init__(self, roots: Sequence[Call]) -> None:
        self._calls = [call for root in roots for call in root.walk()]
        for call in self._calls:
            call.definition.calls.append(call)
        self.functions = list(dict.fromkeys(call.definition for call in self._calls))
        for function in self.functions:
            _play_given_moves(function.calls)
            _read_values(function)
        for function in filter(_looks_deeper, self.functions):
            function.is_a_search = True
            function.bounds = _bounds(function.calls)
        self._searches = [call for call in self._calls if call.definition.is_a_search]
        for call in (each for search in self._searches for each in search.stack()):
            call.definition.is_a_helper = False
        read_choices(roots, self.functions)
        self._leaves = _leaves_among(self._searches)
        self._draws = self._range_of_draws()
        for call in self._calls:
            call.outcome = self.outcome(call.value or 0)
        view = min(View, key=self._misfit)
        for function in self.functions:
            function.view = view
            function.is_an_evaluation = function.is_a_helper and _is_passed_on(function)

    def outcome(self, value: float) -> int:
        """+1, 0 or -1: whether that value is above a draw's, level with it, or below."""
        lowest, highest = self._draws
        return (value > highest) - (value < lowest)

    def value_for(self, outcome: int, call: Call, depth: int) -> float | None:
        """The one value that was seen to stand for an outcome, at that depth or at every depth.

        A helper has its own scale, since a search may subtract the depth from what it gives.
        """
        leaves = _leaves_among(call.definition.calls) if call.is_a_helper else self._leaves
        # Where even a tie is infinite, that is only the value at which a search starts.
        is_a_start = any(math.isinf(leaf.value or 0) for leaf in leaves if not leaf.position.winner)
        seen = [
            (leaf, value)
            for leaf in leaves
            if leaf.value is not None and leaf.sign * leaf.outcome == true_score(leaf.position)
            for value in (leaf.value, sum(self._draws) - leaf.value)
            if self.outcome(value) == outcome and not (is_a_start and math.isinf(value))
        ]
        here = {value for leaf, value in seen if (leaf.root, leaf.depth) == (call.root, depth)}
        values = here or {value for _, value in seen}
        if not values:
            return None if outcome else 0
        return values.pop() if len(values) == 1 else None

    def _range_of_draws(self) -> tuple[float, float]:
        """A draw is 0, unless the ties show a level or a range of their own."""
        wins = [leaf.value or 0 for leaf in self._leaves if leaf.position.winner]
        draws = [leaf.value or 0 for leaf in self._leaves if not leaf.position.winner] or [0]
        highest = max(map(abs, draws))
        lowest = -highest if min(wins + draws) < 0 else min(draws)
        overlaps = any(lowest <= win <= highest for win in wins)
        is_apart = not overlaps and highest < max(map(abs, wins), default=0)
        return (lowest, highest) if is_apart else (0, 0)

    def _misfit(self, view: View) -> tuple[int, float]:
        """One bug spoils the won boards, the choices above them, or the choice of the move."""

        def score(call: Call) -> int:
            return view.sign(call) * call.outcome

        def best(call: Call) -> int:
            scores = map(score, call.successors.values())
            return max(scores) if call.position.turn is Player.X else min(scores)

        leaves = [score(c) != won for c in self._leaves if (won := true_score(c.position))]
        choices = [
            score(call) != best(call)
            for call in self._searches
            if call.depth and true_score(call.position) is not None
            if call.successors and call.value not in call.bounds.values()
        ]
        moves = [
            score(made) != best(call)
            for call in self._calls
            if call.chooses and (made := call.successors.get(call.choice))
        ]
        shares = [fmean(group or [0]) for group in (leaves, choices, moves)]
        # The assignment's `utility` gives X's view, whatever is then done with its values.
        has_utility = any(function.name == "utility" for function in self.functions)
        if view is View.X and has_utility and leaves and not any(leaves):
            return 0, 0
        return sum(share > FEW for share in shares), round(sum(shares), 1)


def _leaves_among(calls: list[Call]) -> list[Call]:
    """Those that gave a value for a finished board."""
    return [call for call in calls if call.position.finished and call.value is not None]


def _play_given_moves(calls: list[Call]) -> None:
    """A function that is always given a free cell, and gives a number, is about that move."""
    if not any(is_number(call.result) and call.calls for call in calls):
        return
    for name in calls[0].arguments:
        cells = {call: cell_in(call.arguments.get(name)) for call in calls}
        if all(cells[call] in call.board.moves for call in calls) and len({*cells.values()}) > 3:
            for call in calls:
                call.position = call.board.play(cells[call] or 0)
            return


def _read_values(function: Function) -> None:
    function.value_key = _value_key(function.calls)
    for call in function.calls:
        part = parts_of(call.result).get(function.value_key, call.result)
        call.value = part if is_number(part) and call.caller else None


def _value_key(calls: list[Call]) -> Key:
    """Which part of a pair is the value: the one that is 0 for a draw, and only then."""
    calls = [call for call in calls if call.position != call.root and parts_of(call.result)]
    are_moves = (cell_in(call.result) in call.position.moves for call in calls)
    are_lists_of_moves = (len(call.result) == call.position.empty.bit_count() for call in calls)
    if all(are_moves) or all(are_lists_of_moves) or any(call.board_returned for call in calls):
        return None
    fit = Counter[Key]()
    for call in calls:
        for key, part in parts_of(call.result).items():
            if is_number(part):
                tells = bool(part) == bool(true_score(call.position))
                fit[key] += 1 + tells * (4 if call.position.finished else 1)
    return max(fit, key=fit.__getitem__, default=None)


def _looks_deeper(function: Function) -> bool:
    """Whether it gives the value of a board below the root, from that of a board below its own."""
    return any(
        below.position.empty != call.position.empty
        and below.position != call.board
        and below.value is not None
        for call in function.calls
        if call.has_a_board and call.position != call.root and call.value is not None
        for below in call.walk()
    )


def _bounds(calls: list[Call]) -> list[str]:
    """The parameters that are bounds, the lower one first. A depth or a sign follows the ply."""

    def numbers(name: str) -> list[float]:
        return [value if is_number(value := call.arguments.get(name)) else 0 for call in calls]

    def is_a_bound(name: str) -> bool:
        plies = [(call.root, call.depth) for call in calls]
        given = numbers(name)
        varies = len(set(zip(plies, given, strict=True))) > len(set(plies))
        is_a_cell = len(set(given) & set(range(2, 9))) > 4 and min(given) >= -1
        return any(map(math.isinf, given)) or (varies and not is_a_cell)

    names = list(filter(is_a_bound, calls[0].arguments))[:2]
    return sorted(names, key=lambda name: median_low(numbers(name)))


def _is_passed_on(function: Function) -> bool:
    """Whether a search gives a won board the same outcome. Negamax may have to turn it."""
    agreements = [
        call.outcome == call.caller.outcome
        for call in function.calls
        if call.caller and call.caller.definition.is_a_search
        if call.position.winner and call.caller.position == call.position
        if call.value and (call.arguments or not function.view.alternates)
    ]
    return fmean(agreements or [0]) > 1 - FEW
