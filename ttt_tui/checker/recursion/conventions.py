"""Works out what an engine's results mean, from its calls in a sample of positions.

An engine with a bug keeps its conventions in most calls, so each is the one that fits best.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from statistics import fmean

from ttt_tui.checker.recursion.records import (
    Definition,
    RecordedCall,
    cell_in,
    is_number,
    move_between,
    sign_of,
    true_score,
)
from ttt_tui.game.position import Player

Key = int | str
"""The place of one part of a result: an index, or a field's name."""

FEW = 0.05
"""A share of the calls that is too small to speak against a convention."""


class View(Enum):
    """Who gains from a high value. The likelier ones come first."""

    X = auto()
    O = auto()  # noqa: E741
    ASKER = auto()  # The player to move in the position that the engine was asked about.
    MOVER = auto()
    LAST_MOVER = auto()
    OPPONENT = auto()

    @property
    def alternates(self) -> bool:
        return self in (View.MOVER, View.LAST_MOVER)

    def sign(self, call: RecordedCall) -> int:
        """+1 where a high value is good for X, and -1 where it is good for O."""
        if self in (View.X, View.O):
            sign = 1
        else:
            sign = sign_of(call.position.turn if self.alternates else call.root.turn)
        return sign if self in (View.X, View.ASKER, View.MOVER) else -sign


