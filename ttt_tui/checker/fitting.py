"""Starts an engine, by way of the first adapter that fits it."""

from contextlib import ExitStack
from pathlib import Path

from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.runner import EngineRunner, NoEngineError, NotRunningError
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.judgement import positions_for
from ttt_tui.engine.solver import Stop

_TRIALS = 12
_WAY_ON = "--adapter FILE can call an engine of another shape"


def open_engine(submission: Submission, options: CheckOptions, stop: Stop) -> EngineRunner:
    """A running engine, which the caller must close. Raises `NotRunningError`."""
    if submission.unreadable:
        raise NotRunningError(submission.unreadable)
    if submission.missing and not submission.is_named:
        advice = f"; {_WAY_ON}" if submission.file and not options.adapters else ""
        raise NoEngineError(submission.missing + advice)
    adapter = _choose(submission, options, stop) if options.adapters and submission.file else None
    return _start(submission, options, stop, adapter)


def _start(
    submission: Submission, options: CheckOptions, stop: Stop, adapter: Path | None
) -> EngineRunner:
    with ExitStack() as unless_it_runs:
        runner = unless_it_runs.enter_context(EngineRunner(submission, options, stop, adapter))
        if submission.file:
            runner.start()
            lack = runner.loaded["shape"]
            if "minimax" not in runner.loaded["defined"]:
                lack = submission.missing or "it defines no minimax(board)"
            if lack:
                raise NoEngineError(f"{lack}; {_WAY_ON}", runner.write_adapter())
        unless_it_runs.pop_all()
    return runner


def _choose(submission: Submission, options: CheckOptions, stop: Stop) -> Path | None:
    """The first adapter that gives legal moves in some late positions, or else the most of them.

    The file's own `minimax(board)` is tried last, and `None` stands for it.
    """
    late = [at for at in positions_for(options.side) if at.empty.bit_count() in (2, 3)]
    trials = late[:: len(late) // _TRIALS]
    legal_moves: dict[Path | None, int] = {}
    misfits = []
    adapter_source = None
    for adapter in [*options.adapters, None]:
        try:
            with _start(submission, options, stop, adapter) as runner:
                answers = [answer for _, answer in runner.answers(trials)]
        except NoEngineError as error:
            adapter_source = error.adapter_source
            continue
        except NotRunningError as error:
            if not error.fault or not _is_in(adapter, error.fault):
                raise
            answers = [error.fault]
        faults = [answer for answer in answers if isinstance(answer, Fault)]
        if not faults:
            return adapter
        if len(faults) == len(answers) and all(_is_in(adapter, fault) for fault in faults):
            misfits.append(faults[0])
        else:
            legal_moves[adapter] = len(answers) - len(faults)
    if legal_moves:
        return max(legal_moves, key=legal_moves.__getitem__)
    which = "no adapter fits it" if options.adapters[1:] else "the adapter does not fit it"
    causes = "; ".join(map(str, misfits)) or "it defines no minimax(board)"
    raise NoEngineError(f"{which}: {causes}", adapter_source)


def _is_in(adapter: Path | None, fault: Fault) -> bool:
    return adapter is not None and fault.kind is FaultKind.EXCEPTION and fault.file == adapter
