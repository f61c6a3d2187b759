"""Works out what an engine's results mean, from its calls in a sample of positions.

An engine with a bug keeps its conventions in most calls, so each is the one that fits best.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from statistics import fmean
from typing import Any

from ttt_tui.checker.recursion.records import (
    Definition,
    RecordedCall,
    cell_in,
    is_number,
    move_between,
    sign_of,
    true_score,
)
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player

Key = int | str
"""The place of one part of a result: an index, or a field's name."""

_MAX = re.compile(r"(^|_)max|Max|MAX")
_MIN = re.compile(r"(^|_)min|Min|MIN")
_BOTH = re.compile(r"(mini?|nega)_?max", re.IGNORECASE)
_EVALUATION = re.compile("util|eval|score|value|worth|heuristic|payoff|reward", re.IGNORECASE)
_A_MOVE = re.compile("cell|move|action|pos|index|square|spot", re.IGNORECASE)
_A_BOUND = re.compile(r"alpha|beta|bound|cut|limit|best|^[ab]$|^lo|^hi|upper|floor", re.IGNORECASE)
_AN_UPPER_BOUND = re.compile(r"beta|^b$|^hi|upper", re.IGNORECASE)
FEW = 0.05
"""A share of the calls that is too small to speak against a convention."""


class View(Enum):
    """Who gains from a high value. The likelier ones come first."""

    X = auto()
    ASKER = auto()  # The player to move in the position that the engine was asked about.
    MOVER = auto()
    O = auto()  # noqa: E741
    LAST_MOVER = auto()
    OPPONENT = auto()

    @property
    def alternates(self) -> bool:
        return self in (View.MOVER, View.LAST_MOVER)

    def sign(self, call: RecordedCall) -> int:
        """+1 where a high value is good for X, and -1 where it is good for O."""
        match self:
            case View.X | View.O:
                player = Player.X
            case View.ASKER | View.OPPONENT:
                player = call.root.turn
            case _:
                player = call.position.turn
        return sign_of(player) if self in _USUAL_VIEWS else -sign_of(player)


_USUAL_VIEWS = (View.X, View.ASKER, View.MOVER)


