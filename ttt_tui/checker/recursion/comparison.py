"""Compares an engine's calls for one move with the truth, and finds the first that went wrong."""

import math
from collections.abc import Iterator

from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.helpers import Helpers
from ttt_tui.checker.recursion.moves import Choices
from ttt_tui.checker.recursion.records import (
    OUTSIDE,
    Assessment,
    RecordedCall,
    true_score,
    with_tuples,
)
from ttt_tui.checker.recursion.sides import Sides
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical


class Comparison:
    def __init__(self, root: RecordedCall, conventions: Conventions) -> None:
        self.root = root
        self.conventions = conventions
        self.choices = Choices(root, conventions)
        self.helpers = Helpers(conventions)
        self._sides = Sides(conventions)
        self._assessments: dict[RecordedCall, Assessment | None] = {}

    def is_a_search(self, call: RecordedCall) -> bool:
        return call.function in self.conventions.searches

    def is_a_helper(self, call: RecordedCall) -> bool:
        return call.caller is not None and call.function not in self.conventions.searching

    def assessment(self, call: RecordedCall) -> Assessment | None:
        """What it gave and what is right, or `None` if that can't be told."""
        if call not in self._assessments:
            self._assessments[call] = self._assess(call)
        return self._assessments[call]

    def is_wrong(self, call: RecordedCall) -> bool:
        assessment = self.assessment(call)
        return assessment is not None and assessment.is_wrong

    def first_wrong_call(self) -> RecordedCall | None:
        """Go down from the root for as long as a call was misled by another."""
        call = self.root
        if not self.conventions.searches or (call.has_returned and not self.is_wrong(call)):
            return None
        while cause := self._misled_by(call):
            call = cause
        return call if call.has_returned and self._is_sure(call) else None

    def sources(self, call: RecordedCall) -> Iterator[RecordedCall]:
        """Its own calls, looking through those that search but whose result means nothing known."""
        for each in call.calls:
            yield from self.sources(each) if self._is_opaque(each) else [each]

    def strays(self, call: RecordedCall) -> list[RecordedCall]:
        """Its searches of a board that none of its moves leads to, or of its own board alone."""
        searches = list(filter(self.is_a_search, self.sources(call)))
        if call.position.finished or self.is_a_helper(call):
            return []
        if searches[1:] and all(each.position == call.position for each in searches):
            return searches
        near = {
            canonical(at) for at in [call.position, *map(call.position.play, call.position.moves)]
        }
        return [each for each in searches if canonical(each.position) not in near]

    def misdirected(self, call: RecordedCall) -> list[RecordedCall]:
        """Its searches that went wrong because it had them choose for the wrong side."""
        return [
            each
            for each in self.sources(call)
            if not call.position.finished and not each.position.finished
            if self._sides.is_for_the_wrong_side(each)
            and (self.is_wrong(each) or self.strays(each))
        ]

    def _spoils(self, call: RecordedCall) -> bool:
        """Whether it is a search that left its board changed."""
        is_changed = call.board_after not in (call.board, call.position, None)
        return self.is_a_search(call) and is_changed and call.position != call.root

    def _is_opaque(self, call: RecordedCall) -> bool:
        return not (self.is_a_search(call) or call in self.choices.moves or self.is_a_helper(call))

    def _misled_by(self, call: RecordedCall) -> RecordedCall | None:
        sources = list(self.sources(call))
        searches = [each for each in sources if not self.is_a_helper(each)]
        if call.position.finished and call.caller and not self.is_a_helper(call):
            searches = [each for each in searches if each.position == call.position]
            # Whoever made the last move may have looked for a winner.
            sources += [c for c in call.caller.calls if call.position in (c.board, c.board_after)]
        helpers = list(self._wrong_helpers(sources))
        if strays := self.strays(call):
            # A move that is not taken back shows only in the boards that come after it.
            before = searches[: searches.index(strays[0])]
            return next(iter([*helpers, *filter(self._spoils, before)]), None)
        if self.misdirected(call):
            return next(iter(helpers), None)
        spoilers = list(filter(self._spoils, searches))
        if call.has_returned and not self.is_wrong(call):
            return next(iter(spoilers), None)
        wrong = [each for each in searches if self.is_wrong(each) or not each.has_returned]
        return next(iter([*wrong, *helpers, *spoilers]), None)

    def _wrong_helpers(self, calls: list[RecordedCall]) -> Iterator[RecordedCall]:
        """Those that are wrong, looking into those that may only have used a wrong answer."""
        for call in filter(self.is_a_helper, calls):
            if self.is_wrong(call):
                yield call
            elif not self.helpers.has_signalled(call):
                yield from self._wrong_helpers(call.calls)

    def _is_sure(self, call: RecordedCall) -> bool:
        """Whether it is the engine's own, and no call of unknown meaning could have misled it."""
        if call.function == OUTSIDE or any(map(self._is_opaque, call.calls)):
            return False
        helpers = list(filter(self.is_a_helper, call.calls))
        has_gone_on = next(self.conventions.steps(call), None) is not None
        if self.is_a_helper(call) or (has_gone_on and not call.position.finished):
            return True
        if call.position.finished and any(map(self.helpers.has_signalled, helpers)):
            return True
        unknown = (each for each in helpers if each.has_a_board and not self.assessment(each))
        return not any(isinstance(each.result, bool | None) for each in unknown)

    def _assess(self, call: RecordedCall) -> Assessment | None:
        is_an_evaluation = call.function in self.conventions.evaluations and call.position.finished
        if self.is_a_helper(call) and not is_an_evaluation:
            return self.helpers.assess(call)
        if not call.has_returned or true_score(call.position) is None:
            return None
        chooses = call in self.choices.moves and not call.position.finished
        reader = self.choices.readers.get(call.function)
        has_only_a_move = chooses and (
            self.conventions.value(call) is None or (reader and not reader.keys)
        )
        of_the_value = None
        if (is_an_evaluation or self.is_a_search(call)) and not has_only_a_move:
            of_the_value = self._assess_the_value(call)
        # The move beside a value that is only a bound need not be the best.
        if chooses and (not of_the_value or of_the_value.returned == of_the_value.right):
            return self._assess_the_move(call)
        return of_the_value

    def _assess_the_move(self, call: RecordedCall) -> Assessment:
        cell = self.choices.moves[call]
        right = right_moves()[call.position]
        if cell is None:
            return Assessment(with_tuples(call.result), divmod(min(right), 3), is_wrong=True)
        best = cell if cell in right else min(right)
        return Assessment(divmod(cell, 3), divmod(best, 3), cell not in right)

    def _assess_the_value(self, call: RecordedCall) -> Assessment:
        conventions = self.conventions
        value = conventions.value(call)
        truth = conventions.view(call).sign(call) * (true_score(call.position) or 0)
        if value is None:
            return Assessment(with_tuples(call.result), self._in_its_scale(call, truth), True)
        is_a_start = math.isinf(value) and math.isfinite(self._in_its_scale(call, truth) or 0)
        if conventions.outcome(value) == truth and not is_a_start:
            return Assessment(value, value, is_wrong=False)
        alpha, beta = conventions.window(call)
        fails_low = alpha is not None and value <= alpha and truth <= conventions.outcome(alpha)
        fails_high = beta is not None and value >= beta and truth >= conventions.outcome(beta)
        return Assessment(value, self._in_its_scale(call, truth), not (fails_low or fails_high))

    def _in_its_scale(self, call: RecordedCall, truth: int) -> float | None:
        """The value that the engine gives that outcome, if it shows one, best at the same depth."""
        conventions = self.conventions
        depth = call.depth + (table_for(CLASSIC).look_up(call.position).value.plies or 0)
        leaves = [leaf for leaf in conventions.leaves if true_score(leaf.position) is not None]
        if any(math.isinf(conventions.value(c) or 0) for c in leaves if not c.position.winner):
            leaves = [leaf for leaf in leaves if math.isfinite(conventions.value(leaf) or 0)]
        for leaf in sorted(leaves, key=lambda leaf: (leaf.depth != depth, leaf.root != call.root)):
            value = conventions.value(leaf) or 0
            outcome = conventions.view(leaf).sign(leaf) * (true_score(leaf.position) or 0)
            for each in (value, conventions.opposite(value)):
                if conventions.outcome(value) == outcome and conventions.outcome(each) == truth:
                    return each
        return None if truth else 0
