"""Compares an engine's calls for one move with the truth, and finds the first that went wrong."""

import math
from collections.abc import Iterator
from statistics import mode

from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.helpers import Finding, is_harmless, judge_helper
from ttt_tui.checker.recursion.records import RecordedCall, is_number, true_score
from ttt_tui.checker.recursion.sides import Sides
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical


class Comparison:
    def __init__(self, root: RecordedCall, conventions: Conventions) -> None:
        self.root = root
        self.conventions = conventions
        self._sides = Sides(conventions)
        self._findings: dict[RecordedCall, Finding | None] = {}

    def is_a_search(self, call: RecordedCall) -> bool:
        return call.function in self.conventions.searches

    def is_a_helper(self, call: RecordedCall) -> bool:
        """Whether it takes no part in the recursion."""
        return call.caller is not None and not any(map(self.is_a_search, call.walk()))

    def finding(self, call: RecordedCall) -> Finding | None:
        """What it gave and what is right, or `None` if that can't be told."""
        if call not in self._findings:
            self._findings[call] = self._judge(call)
        return self._findings[call]

    def is_wrong(self, call: RecordedCall) -> bool:
        finding = self.finding(call)
        return finding is not None and finding.is_wrong

    def first_wrong_call(self) -> RecordedCall | None:
        """Go down from the root for as long as a call was misled by another."""
        call = self.root
        if call.has_returned and not self.is_wrong(call):
            return None
        while cause := self._misled_by(call):
            call = cause
        return call if call.has_returned and self._is_sure(call) else None

    def sources(self, call: RecordedCall) -> Iterator[RecordedCall]:
        """Its own calls, looking through those that search but whose result means nothing known."""
        for each in call.calls:
            if self._is_opaque(each):
                yield from self.sources(each)
            else:
                yield each

    def strays(self, call: RecordedCall) -> list[RecordedCall]:
        """Its searches of a board that none of its moves leads to."""
        if call.position.finished or self.is_a_helper(call):
            return []
        near = {
            canonical(at) for at in [call.position, *map(call.position.play, call.position.moves)]
        }
        searches = filter(self.is_a_search, self.sources(call))
        return [each for each in searches if canonical(each.position) not in near]

    def misdirected(self, call: RecordedCall) -> list[RecordedCall]:
        """Its searches that went wrong because it had them play for the wrong side."""
        return [
            each
            for each in self.sources(call)
            if not call.position.finished
            and self._sides.is_for_the_wrong_side(each)
            and (self.is_wrong(each) or self.strays(each))
        ]

    def _spoils(self, call: RecordedCall) -> bool:
        """Whether it is a search that left its board changed."""
        return self.is_a_search(call) and call.board_after not in (call.board, call.position)

    def _is_opaque(self, call: RecordedCall) -> bool:
        means_something = self.is_a_search(call) or self.conventions.gives_a_move(call)
        return not means_something and not self.is_a_helper(call)

    def _misled_by(self, call: RecordedCall) -> RecordedCall | None:
        sources = list(self.sources(call))
        helpers = list(self._wrong_helpers(sources))
        searches = [each for each in sources if not self.is_a_helper(each)]
        if call.position.finished:
            searches = [each for each in searches if each.position == call.position]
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
        """Those that are wrong, looking into those whose meaning is unknown."""
        for call in filter(self.is_a_helper, calls):
            if self.is_wrong(call):
                yield call
            elif not self.finding(call):
                yield from self._wrong_helpers(call.calls)

    def _is_sure(self, call: RecordedCall) -> bool:
        """Whether no call whose meaning is unknown could have misled it."""
        if any(map(self._is_opaque, call.calls)):
            return False
        if self._took_its_move_from_a_variable(call):
            return False
        value = self.conventions.value(call)
        given = [
            abs(self.conventions.value(step) or 0) for step in self.conventions.successors(call)
        ]
        if given and value is not None and abs(value) not in given and not self.strays(call):
            return True  # No answer about the rules could make it invent a value.
        helpers = filter(self.is_a_helper, call.calls)
        unknown = {helper.function for helper in helpers if not self.finding(helper)}
        return all(is_harmless(self.conventions.calls[function]) for function in unknown)

    def _took_its_move_from_a_variable(self, call: RecordedCall) -> bool:
        """Whether it left the choice to a search that returns no move, and must have stored one."""
        searches = [each for each in self.sources(call) if not self.is_a_helper(each)]
        gives_a_move = self.conventions.gives_a_move
        is_silent = all(e.position == call.position and not gives_a_move(e) for e in searches)
        has_a_cause = is_number(call.result) or self.misdirected(call)
        return gives_a_move(call) and bool(searches) and is_silent and not has_a_cause

    def _judge(self, call: RecordedCall) -> Finding | None:
        conventions = self.conventions
        is_an_evaluation = call.function in conventions.evaluations
        if self.is_a_helper(call) and not is_an_evaluation:
            return judge_helper(call)
        if not call.has_returned or true_score(call.position) is None:
            return None
        if is_an_evaluation and not call.position.finished:
            return self._judge_an_early_evaluation(call)
        gives_a_move = conventions.gives_a_move(call)
        of_the_value = None
        should_have_a_value = conventions.value(call) is not None or not gives_a_move
        if should_have_a_value and (is_an_evaluation or self.is_a_search(call)):
            of_the_value = self._judge_the_value(call)
        # The move beside a value that is only a bound need not be the best.
        if gives_a_move and (not of_the_value or of_the_value.returned == of_the_value.right):
            return self._judge_the_move(call)
        return of_the_value

    def _judge_the_move(self, call: RecordedCall) -> Finding:
        cell = self.conventions.move(call)
        right = right_moves()[call.position]
        if cell is None:
            return Finding(_with_tuples(call.result), divmod(min(right), 3), is_wrong=True)
        best = cell if cell in right else min(right)
        return Finding(divmod(cell, 3), divmod(best, 3), cell not in right)

    def _judge_the_value(self, call: RecordedCall) -> Finding:
        conventions = self.conventions
        value = conventions.value(call)
        truth = conventions.view(call).sign(call) * (true_score(call.position) or 0)
        if value is None:
            return Finding(_with_tuples(call.result), self._in_its_scale(call, truth), True)
        is_a_start = math.isinf(value) and math.isfinite(self._in_its_scale(call, truth))
        if conventions.outcome(value) == truth and not is_a_start:
            return Finding(value, value, is_wrong=False)
        alpha, beta = conventions.window(call)
        fails_low = alpha is not None and value <= alpha and truth <= conventions.outcome(alpha)
        fails_high = beta is not None and value >= beta and truth >= conventions.outcome(beta)
        return Finding(value, self._in_its_scale(call, truth), not (fails_low or fails_high))

    def _judge_an_early_evaluation(self, call: RecordedCall) -> Finding:
        """Before the end it may estimate. But if it mostly gives 0 or `None`, it always should."""
        calls = self.conventions.calls[call.function]
        results = [repr(each.result) for each in calls if not each.position.finished]
        usual = next(each.result for each in calls if repr(each.result) == mode(results))
        is_wrong = (
            not usual and call.result != usual and results.count(repr(usual)) > 0.7 * len(results)
        )
        return Finding(call.result, usual if is_wrong else call.result, is_wrong)

    def _in_its_scale(self, call: RecordedCall, truth: int) -> float:
        """The value that the engine gives that outcome, if possible at the same depth."""
        conventions = self.conventions
        plies = table_for(CLASSIC).look_up(call.position).value.plies or 0
        depth = call.depth + plies

        def distance(leaf: RecordedCall) -> tuple[bool, bool, bool]:
            is_alike = self.is_a_search(leaf) == self.is_a_search(call)
            return not is_alike, leaf.depth != depth, leaf.root != call.root

        ties = (leaf for leaf in conventions.leaves if not leaf.position.winner)
        if any(math.isinf(conventions.value(leaf) or 0) for leaf in ties):
            return truth  # The finished boards show a starting value, and no scale.
        for leaf in sorted(conventions.leaves, key=distance):
            value = conventions.value(leaf) or 0
            outcome = conventions.view(leaf).sign(leaf) * (true_score(leaf.position) or 0)
            if conventions.outcome(value) == outcome and outcome in (truth, -truth):
                if outcome == truth:
                    return value
                if conventions.outcome(conventions.opposite(value)) == truth:
                    return conventions.opposite(value)
        return truth


def _with_tuples(result: object) -> object:
    """JSON turned the engine's tuples into lists."""
    return tuple(map(_with_tuples, result)) if isinstance(result, list) else result
