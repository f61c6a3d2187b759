"""Records an engine's own search for a move, and finds the first call in it that went wrong."""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import Protocol

from ttt_tui.checker.calls import Call, CallTree
from ttt_tui.checker.findings import Finding
from ttt_tui.checker.process import Reply
from ttt_tui.checker.recursion.comparison import Comparison
from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.explanation import explain
from ttt_tui.checker.recursion.records import OUTSIDE, RecordedCall, move_between, read_recording
from ttt_tui.checker.recursion.slips import cause_of_a_crash, followed_by, missing_return
from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.judgement import Judgement, right_moves
from ttt_tui.game.position import Position

_SAMPLES = {3: 8, 4: 8, 5: 3, 6: 1}
"""How many positions show the engine's conventions, by their empty cells."""
_MOST_POSITIONS = 4
_MOST_EMPTY_FOR_LINES = 6
"""A larger search is recorded by its calls alone, since to follow each line is slow."""
_UNFINISHED = (FaultKind.TIMEOUT, FaultKind.MEMORY, FaultKind.ENDED, FaultKind.OUT_OF_STEP)


class Recordable(Protocol):
    def record(self, positions: Sequence[Position], fresh: bool, in_detail: bool) -> list[Reply]:
        """The calls for each position. A fresh engine remembers nothing from other positions."""

    def positions_like(self, position: Position) -> Iterable[Position]:
        """Those in which it can be recorded, and plays by the same conventions."""

    def fault_of(self, reply: Reply) -> Fault: ...


def find_first_wrong_call(engine: Recordable, judgement: Judgement) -> CallTree | None:
    """Its search in the simplest position that shows what went wrong. A crash goes first."""
    finished = [at for at, fault in judgement.faults.items() if can_be_recorded(fault)]
    positions = [*finished[:1], *islice(judgement.wrong, _MOST_POSITIONS)]
    trees = (call_tree(engine, position) for position in positions)
    return next((tree for tree in trees if tree and tree.finding), None)


def can_be_recorded(fault: Fault) -> bool:
    """Whether the search that led to a fault came to an end."""
    return fault.kind not in _UNFINISHED


def call_tree(engine: Recordable, position: Position) -> CallTree | None:
    """Its search in one position, or `None` if that can't be recorded.

    A fresh engine has empty tables, so its whole search shows. If that one is right, the fault may
    lie in what the running engine has kept from other positions.
    """
    positions = _samples(engine.positions_like(position))
    recordings = zip(positions, engine.record(positions, fresh=True, in_detail=False), strict=True)
    samples = [root for at, each in recordings if (root := read_recording(at, each))]
    trees = []
    for fresh in (True, False):
        [recording] = engine.record([position], fresh, len(position.moves) <= _MOST_EMPTY_FOR_LINES)
        if not (root := read_recording(position, recording)):
            break
        comparison = Comparison(root, Conventions([root, *samples]))
        failure = engine.fault_of(recording["failure"]) if "failure" in recording else None
        culprit, finding = _culprit(comparison, failure)
        # A table that is looked up out of sight would make the caller seem to be at fault.
        has_remembered = (
            culprit
            and comparison.is_a_search(culprit)
            and not comparison.conventions.successors(culprit)
        )
        if fresh or has_remembered:
            trees.append(_tree(comparison, culprit, finding))
        if failure or comparison.is_wrong(root):
            break
    return trees[-1] if trees else None


def _culprit(
    comparison: Comparison, failure: Fault | None
) -> tuple[RecordedCall | None, Finding | None]:
    """A crash stands for itself, unless a slip or a wrong call came before it."""
    root = comparison.root
    wrong = comparison.first_wrong_call()
    if failure and failure.line:
        crashed, finding = cause_of_a_crash(root, failure)
        is_explained = finding.line != failure.line
        if is_explained or not wrong or failure.error in ("NameError", "UnboundLocalError"):
            return None if is_explained else crashed, finding
        return wrong, followed_by(explain(wrong, comparison), failure)
    if wrong:
        return wrong, explain(wrong, comparison)
    return None, None if root.result or failure else missing_return(root.calls[-1])


def _samples(positions: Iterable[Position]) -> list[Position]:
    """Late positions, spread evenly. Those in which the choice of a move matters are preferred."""
    unfinished = [at for at in positions if not at.finished]
    samples: list[Position] = []
    for empty, count in _SAMPLES.items():
        alike = [at for at in unfinished if at.empty.bit_count() == empty]
        alike = [at for at in alike if len(right_moves()[at]) < empty] or alike
        samples += alike[:: len(alike) // count + 1] if len(samples) < 16 else []
    return samples


def _tree(
    comparison: Comparison, culprit: RecordedCall | None, finding: Finding | None
) -> CallTree:
    """The tree has the calls of the search, and of the other calls only the wrong ones."""
    way = [*reversed(list(culprit.callers())), culprit] if culprit else []

    def shown(record: RecordedCall) -> list[RecordedCall]:
        return [
            each
            for each in record.calls
            if each in way or not comparison.is_a_helper(each) or comparison.is_wrong(each)
        ]

    def call(record: RecordedCall) -> Call:
        assessment = comparison.assessment(record)
        return Call(
            *record.function,
            record.last_line or record.function.line,
            record.position,
            move_between((record.caller or record).position, record.position),
            assessment.returned if assessment else record.result,
            assessment.right if assessment else None,
            is_judged=assessment is not None,
            is_wrong=record is culprit or comparison.is_wrong(record),
            calls=tuple(map(call, shown(record))),
            has_returned=record.has_returned,
            printed=record.printed,
        )

    root = comparison.root
    below = shown(root) or root.calls[-1:] * (root.function == OUTSIDE)
    if len(below) == 1 and below[0].position == root.position and root is not culprit:
        root = below[0]  # What merely called the search would only take up a row.
    indexes = (
        shown(caller).index(each) for caller, each in pairwise(way[root is not comparison.root :])
    )
    return CallTree(call(root), tuple(indexes) if culprit else None, finding)
