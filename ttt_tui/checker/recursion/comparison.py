"""Compares an engine's calls for one move with the truth, and finds the first that went wrong."""

import math
from collections.abc import Iterator, Sequence

from ttt_tui.checker.recursion.calls import Assessment, Call, true_score
from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.helpers import Helpers
from ttt_tui.checker.recursion.moves import choices_in
from ttt_tui.checker.recursion.results import is_number
from ttt_tui.checker.recursion.sides import calls_for_the_wrong_side
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical


class Comparison:
    """To make it gives each call below the root its assessment."""

    def __init__(self, root: Call, samples: Sequence[Call]) -> None:
        self.root = root
        self._conventions = Conventions([root, *samples])
        functions = self._conventions.functions
        self.choices = choices_in(root, functions)
        self.helpers = Helpers(functions)
        self._for_the_wrong_side = calls_for_the_wrong_side(functions)
        for call in root.walk():
            call.assessment = self._assess(call)

    def first_wrong_call(self) -> Call | None:
        """Go down from the root for as long as a call was misled by another."""
        call = self.root
        if call.definition.is_a_helper or (call.has_returned and not call.is_wrong):
            return None
        while cause := next(iter(self._may_have_misled(call)), None):
            call = cause
        return call if call.has_returned and self._is_sure(call) else None

    def sources(self, call: Call) -> Iterator[Call]:
        """Its own calls, looking through those that search but whose result means nothing known."""
        for each in call.calls:
            yield from self.sources(each) if self._is_opaque(each) else [each]

    def strays(self, call: Call) -> list[Call]:
        """Its searches of a board that none of its moves leads to, or of its own board alone."""
        at = call.position
        searches = [each for each in self.sources(call) if each.definition.is_a_search]
        if at.finished:
            return []
        if searches[1:] and all(each.position == at for each in searches):
            return searches
        near = set(map(canonical, [at, *map(at.play, at.moves)]))
        return [each for each in searches if canonical(each.position) not in near]

    def misdirected(self, call: Call) -> list[Call]:
        """Its searches that went wrong because it had them choose for the wrong side."""
        return [
            each
            for each in self.sources(call)
            if not call.position.finished and not each.position.finished
            if each in self._for_the_wrong_side and (each.is_wrong or self.strays(each))
        ]

    def _is_opaque(self, call: Call) -> bool:
        return not (call.definition.is_a_search or call in self.choices or call.is_a_helper)

    def _may_have_misled(self, call: Call) -> list[Call]:
        """The faulty calls that it relied on, with the likeliest cause first."""
        sources = list(self.sources(call))
        searches = [each for each in sources if not each.is_a_helper]
        if call.position.finished and call.caller and not call.is_a_helper:
            searches = [each for each in searches if each.position == call.position]
            # Whoever made the last move may have looked for a winner.
            sources += [c for c in call.caller.calls if call.position in (c.board, c.board_after)]
        helpers = list(self._wrong_helpers(sources))
        if strays := self.strays(call):
            # A move that is not taken back shows only in the boards that come after it.
            return [*helpers, *filter(_spoils, searches[: searches.index(strays[0])])]
        if self.misdirected(call):
            return helpers
        spoilers = list(filter(_spoils, searches))
        if call.has_returned and not call.is_wrong:
            return spoilers
        return [c for c in searches if c.is_wrong or not c.has_returned] + helpers + spoilers

    def _wrong_helpers(self, calls: list[Call]) -> Iterator[Call]:
        """Those that are wrong, looking into those that may only have used a wrong answer."""
        for call in calls:
            if call.is_a_helper and call.is_wrong:
                yield call
            elif call.is_a_helper and not self.helpers.has_signalled(call):
                yield from self._wrong_helpers(call.calls)

    def _is_sure(self, call: Call) -> bool:
        """Whether it is the engine's own, and no call of unknown meaning could have misled it."""
        if not call.definition.line or any(map(self._is_opaque, call.calls)):
            return False
        helpers = [each for each in call.calls if each.is_a_helper]
        if call.is_a_helper or (call.steps and not call.position.finished):
            return True
        if call.position.finished and any(map(self.helpers.has_signalled, helpers)):
            return True
        unknown = (each for each in helpers if each.has_a_board and not each.assessment)
        return not any(isinstance(each.result, bool | None) for each in unknown)

    def _assess(self, call: Call) -> Assessment | None:
        is_an_evaluation = call.definition.is_an_evaluation and call.position.finished
        if call.is_a_helper and not is_an_evaluation:
            return self.helpers.assess(call)
        if not call.has_returned or (score := true_score(call.position)) is None:
            return None
        chooses = call in self.choices and not call.position.finished
        has_only_a_move = chooses and (call.value is None or call.definition.move_keys == ())
        of_the_value = None
        if (is_an_evaluation or call.definition.is_a_search) and not has_only_a_move:
            of_the_value = self._assess_the_value(call, call.sign * score)
        # The move beside a value that is only a bound need not be the best.
        if chooses and (not of_the_value or of_the_value.returned == of_the_value.right):
            return self._assess_the_move(call)
        return of_the_value

    def _assess_the_move(self, call: Call) -> Assessment:
        cell = self.choices[call]
        right = right_moves()[call.position]
        if cell in right:
            return Assessment(divmod(cell, 3), divmod(cell, 3), is_wrong=False)
        returned = call.result if cell is None else divmod(cell, 3)
        return Assessment(returned, divmod(min(right), 3), is_wrong=True)

    def _assess_the_value(self, call: Call, truth: int) -> Assessment:
        value = call.value
        if value is not None and math.isfinite(value) and call.outcome == truth:
            return Assessment(value, value, is_wrong=False)
        plies = table_for(CLASSIC).look_up(call.position).value.plies or 0
        right = self._conventions.value_for(truth, call, call.depth + plies)
        if value is None:
            return Assessment(call.result, right, is_wrong=True)
        return Assessment(value, right, value != right and not self._is_a_bound(call, value, truth))

    def _is_a_bound(self, call: Call, value: float, truth: int) -> bool:
        """Whether the value lies outside the call's window, on the same side as the truth."""
        window = list(call.bounds.values())
        if len(window) < 2:
            only = next(iter(window), None)
            window = [None, only] if call.maximises else [only, None]
        alpha, beta = window
        outcome = self._conventions.outcome
        fails_low = is_number(alpha) and value <= alpha != -math.inf and truth <= outcome(alpha)
        fails_high = is_number(beta) and value >= beta != math.inf and truth >= outcome(beta)
        return fails_low or fails_high


def _spoils(call: Call) -> bool:
    """Whether it is a search that left its board changed."""
    is_changed = call.board_after not in (call.board, call.position, None)
    return call.definition.is_a_search and is_changed and call.position != call.root