class Conventions:
    """A *search* gives the value of any board, and an *evaluation* that of a finished one."""

    def __init__(self, roots: Sequence[RecordedCall]) -> None:
        self.calls: dict[Definition, list[RecordedCall]] = defaultdict(list)
        for root in roots:
            for call in root.walk():
                self.calls[call.function].append(call)
        for calls in self.calls.values():
            _play_given_moves(calls)
        self._keys = {function: _value_key(calls) for function, calls in self.calls.items()}
        self.searches = {function for function in self.calls if self._is_a_search(function)}
        self.evaluations = {function for function in self.calls if self._is_an_evaluation(function)}
        self.leaves = [
            call
            for function, calls in self.calls.items()
            if function in self.searches | self.evaluations
            for call in calls
            if call.position.finished and self._is_evidence(call)
        ]
        self.windows = {function: _window_of(self.calls[function]) for function in self.searches}
        self._draws = self._range_of_draws()
        self._views = self._choose_views()
        self._readers = {function: self._move_reader(function) for function in self.calls}

    def value(self, call: RecordedCall) -> float | None:
        """The number that a call gave, alone or beside a move."""
        if is_number(call.result):
            return call.result
        part = _part(call.result, self._keys[call.function]) if call.caller else None
        return part if is_number(part) else None

    def view(self, call: RecordedCall) -> View:
        return self._views.get(call.function, View.X)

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
        given = [call.arguments.get(name) for name in self.windows.get(call.function, ())]
        bounds = [bound if is_number(bound) else None for bound in given]
        if len(bounds) < 2:
            only = bounds[0] if bounds else None
            bounds = [None, only] if self.maximises(call) else [only, None]
        alpha, beta = bounds
        return None if alpha == -math.inf else alpha, None if beta == math.inf else beta

    def gives_a_move(self, call: RecordedCall) -> bool:
        return call.position == call.root and self._readers[call.function] is not None

    def move(self, call: RecordedCall) -> Cell | None:
        reader = self._readers[call.function]
        return cell_in(reader(call.result)) if reader else None

    def is_sound(self, call: RecordedCall, view: View) -> bool | None:
        """Whether its own step is right in that view, whatever its calls gave. `None` if unknown.

        The step is to value a game that is won, or else to take the best of its moves.
        """

        def score(each: RecordedCall) -> int:
            return view.sign(each) * self.outcome(self.value(each) or 0)

        if not self._is_evidence(call):
            return None
        if call.position.winner:
            return score(call) == true_score(call.position)
        below = [step for step in self.steps(call) if step.position != call.position]
        if any(move_between(call.position, step.position) is None for step in below):
            return False
        scores = [score(step) for step in self.successors(call) if step.function in self.searches]
        bounds = [call.arguments.get(name) for name in self.windows[call.function]]
        if not scores or self.value(call) in bounds:
            return None
        return score(call) == (max(scores) if call.position.turn is Player.X else min(scores))

    def steps(self, call: RecordedCall) -> Iterator[RecordedCall]:
        """The calls that give it a value, looking through functions that only pass them on."""
        for each in call.calls:
            if each.function in self.searches or each.function in self.evaluations:
                yield each
            else:
                yield from self.steps(each)

    def successors(self, call: RecordedCall) -> list[RecordedCall]:
        """Those of its steps that give the value of one of its moves."""
        return [
            step
            for step in self.steps(call)
            if move_between(call.position, step.position) is not None
            and (step.function in self.searches or step.position.finished)
            and self.value(step) is not None
        ]

    def _is_evidence(self, call: RecordedCall) -> bool:
        return self.value(call) is not None and true_score(call.position) is not None

    def _deeper_calls(self, function: Definition) -> list[RecordedCall]:
        calls = self.calls[function]
        return [c for c in calls if c.position != c.root and self.value(c) is not None]

    def _is_a_search(self, function: Definition) -> bool:
        calls = self._deeper_calls(function)
        if calls and max_or_min(function.name):
            return True
        return any(
            below.position.empty != call.position.empty
            and below.position != call.board
            and self.value(below) is not None
            for call in calls
            for below in call.walk()
        )

    def _is_an_evaluation(self, function: Definition) -> bool:
        if function in self.searches or not (calls := self._deeper_calls(function)):
            return False
        if _EVALUATION.search(function.name):
            return True
        return all(is_number(call.result) for call in calls) and self._is_passed_on(calls, abs)

    def _is_passed_on(self, calls: list[RecordedCall], size: Callable[[float], float]) -> bool:
        """Whether, on finished boards, the caller gives the same value."""
        pairs = [
            (self.value(call), self.value(call.caller))
            for call in calls
            if call.caller and call.position.winner and call.caller.position == call.position
        ]
        same = [a is not None and b is not None and size(a) == size(b) for a, b in pairs]
        return bool(same) and fmean(same) > 1 - FEW

    def _range_of_draws(self) -> tuple[float, float]:
        """A draw is 0, unless the finished boards show a level or a narrow range of its own."""
        leaves = [leaf for leaf in self.leaves if leaf.function in self.searches] or self.leaves
        wins = [self.value(leaf) or 0 for leaf in leaves if leaf.position.winner]
        draws = [self.value(leaf) or 0 for leaf in leaves if not leaf.position.winner]
        if wins and draws:
            widest = max(map(abs, draws))
            if min(wins) < 0 and widest < min(map(abs, wins)):
                return -widest, widest
            # Negamax from 0 to 1 shows no loss on a finished board, so all values are looked at.
            values = [self.value(call) or 0 for f in self.searches for call in self.calls[f]]
            if 0 <= min([*values, *wins]) < min(draws) and max(draws) < max(wins):
                return min(draws), max(draws)
        return 0, 0

    def _choose_views(self) -> dict[Definition, View]:
        """The functions of one recursion share a view."""
        recursion = {
            function
            for function in self.searches
            if max_or_min(function.name)
            or any(c.function == function for call in self.calls[function] for c in call.callers())
        }
        calls = [c for function in recursion for c in self.calls[function] if self._is_evidence(c)]
        shared = min(View, key=lambda view: self._misfit(view, calls))
        views = dict.fromkeys(recursion, shared)
        for function in self.searches - recursion:
            views[function] = self._best_view([shared, *View], self._deeper_calls(function))
        for function in self.evaluations:
            leaves = [leaf for leaf in self.leaves if leaf.function == function]
            if self._is_passed_on(leaves, float):
                views[function] = shared
            else:
                is_told_a_side = any(leaf.arguments for leaf in leaves)
                likely = _USUAL_VIEWS if is_told_a_side or not shared.alternates else [View.X]
                views[function] = self._best_view(likely, leaves)
        return views

    def _misfit(self, view: View, calls: list[RecordedCall]) -> tuple[int, bool]:
        """One bug spoils the finished boards or the choices above them, but seldom both."""
        leaves: list[bool] = []
        choices: list[bool] = []
        for call in calls:
            if (is_sound := self.is_sound(call, view)) is not None:
                (leaves if call.position.winner else choices).append(not is_sound)
        better, worse = sorted([fmean(leaves or [0]), fmean(choices or [0])])
        return int(better / FEW), worse > FEW

    def _best_view(self, views: Sequence[View], calls: list[RecordedCall]) -> View:
        def agreement(view: View) -> int:
            return sum(
                view.sign(call) * self.outcome(self.value(call) or 0) == true_score(call.position)
                for call in calls
            )

        return max(views, key=agreement)

    def _move_reader(self, function: Definition) -> Callable[[Any], object] | None:
        """How to take the move from its result at the root: whichever way is most often legal."""
        calls = [c for c in self.calls[function] if c.position == c.root and c.has_returned]
        if any(not call.caller for call in calls):
            return lambda result: result if isinstance(result, list) else None
        if not any(next(self.steps(call), None) for call in calls):
            return None
        is_valued = function in self.searches
        readers = [r for call in calls[:8] for r in _readers(call.result, self._keys[function])]
        if not (is_valued and (self._keys[function] is not None or is_number(calls[0].result))):
            readers.insert(0, lambda result: result)

        def legal_share(reader: Callable[[Any], object]) -> float:
            """A search that keeps no move gives `None` in its place."""
            moves = [(reader(call.result), call.root.moves) for call in calls]
            return fmean(cell_in(move) in legal or (move is None) / 2 for move, legal in moves)

        best = max(readers, key=legal_share, default=None)
        return best if best and legal_share(best) >= 0.5 else None


