"""Finds out by experiment which of an engine's functions are at fault.

Each is judged with the others replaced by right ones, so one bug costs once and hides no other. A
function that does better among its own neighbours, whose habits it may rely on, keeps that result.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ttt_tui.checker.asking import Play, ask_everywhere
from ttt_tui.checker.findings import Finding, finding_of
from ttt_tui.checker.host.specification import (
    ACTIONS_AS_A_LIST,
    RIGHT_FUNCTIONS,
    Requirement,
    board_of,
)
from ttt_tui.checker.marks import STEPS, FunctionCheck, Tally
from ttt_tui.checker.process import NotCheckedError, NotRunningError, Reply
from ttt_tui.checker.recursion.records import read_recordings
from ttt_tui.checker.recursion.slips import cause_of_a_crash, missing_return, shared_rows
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.engine.judgement import Verdict, positions_for, right_moves
from ttt_tui.game.position import Position


class Blame(NamedTuple):
    functions: Mapping[str, FunctionCheck]
    suspect: str | None
    own_play: Play
    """The play that `minimax` itself answers for."""
    replaced: Sequence[str]
    """The functions that were put right for that play."""


def assign_blame(runner: EngineRunner, play: Play) -> Blame:
    """Judge every function, and pick the one to mend first."""
    functions = dict(check_functions(runner))
    faulty = [name for name, check in functions.items() if check.wrong and not check.is_missing]
    own_play = play
    replaced: Sequence[str] = ()
    if faulty and (play.failed or play.not_tuples):
        own_play, replaced = _better_play(runner, play, functions)
    minimax = check_moves(own_play, positions_for(runner.options.side))
    if _owes_functions(runner):
        is_given_up = own_play.judgement.verdict is Verdict.GIVEN_UP
        at_the_end = FunctionCheck() if is_given_up else _check_function(runner, "minimax")
        minimax = with_the_form(
            minimax, {**own_play.not_tuples, **own_play.with_values}, at_the_end
        )
    functions["minimax"] = minimax
    suspect = _spoiler(runner, functions, faulty, play, own_play) or _gravest(functions, own_play)
    return Blame(functions, suspect, own_play, replaced)


def check_functions(runner: EngineRunner) -> Iterator[tuple[str, FunctionCheck]]:
    """The functions other than `minimax`, in order. Only with `cs50` is a missing one a fault."""
    for name in RIGHT_FUNCTIONS if _owes_functions(runner) else ():
        if name in runner.loaded["defined"]:
            yield name, _check_function(runner, name)
        elif runner.options.cs50:
            yield name, missing(name)


def missing(name: str) -> FunctionCheck:
    return FunctionCheck(1, example=f"{name} is not defined", is_missing=True)


def check_moves(play: Play, positions: Sequence[Position]) -> FunctionCheck:
    """The rules on the moves alone. A position that it was never asked counts as failed."""
    choices = [at for at in positions if at.moves and len(right_moves()[at]) < len(at.moves)]
    right = sum(play.answers.get(at) in right_moves()[at] for at in choices)
    judgement = play.judgement
    outcomes = {at: f"gave {divmod(cell, 3)}" for at, cell in judgement.wrong.items()}
    outcomes |= {at: f"failed ({fault})" for at, fault in judgement.faults.items() if at.moves}
    example = _example(outcomes)
    tallies = [Tally(rule, right >= least * len(choices)) for rule, least in STEPS.items()]
    tallies.append(Tally(Requirement.EVERY_MOVE, judgement.verdict is Verdict.PERFECT, example))
    is_blank = not right and all(
        each.error == "NotImplementedError" for each in judgement.faults.values()
    )
    is_blank = is_blank and not judgement.wrong
    return FunctionCheck(
        len(play.failed), tuple(tallies), example, is_blank=is_blank, choices=(right, len(choices))
    )


def with_the_form(
    moves: FunctionCheck, slips: Mapping[Position, str], at_the_end: FunctionCheck | None = None
) -> FunctionCheck:
    """Add what is asked of `minimax` beyond the right moves."""
    simplest = next(iter(slips), None)
    example = simplest and f"minimax({board_of(simplest)!r}) {slips[simplest]}"
    tallies = [*moves.tallies, Tally(Requirement.MOVE_ALONE, not slips, example)]
    check = moves._replace(wrong=max(moves.wrong, len(slips)), example=moves.example or example)
    if at_the_end:
        tallies += at_the_end.tallies or [
            Tally(Requirement.NONE_AT_THE_END, False, at_the_end.example)
        ]
        check = check._replace(wrong=check.wrong + at_the_end.wrong)
        if not check.example:
            check = check._replace(example=at_the_end.example, finding=at_the_end.finding)
    return check._replace(tallies=tuple(tallies))


def _owes_functions(runner: EngineRunner) -> bool:
    """A command owes only moves, and so does an adapted engine unless `cs50` is set."""
    return bool(runner.submission.file) and (runner.options.cs50 or not runner.adapter)


def _check_function(runner: EngineRunner, name: str) -> FunctionCheck:
    check = _try_function(runner, name, "right")
    for neighbours in ("mended", "own"):
        if check.broken:
            check = max(check, _try_function(runner, name, neighbours), key=lambda c: c.points(100))
    return check


def _try_function(runner: EngineRunner, name: str, neighbours: str) -> FunctionCheck:
    reply = runner.check(name, neighbours)
    if "fault" in reply:
        fault = runner.fault_of(reply)
        example = f"{reply.get('call') or f'{name}()'} did not finish: {fault}"
        return FunctionCheck(1, example=example, finding=finding_of(fault))
    tallies = tuple(
        Tally(Requirement[rule], not example, example) for rule, example in reply["tallies"]
    )
    finding = _finding(runner, name, reply["recording"]) if "recording" in reply else None
    return FunctionCheck(
        reply["wrong"], tallies, reply["example"], finding, is_blank=reply["is_blank"]
    )


def _finding(runner: EngineRunner, name: str, recording: Reply) -> Finding | None:
    """What the recording of a function's simplest failing call shows, or else where it returned."""
    failure = runner.fault_of(recording["failure"]) if "failure" in recording else None
    [root] = read_recordings([(Position(), recording)])
    if not root:
        return failure and finding_of(failure)
    if failure:
        return cause_of_a_crash(root, failure)[1]
    call = root.calls[0]
    ending = missing_return(call)
    # To end without a `return` is a usual way to say that nobody has won.
    is_meant = name == "winner" and ending and not ending.sentences[1:]
    return shared_rows(call) or (None if is_meant else ending) or call.finding(call.changed_at)