class Conventions:
    """A *search* gives the value of any board, and an *evaluation* that of a finished one."""

    def __init__(self, roots: Sequence[RecordedCall]) -> None:
        self.roots = roots
        self.calls: dict[Definition, list[RecordedCall]] = defaultdict(list)
        for root in roots:
            for call in root.walk():
                self.calls[call.function].append(call)
        for calls in self.calls.values():
            _play_given_moves(calls)
        self.keys = {function: _value_key(calls) for function, calls in self.calls.items()}
        self.searches = {function for function in self.calls if self._looks_deeper(function)}
        self.searches |= {function for function in self.calls if self._is_a_last_ply(function)}
        searches = self.calls_of(self.searches)
        self.searching = {c.function for call in searches for c in [call, *call.callers()]}
        """The searches, and the functions that lead to one. All others are *helpers*."""
        self.leaves = [c for c in searches if c.position.finished and self.value(c) is not None]
        self.windows = {function: _window_of(self.calls[function]) for function in self.searches}
        self._draws = self._range_of_draws()
        self._shared_view = min(View, key=self._misfit)
        self.evaluations = {f for f in self.calls.keys() - self.searching if self._is_passed_on(f)}
        self._views = {function: self._own_view(function) for function in self.searches}

    def calls_of(self, functions: Iterable[Definition]) -> list[RecordedCall]:
        """In an order that no name has a part in."""
        return [call for f, calls in self.calls.items() if f in functions for call in calls]

    def value(self, call: RecordedCall) -> float | None:
        """The number that a call gave, alone or beside a move."""
        part = (
            call.result
            if is_number(call.result)
            else part_of(call.result, self.keys[call.function])
        )
        return part if is_number(part) and call.caller else None

    def view(self, call: RecordedCall) -> View:
        return self._views.get(call.function, self._shared_view)

    def outcome(self, value: float) -> int:
        """+1, 0 or -1: whether that value is above a draw's, level with it, or below."""
        lowest, highest = self._draws
        return (value > highest) - (value < lowest)

    def opposite(self, value: float) -> float:
        """The same outcome, as the other player sees it."""
        return sum(self._draws) - value

    def maximises(self, call: RecordedCall) -> bool:
        """Whether the player to move there wants a high value."""
        return self.view(call).sign(call) == sign_of(call.position.turn)

    def window(self, call: RecordedCall) -> tuple[float | None, float | None]:
        """Alpha and beta, as far as the call was given them and they limit anything."""
        bounds = [bound if is_number(bound) else None for bound in self.bounds(call)]
        if len(bounds) < 2:
            only = bounds[0] if bounds else None
            bounds = [None, only] if self.maximises(call) else [only, None]
        alpha, beta = bounds
        return None if alpha == -math.inf else alpha, None if beta == math.inf else beta

    def bounds(self, call: RecordedCall) -> list[object]:
        return [call.arguments.get(name) for name in self.windows.get(call.function, ())]

    def steps(self, call: RecordedCall) -> Iterator[RecordedCall]:
        """The searches that it began, looking through functions that only pass them on."""
        for each in call.calls:
            yield from [each] if each.function in self.searches else self.steps(each)

    def successors(self, call: RecordedCall) -> list[RecordedCall]:
        """Those of its steps that give the value of one of its moves."""
        return [
            step
            for step in self.steps(call)
            if move_between(call.position, step.position) is not None
            and self.value(step) is not None
        ]

    def _deeper_calls(self, function: Definition) -> list[RecordedCall]:
        calls = self.calls[function]
        return [
            c for c in calls if c.has_a_board and c.position != c.root and self.value(c) is not None
        ]

    def _looks_deeper(self, function: Definition) -> bool:
        return any(
            below.position.empty != call.position.empty
            and below.position != call.board
            and self.value(below) is not None
            for call in self._deeper_calls(function)
            for below in call.walk()
        )

    def _is_a_last_ply(self, function: Definition) -> bool:
        """Whether it alone gives a search the values of its moves, though it looks no deeper."""
        return any(
            call.caller.function in self.searches
            and move_between(call.caller.position, call.position) is not None
            and not call.position.finished
            and not any(next(self.steps(each), None) for each in self.calls[call.caller.function])
            for call in self._deeper_calls(function)[:20]
            if call.caller
        )

    def _is_passed_on(self, function: Definition) -> bool:
        """Whether a search gives a won board the same outcome. Negamax may have to turn it."""
        pairs = [
            (call.result, self.value(call.caller) or 0)
            for call in self.calls[function]
            if call.caller and call.caller.function in self.searches
            if call.position.winner and call.caller.position == call.position
            if is_number(call.result) and call.result
            if call.arguments or not self._shared_view.alternates
        ]
        return fmean([self.outcome(a) == self.outcome(b) for a, b in pairs] or [0]) > 1 - FEW

    def _range_of_draws(self) -> tuple[float, float]:
        """A draw is 0, unless the finished boards show a level or a narrow range of its own."""
        wins = [self.value(leaf) or 0 for leaf in self.leaves if leaf.position.winner]
        draws = [self.value(leaf) or 0 for leaf in self.leaves if not leaf.position.winner]
        if wins and draws:
            widest = max(map(abs, draws))
            if min(wins) < 0 and widest < min(map(abs, wins)):
                return -widest, widest
            # Negamax from 0 to 1 shows no loss on a finished board, so all values are looked at.
            values = [self.value(call) or 0 for call in self.calls_of(self.searches)]
            if 0 <= min([*values, *wins]) < min(draws) and max(draws) < max(wins):
                return min(draws), max(draws)
        return 0, 0

    def _misfit(self, view: View) -> tuple[int, float]:
        """One bug spoils the won boards, the choices above them, or the choice of the move."""

        def score(call: RecordedCall) -> int:
            return view.sign(call) * self.outcome(self.value(call) or 0)

        def best(call: RecordedCall, steps: list[RecordedCall]) -> int:
            return (max if call.position.turn is Player.X else min)(map(score, steps))

        leaves = [
            score(leaf) != sign_of(winner)
            for leaf in self.leaves
            if (winner := leaf.position.winner) and not leaf.position.lines_of(winner.other)
        ]
        choices = [
            score(call) != best(call, steps)
            for call in self.calls_of(self.searches)
            if true_score(call.position) is not None and self.value(call) not in self.bounds(call)
            if (steps := self.successors(call)) and call.depth
        ]
        moves = []
        for root in self.roots:
            steps = [c for c in root.walk() if c.depth == 1 and c.function in self.searches]
            made = [s for s in steps if move_between(root.root, s.position) == cell_in(root.result)]
            moves += [score(step) != best(root, steps) for step in made[:1]]
        shares = [fmean(group or [0]) for group in (leaves, choices, moves)]
        # The assignment's `utility` gives X's view, whatever is then done with its values.
        has_utility = any(function.name == "utility" for function in self.calls)
        if view is View.X and has_utility and leaves and not any(leaves):
            return 0, 0
        return sum(share > FEW for share in shares), round(sum(shares), 1)

    def _own_view(self, function: Definition) -> View:
        """The functions of a recursion share a view. One above it may have another."""
        calls = self._deeper_calls(function)
        is_below = (
            c.function in self.searches for call in calls for c in call.callers() if c.depth
        )

        def agreement(view: View) -> int:
            scores = (view.sign(call) * self.outcome(self.value(call) or 0) for call in calls)
            return sum(
                score == true_score(c.position) for score, c in zip(scores, calls, strict=True)
            )

        return (
            self._shared_view if any(is_below) else max([self._shared_view, *View], key=agreement)
        )


