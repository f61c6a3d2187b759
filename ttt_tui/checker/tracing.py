"""Records an engine's own search for a move, and finds the first call in it that went wrong."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Protocol

from ttt_tui.checker.findings import Finding
from ttt_tui.checker.process import RESTARTS, Reply
from ttt_tui.checker.recursion.calls import Call, CallTree
from ttt_tui.checker.recursion.causes import first_wrong_call
from ttt_tui.checker.recursion.comparison import compare
from ttt_tui.checker.recursion.explanation import explain
from ttt_tui.checker.recursion.records import read_recordings
from ttt_tui.checker.recursion.slips import cause_of_a_crash, followed_by, missing_return
from ttt_tui.engine.faults import Fault
from ttt_tui.engine.judgement import Judgement, right_moves
from ttt_tui.game.position import Position

_SAMPLES = {3: 8, 4: 8, 5: 3, 6: 1}
"""How many positions show the engine's conventions, by their empty cells."""
_MOST_POSITIONS = 4
_MOST_EMPTY_FOR_LINES = 6
"""A larger search is recorded by its calls alone, since to follow each line is slow."""


class Recordable(Protocol):
    def record(self, positions: Sequence[Position], fresh: bool, in_detail: bool) -> list[Reply]:
        """The calls for each position. A fresh engine begins with empty tables."""

    def positions_like(self, position: Position) -> Iterable[Position]:
        """Those in which it can be recorded, and plays by the same conventions."""

    def fault_of(self, reply: Reply) -> Fault: ...


def find_first_wrong_call(engine: Recordable, judgement: Judgement) -> CallTree | None:
    """Its search in the simplest position that shows what went wrong. A crash goes first."""
    finished = [at for at, fault in judgement.faults.items() if fault.kind not in RESTARTS]
    positions = [*finished[:1], *islice(judgement.wrong, _MOST_POSITIONS)]
    trees = (call_tree(engine, position) for position in positions)
    return next((tree for tree in trees if tree and tree.finding), None)


def call_tree(engine: Recordable, position: Position) -> CallTree | None:
    """Its search in one position, or `None` if that can't be recorded.

    The tree has the calls of the search, and of the other calls only the wrong ones.
    """
    others = _samples(engine.positions_like(position))
    recordings = engine.record(others, fresh=True, in_detail=False)
    in_detail = len(position.moves) <= _MOST_EMPTY_FOR_LINES
    [recording] = engine.record([position], fresh=True, in_detail=in_detail)
    root, *samples = read_recordings([(position, recording), *zip(others, recordings, strict=True)])
    if not root:
        return None
    failure = engine.fault_of(recording["failure"]) if "failure" in recording else None
    compare(root, list(filter(None, samples)))
    culprit, finding = _culprit(root, failure)
    way = culprit.stack() if culprit else []
    last = root.calls[-1]
    for call in root.walk():
        call.calls = [c for c in call.calls if c in way or c.is_wrong or not c.is_a_helper]
    below = root.calls or ([] if root.definition.line else [last])
    if len(below) == 1 and below[0].position == position and root is not culprit:
        root = below[0]  # What merely called the search would only take up a row.
    return CallTree(root, culprit, finding)


def _culprit(root: Call, failure: Fault | None) -> tuple[Call | None, Finding | None]:
    """A crash stands for itself, unless a slip or a wrong call came before it."""
    wrong = first_wrong_call(root)
    if failure and failure.line:
        crashed, finding = cause_of_a_crash(root, failure)
        is_explained = finding.line != failure.line
        if is_explained or not wrong or failure.error in ("NameError", "UnboundLocalError"):
            return None if is_explained else crashed, finding
        return wrong, followed_by(explain(wrong), failure)
    if wrong:
        return wrong, explain(wrong)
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
