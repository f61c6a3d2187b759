"""Records an engine's own search for a move, and finds the first call in it that went wrong."""

from collections.abc import Sequence
from itertools import islice, pairwise

from ttt_tui.checker.asking import Play
from ttt_tui.checker.calls import Call, CallTree
from ttt_tui.checker.recursion.causes import explain
from ttt_tui.checker.recursion.comparison import Comparison
from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.records import RecordedCall, move_between, read_recording
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.judgement import positions_for, right_moves
from ttt_tui.game.position import Player, Position

_SAMPLES = {3: 8, 4: 8, 5: 2}
"""How many positions show the engine's conventions, by their empty cells."""
_MOST_POSITIONS = 4
_UNFINISHED = (FaultKind.TIMEOUT, FaultKind.MEMORY, FaultKind.ENDED, FaultKind.OUT_OF_STEP)


def call_tree(runner: EngineRunner, position: Position) -> CallTree | None:
    """Its search in one position, or `None` for a command, or if that can't be recorded."""
    if not runner.submission.file:
        return None
    return _call_tree(runner, position, _record(runner, _samples(runner.options.side), fresh=True))


def find_first_wrong_call(runner: EngineRunner, play: Play) -> CallTree | None:
    """Its search in the simplest position that shows a first wrong call. Wrong moves go first."""
    faults = play.judgement.faults
    finished = [at for at, fault in faults.items() if can_be_recorded(fault)]
    steady = (at for at in play.judgement.wrong if at not in play.varied)
    positions = [*islice(steady, _MOST_POSITIONS), *finished[:1]]
    if not runner.submission.file or not positions:
        return None
    samples = _record(runner, _samples(runner.options.side), fresh=True)
    trees = (_call_tree(runner, position, samples) for position in positions)
    return next((tree for tree in trees if tree and tree.first_wrong is not None), None)


def can_be_recorded(fault: Fault) -> bool:
    """Whether the search that led to a fault came to an end."""
    return fault.kind not in _UNFINISHED


def _samples(side: Player | None) -> list[Position]:
    """Late positions in which the choice of a move matters, spread evenly."""
    risky = [at for at in positions_for(side) if len(right_moves()[at]) < at.empty.bit_count()]
    samples = []
    for empty, count in _SAMPLES.items():
        alike = [at for at in risky if at.empty.bit_count() == empty]
        samples += alike[:: len(alike) // count + 1]
    return samples


def _record(runner: EngineRunner, positions: Sequence[Position], fresh: bool) -> list[RecordedCall]:
    recordings = zip(positions, runner.record(positions, fresh), strict=True)
    return [root for at, calls in recordings if calls and (root := read_recording(at, calls))]


def _call_tree(
    runner: EngineRunner, position: Position, samples: list[RecordedCall]
) -> CallTree | None:
    """A fresh import has empty tables, so its whole search shows. If that one is right, the fault
    may lie in what the running engine has kept from other positions.
    """
    fresh = _compare(runner, position, samples, fresh=True)
    if not fresh:
        return None
    if fresh.is_wrong(fresh.root) or not fresh.root.has_returned:
        return _tree(fresh, fresh.first_wrong_call())
    used = _compare(runner, position, samples, fresh=False)
    culprit = used and used.first_wrong_call()
    # A table that is looked up out of sight would make the caller seem to be at fault.
    if used and culprit and used.is_a_search(culprit) and not used.conventions.successors(culprit):
        return _tree(used, culprit)
    return _tree(fresh, None)


def _compare(
    runner: EngineRunner, position: Position, samples: list[RecordedCall], fresh: bool
) -> Comparison | None:
    roots = _record(runner, [position], fresh)
    conventions = Conventions([*roots, *samples])
    return Comparison(roots[0], conventions) if roots and conventions.searches else None


def _tree(comparison: Comparison, culprit: RecordedCall | None) -> CallTree:
    """The tree has the calls of the search, and of the other calls only the wrong ones."""
    way = [*reversed(list(culprit.callers())), culprit] if culprit else []

    def shown(record: RecordedCall) -> list[RecordedCall]:
        return [
            each
            for each in record.calls
            if each in way or not comparison.is_a_helper(each) or comparison.is_wrong(each)
        ]

    def call(record: RecordedCall) -> Call:
        finding = comparison.finding(record)
        return Call(
            *record.function,
            record.last_line,
            record.position,
            move_between((record.caller or record).position, record.position),
            finding.returned if finding else record.result,
            finding.right if finding else None,
            is_judged=finding is not None,
            is_wrong=record is culprit or comparison.is_wrong(record),
            calls=tuple(map(call, shown(record))),
        )

    if not culprit:
        return CallTree(call(comparison.root))
    indexes = tuple(shown(caller).index(each) for caller, each in pairwise(way))
    return CallTree(call(comparison.root), indexes, explain(culprit, comparison))