def max_or_min(name: str) -> str | None:
    """Which of the two words a name has, as `min_value` and `is_maximizing` do."""
    name = _BOTH.sub("", name)
    return "max" if _MAX.search(name) else "min" if _MIN.search(name) else None


def _play_given_moves(calls: list[RecordedCall]) -> None:
    """A function such as `value(board, move)` is about the board after that move."""
    if not any(is_number(call.result) for call in calls):
        return
    for name in filter(_A_MOVE.search, calls[0].arguments):
        cells = [cell_in(call.arguments.get(name)) for call in calls]
        if all(
            c is not None and not call.board.mark_at(c)
            for c, call in zip(cells, calls, strict=True)
        ):
            for cell, call in zip(cells, calls, strict=True):
                if cell is not None and not call.board.finished:
                    call.position = call.board.play(cell)
            return


def _part(result: object, key: Key | None) -> object:
    if isinstance(result, dict):
        return result.get(key)
    has_it = isinstance(result, list) and isinstance(key, int) and key < len(result)
    return result[key] if has_it else None  # type: ignore[index]


def _keys(result: object) -> list[Key]:
    if isinstance(result, dict):
        return list(result)
    return list(range(len(result))) if isinstance(result, list) and len(result) <= 4 else []


def _value_key(calls: list[RecordedCall]) -> Key | None:
    """Which part of a pair is the value: the one that varies at the ends, and tells wins."""
    calls = [call for call in calls if call.position != call.root and _keys(call.result)]
    are_moves = (cell_in(call.result) in call.position.moves for call in calls)
    if all(are_moves) or any(call.board_returned for call in calls):
        return None
    fit = Counter[Key]()
    for call in calls:
        for key in _keys(call.result):
            if is_number(part := _part(call.result, key)):
                tells = bool(part) == bool(true_score(call.position))
                fit[key] += 1 + tells * (4 if call.position.finished else 1)
    ends = [call for call in calls if all(c.function != call.function for c in call.calls)]

    def varies(key: Key) -> bool:
        return len({repr(_part(call.result, key)) for call in ends}) > 1

    return max(fit, key=lambda key: (varies(key), fit[key]), default=None)


def _readers(result: object, value_key: Key | None) -> list[Callable[[Any], object]]:
    """The ways in which a result may hold a move: as one part, or as two parts side by side."""

    def one(key: Key) -> Callable[[Any], object]:
        return lambda each: _part(each, key)

    def two(keys: tuple[Key, Key]) -> Callable[[Any], object]:
        return lambda each: [_part(each, key) for key in keys]

    keys = [key for key in _keys(result) if key != value_key]
    return [*map(two, pairwise(keys)), *map(one, keys)]


def _window_of(calls: list[RecordedCall]) -> list[str]:
    """The parameters that are bounds, the lower one first."""

    def is_a_bound(name: str) -> bool:
        numbers = list(filter(is_number, (call.arguments.get(name) for call in calls)))
        is_named = _A_BOUND.search(name) and "depth" not in name
        return bool(numbers and is_named) or any(map(math.isinf, numbers))

    names = list(filter(is_a_bound, calls[0].arguments))[:2]
    return sorted(names, key=lambda name: bool(_AN_UPPER_BOUND.search(name)))