def _better_play(
    runner: EngineRunner, play: Play, functions: Mapping[str, FunctionCheck]
) -> tuple[Play, Sequence[str]]:
    """The play with right functions, unless the engine fails more often with them."""
    broken = {tally.requirement for check in functions.values() for tally in check.broken}
    as_a_list = {"actions": ACTIONS_AS_A_LIST} if Requirement.SET_OF_TUPLES in broken else {}
    replaced = [as_a_list.get(name, name) for name in RIGHT_FUNCTIONS]
    try:
        with runner.with_right(replaced) as mended:
            alone = ask_everywhere(mended).without_values
    except NotCheckedError:
        raise
    except NotRunningError:
        return play, ()

    def right_answers(each: Play) -> int:
        return len(each.answers) - len(each.failed)

    # Both may have faults of their own making, and then the one with right functions shows them.
    has_new_errors = len(alone.judgement.faults) > len(play.judgement.faults)
    is_worse = has_new_errors and right_answers(play) > right_answers(alone)
    return (play, ()) if is_worse else (alone, replaced)


def _example(outcomes: Mapping[Position, str]) -> str | None:
    simplest = min(outcomes, key=lambda at: len(at.moves), default=None)
    if simplest is None:
        return None
    right = " or ".join(str(divmod(cell, 3)) for cell in sorted(right_moves()[simplest]))
    return f"minimax({board_of(simplest)!r}) {outcomes[simplest]}, but should give {right}"


def _spoiler(
    runner: EngineRunner,
    functions: Mapping[str, FunctionCheck],
    faulty: list[str],
    play: Play,
    own_play: Play,
) -> str | None:
    """The function, other than `minimax`, that makes the engine play worse than it would."""
    own_failures = set(own_play.failed)
    spoiled = [at for at in play.failed if at not in own_failures]
    if own_failures:  # A faulty search may answer differently by chance.
        faulty = [name for name in faulty if functions[name].breaks_the_game]
    if not spoiled or not faulty:
        return None
    faulty = sorted(faulty, key=lambda name: not functions[name].breaks_the_game)
    cures = (name for name in faulty if len(faulty) == 1 or _cures(runner, name, spoiled[0]))
    return next(cures, faulty[0])


def _cures(runner: EngineRunner, function: str, position: Position) -> bool:
    """Whether to mend that one function is enough for a right move there."""
    try:
        with runner.with_right([function]) as mended:
            return mended.answer(position) in right_moves()[position]
    except NotRunningError:
        return False


def _gravest(functions: Mapping[str, FunctionCheck], own_play: Play) -> str | None:
    """`minimax` if its moves are wrong, or else the function with the gravest fault."""
    if own_play.failed:
        return "minimax"
    faulty = [name for name, check in functions.items() if check.wrong]
    return min(faulty, key=lambda name: not functions[name].breaks_the_game, default=None)