def _play_given_moves(calls: list[RecordedCall]) -> None:
    """A function that is always given a free cell, and gives a number, is about that move."""
    if not any(is_number(call.result) and call.calls for call in calls):
        return
    for name in calls[0].arguments:
        cells = [cell_in(call.arguments.get(name)) for call in calls]
        pairs = list(zip(cells, calls, strict=True))
        if all(c in call.board.moves for c, call in pairs) and len(set(cells)) > 3:
            for cell, call in pairs:
                call.position = call.board.play(cell or 0)
            return


def part_of(result: object, key: Key | None) -> object:
    if isinstance(result, dict):
        return result.get(key)
    has_it = isinstance(result, list) and isinstance(key, int) and key < len(result)
    return result[key] if has_it else None  # type: ignore[index]


def keys_of(result: object) -> list[Key]:
    if isinstance(result, dict):
        return list(result)
    return list(range(len(result))) if isinstance(result, list) and len(result) <= 4 else []


def _value_key(calls: list[RecordedCall]) -> Key | None:
    """Which part of a pair is the value: the one that varies at the ends, and tells wins."""
    calls = [call for call in calls if call.position != call.root and keys_of(call.result)]
    are_moves = (cell_in(call.result) in call.position.moves for call in calls)
    are_lists_of_moves = (len(call.result) == call.position.empty.bit_count() for call in calls)
    if all(are_moves) or all(are_lists_of_moves) or any(call.board_returned for call in calls):
        return None
    fit = Counter[Key]()
    for call in calls:
        for key in keys_of(call.result):
            if is_number(part := part_of(call.result, key)):
                tells = bool(part) == bool(true_score(call.position))
                fit[key] += 1 + tells * (4 if call.position.finished else 1)
    ends = [call for call in calls if all(c.function != call.function for c in call.calls)]

    def varies(key: Key) -> bool:
        return len({repr(part_of(call.result, key)) for call in ends}) > 1

    return max(fit, key=lambda key: (varies(key), fit[key]), default=None)


def _window_of(calls: list[RecordedCall]) -> list[str]:
    """The parameters that are bounds, the lower one first. A depth or a sign follows the ply."""

    def numbers(name: str) -> list[float]:
        return [value if is_number(value := call.arguments.get(name)) else 0 for call in calls]

    def is_a_bound(name: str) -> bool:
        plies = [(call.root, call.depth) for call in calls]
        varies = len(set(zip(plies, numbers(name), strict=True))) > len(set(plies))
        is_a_cell = len(set(numbers(name)) & set(range(2, 9))) > 4 and min(numbers(name)) >= -1
        return any(map(math.isinf, numbers(name))) or (varies and not is_a_cell)

    names = list(filter(is_a_bound, calls[0].arguments))[:2]
    is_reversed = (
        names[1:] and fmean(map(float.__gt__, *(map(float, numbers(n)) for n in names))) > 0.5
    )
    return names[::-1] if is_reversed else names
