"""Starts an engine that has `minimax(board)`, or else by way of the first adapter that fits it."""

import ast
from contextlib import ExitStack
from pathlib import Path

from ttt_tui.checker.host.specification import HALF_OF_THE_FUNCTIONS, RIGHT_FUNCTIONS
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.process import NoEngineError, NotCheckedError, NotRunningError
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.checker.sources import (
    SourceError,
    defined_names,
    defines_minimax_of_a_board,
    definitions,
    imported_names,
    line_of,
    needs_a_newer_python,
    parse,
)
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.judgement import positions_for
from ttt_tui.engine.solver import Stop
from ttt_tui.game import UnreadableError

_TRIALS = 12


def open_engine(submission: Submission, options: CheckOptions, stop: Stop) -> EngineRunner:
    """A running engine, which the caller must close. Raises `NotRunningError`."""
    if not submission.file and submission.unreadable:
        raise NotRunningError(submission.unreadable)
    if submission.missing and (
        not submission.file or (options.adapters and not submission.is_named)
    ):
        raise NotCheckedError(submission.missing)
    if not submission.file:
        return EngineRunner(submission, options, stop)
    module = read(submission.file)
    if options.adapters:
        return _start(submission, options, stop, _choose(submission, options, stop))
    may_import_it = submission.is_named and imported_names(module) & {"minimax", "*"}
    if not (defines_minimax_of_a_board(module) or may_import_it or is_the_assignment(module)):
        raise NoEngineError(_lack(module))
    return _start(submission, options, stop, None)


def read(file: Path) -> ast.Module:
    """Raises `NotRunningError`."""
    try:
        return parse(file)
    except SourceError as error:
        fault = Fault(FaultKind.EXCEPTION, error.cause, file, error.line)
        if needs_a_newer_python(error.cause, line_of(file, error.line)):
            raise NotCheckedError(f"it seems to need a newer Python: {error}", fault) from None
        raise NotRunningError(str(error), fault) from None
    except UnreadableError as error:
        raise NotRunningError(str(error)) from None


def is_the_assignment(module: ast.Module) -> bool:
    """Whether it defines most of CS50's other functions."""
    names = defined_names(module) & RIGHT_FUNCTIONS.keys()
    return len(names) > HALF_OF_THE_FUNCTIONS


def trial_faults(runner: EngineRunner) -> tuple[list[Fault], int]:
    """What goes wrong in some late positions, and in how many of them it gives a legal move."""
    late = [at for at in positions_for(runner.options.side) if at.empty.bit_count() in (2, 3)]
    answers = dict(runner.answers(late[:: len(late) // _TRIALS]))
    faults = [each for each in answers.values() if isinstance(each, Fault)]
    return faults, len(answers) - len(faults)


def is_in_the_adapter(fault: Fault) -> bool:
    """Only a line of the student's own code is ever a fault's place."""
    return fault.kind is FaultKind.EXCEPTION and fault.file is None


def _lack(module: ast.Module) -> str:
    found = definitions(module, "minimax")
    return (
        f"it has minimax({ast.unparse(found[-1].args):.120}), not minimax(board)"
        if found
        else "it defines no minimax(board)"
    )


def _start(
    submission: Submission, options: CheckOptions, stop: Stop, adapter: Path | None
) -> EngineRunner:
    with ExitStack() as unless_it_runs:
        runner = unless_it_runs.enter_context(EngineRunner(submission, options, stop, adapter))
        runner.start()
        if runner.loaded["shape"] or "minimax" not in runner.loaded["defined"]:
            _refuse_another_shape(runner)
        unless_it_runs.pop_all()
    return runner


def _refuse_another_shape(runner: EngineRunner) -> None:
    """With `cs50`, the assignment without its `minimax` is marked as if that were blank."""
    runner.require_what_its_cells_lacked()
    file = runner.submission.file or Path()
    module = read(file)
    lines = [each.lineno for each in definitions(module, "minimax")]
    if lines[1:] and defines_minimax_of_a_board(module):
        words = (
            f"minimax is defined twice, at lines {lines[-2]} and {lines[-1]}, and only the second "
            "counts; give the one that is not minimax(board) another name"
        )
        raise NotCheckedError(
            words, Fault(FaultKind.BARRED, words, file, lines[-1], function="minimax")
        )
    if runner.loaded["shape"] or not (runner.options.cs50 and is_the_assignment(module)):
        raise NoEngineError(runner.loaded["shape"] or _lack(module))


def _choose(submission: Submission, options: CheckOptions, stop: Stop) -> Path | None:
    """The first adapter that gives legal moves in some late positions, or else the most of them.

    The file's own `minimax(board)` is tried last, and `None` stands for it.
    """
    legal_moves: dict[Path | None, int] = {}
    misfits = []
    for adapter in [*options.adapters, None]:
        try:
            with _start(submission, options, stop, adapter) as runner:
                faults, legal = trial_faults(runner)
        except NoEngineError:
            continue
        except NotRunningError as error:
            if not (adapter and error.fault and is_in_the_adapter(error.fault)):
                raise
            faults, legal = [error.fault], 0
        if not faults:
            return adapter
        if adapter and not legal and all(map(is_in_the_adapter, faults)):
            misfits.append(f"{faults[0]} ({adapter.name})")
        else:
            legal_moves[adapter] = legal
    if legal_moves:
        return max(legal_moves, key=legal_moves.__getitem__)
    which = "no adapter fits it" if options.adapters[1:] else "the adapter does not fit it"
    raise NotCheckedError(f"{which}: {'; '.join(misfits) or 'it defines no minimax(board)'}")
