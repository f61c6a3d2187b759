"""Records an engine's own search for a move, and finds the first call in it that went wrong."""

from ttt_tui.checker.asking import Play
from ttt_tui.checker.findings import Finding, finding_of
from ttt_tui.checker.played.playing import Replay
from ttt_tui.checker.process import RESTARTS
from ttt_tui.checker.recursion.calls import Call, CallTree
from ttt_tui.checker.recursion.causes import first_wrong_call
from ttt_tui.checker.recursion.comparison import compare
from ttt_tui.checker.recursion.explanation import explain
from ttt_tui.checker.recursion.records import read_recordings
from ttt_tui.checker.recursion.slips import crashed_call, followed_by, missing_return, slip_behind
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.engine.faults import Fault
from ttt_tui.game import Position

_SAMPLES = 24
"""So many late positions show the engine's conventions."""
_MOST_POSITIONS = 4
_MOST_EMPTY_FOR_LINES = 6
"""A larger search is recorded by its calls alone, since to follow each line is slow."""


def find_first_wrong_call(engine: EngineRunner | Replay, play: Play) -> CallTree | None:
    """Its search in the simplest position that shows what went wrong.

    A crash goes first. A wrong move that it may not make again is passed over.
    """
    finished = [at for at, fault in play.judgement.faults.items() if fault.kind not in RESTARTS]
    steady = [at for at in play.judgement.wrong if at not in play.varied]
    positions = finished[:1] + steady[:_MOST_POSITIONS]
    trees = (call_tree(engine, position) for position in positions)
    return next((tree for tree in trees if tree and tree.finding), None)


def call_tree(engine: EngineRunner | Replay, position: Position) -> CallTree | None:
    """Its search in one position, or `None` if that can't be recorded.

    The tree has the calls of the search, and of the other calls only the wrong ones.
    """
    late = [at for at in engine.positions_like(position) if 3 <= len(at.moves) <= 5]
    others = late[:: len(late) // _SAMPLES + 1]
    recordings = engine.record(others, in_detail=False)
    [recording] = engine.record([position], in_detail=len(position.moves) <= _MOST_EMPTY_FOR_LINES)
    root, *samples = read_recordings([(position, recording), *zip(others, recordings, strict=True)])
    if not root:
        return None
    failure = engine.fault_of(recording["failure"]) if "failure" in recording else None
    if recording["is_whole"]:  # A part of a search would show calls that seem to search nothing.
        compare(root, list(filter(None, samples)))
    culprit, finding = _culprit(root, failure)
    way = (culprit or root.calls[-1]).stack()
    for call in root.walk():
        call.calls = [c for c in call.calls if c in way or c.is_wrong or not c.is_a_helper]
    if [call.position for call in root.calls] == [position] and root is not culprit:
        [root] = root.calls  # What merely called the search would only take up a row.
    return CallTree(root, culprit, finding)


def _culprit(root: Call, failure: Fault | None) -> tuple[Call | None, Finding | None]:
    """A crash stands for itself, unless a slip or a wrong call came before it."""
    wrong = first_wrong_call(root)
    finding = explain(wrong) if wrong else None
    if not failure:
        return wrong, finding or (None if root.result else missing_return(root.calls[-1]))
    if not failure.line:
        return wrong, finding
    if slip := slip_behind(root, failure):
        return None, slip
    if finding and failure.error not in ("NameError", "UnboundLocalError"):
        return wrong, followed_by(finding, failure)
    return crashed_call(root), finding_of(failure)
