"""Finds out by experiment which of an engine's functions are at fault.

Each is judged with the others replaced by right ones, so one bug costs once and hides no other. A
function that does better among its own neighbours, whose habits it may rely on, keeps that result.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt_tui.checker.asking import Play, ask_everywhere, without_values
from ttt_tui.checker.findings import Finding, finding_of
from ttt_tui.checker.host.specification import (
    ACTIONS_AS_A_LIST,
    RIGHT_FUNCTIONS,
    Requirement,
    board_of,
)
from ttt_tui.checker.marks import MISSING, NOT_WRITTEN, STEPS, FunctionCheck
from ttt_tui.checker.process import NotCheckedError, NotRunningError, Reply
from ttt_tui.checker.recursion.records import read_recordings
from ttt_tui.checker.recursion.results import pair_words
from ttt_tui.checker.recursion.slips import dropped_value, missing_return, shared_rows, slip_behind
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.engine.judgement import Verdict, positions_for, right_moves
from ttt_tui.game import Position


class Blame(NamedTuple):
    functions: Mapping[str, FunctionCheck]
    suspect: str | None
    own_play: Play
    """The play that `minimax` itself answers for."""


def assign_blame(runner: EngineRunner, play: Play) -> Blame:
    """Judge every function, and pick the one to mend first.

    A command owes only moves, and so does an adapted engine unless `cs50` is set. Only with `cs50`
    is a missing function a fault.
    """
    cs50 = runner.options.cs50
    owes_functions = runner.submission.file and (cs50 or not runner.adapter)
    functions = {
        name: check_function(runner, name)
        for name in RIGHT_FUNCTIONS
        if owes_functions and (cs50 or name in runner.loaded["defined"])
    }
    own_play = _better_play(runner, play, functions)
    suspect = _suspect(runner, functions, play, own_play)
    minimax = check_moves(own_play, positions_for(runner.options.side))
    if owes_functions:
        minimax = with_the_form(minimax, {**own_play.not_tuples, **own_play.with_values})
        is_given_up = own_play.judgement.verdict is Verdict.GIVEN_UP
        end = FunctionCheck(example="") if is_given_up else check_function(runner, "minimax")
        minimax = minimax._replace(
            wrong=minimax.wrong + end.wrong,
            example=minimax.example or end.example,
            rules={**minimax.rules, Requirement.NONE_AT_THE_END: end.example},
            finding=None if minimax.example else end.finding,
        )
    functions["minimax"] = minimax
    return Blame(functions, suspect or ("minimax" if minimax.wrong else None), own_play)


def check_function(runner: EngineRunner, name: str) -> FunctionCheck:
    """`minimax` is tried here on finished boards alone."""
    if name != "minimax" and name not in runner.loaded["defined"]:
        return missing(name)
    check = _try_function(runner, name, "right")
    for neighbours in ("mended", "own"):
        if check.broken:
            check = max(check, _try_function(runner, name, neighbours), key=lambda c: c.points(100))
    return check


def missing(name: str) -> FunctionCheck:
    return FunctionCheck(1, f"{name} is not defined", MISSING)


def check_moves(play: Play, positions: Sequence[Position]) -> FunctionCheck:
    """The rules on the moves alone. A position that it was never asked counts as failed."""
    choices = [at for at in positions if at.moves and len(right_moves()[at]) < len(at.moves)]
    right = sum(play.answers.get(at) in right_moves()[at] for at in choices)
    example = next((_example(at, play.answers[at]) for at in play.failed if at.moves), None)
    rules = {rule: None if right >= least * len(choices) else "" for rule, least in STEPS.items()}
    is_perfect = play.judgement.verdict is Verdict.PERFECT
    rules[Requirement.EVERY_MOVE] = None if is_perfect else example or ""
    is_blank = not right and NotImplementedError.__name__ in (example or "")
    is_a_guess = rules[Requirement.THREE_IN_FIVE] is not None
    failure = NOT_WRITTEN if is_blank else Requirement.THREE_IN_FIVE.breach if is_a_guess else None
    return FunctionCheck(len(play.failed), example, failure, rules, choices=(right, len(choices)))


def with_the_form(moves: FunctionCheck, slips: Mapping[Position, str]) -> FunctionCheck:
    """Add the rule that a move is given alone, as a tuple."""
    example = next((f"minimax({board_of(at)!r}) {words}" for at, words in slips.items()), None)
    return moves._replace(
        wrong=max(moves.wrong, len(slips)),
        example=moves.example or example,
        rules={**moves.rules, Requirement.MOVE_ALONE: example},
    )


def _example(position: Position, answer: Answer) -> str:
    did = f"failed ({answer})" if isinstance(answer, Fault) else f"gave {pair_words(answer)}"
    right = " or ".join(map(pair_words, sorted(right_moves()[position])))
    return f"minimax({board_of(position)!r}) {did}, but should give {right}"


def _try_function(runner: EngineRunner, name: str, neighbours: str) -> FunctionCheck:
    reply = runner.check(name, neighbours)
    if "fault" in reply:
        fault = runner.fault_of(reply)
        example = f"{reply.get('call') or f'{name}()'} did not finish: {fault}"
        return FunctionCheck(1, example, finding=finding_of(fault))
    return FunctionCheck(
        reply["wrong"],
        reply["example"],
        _blank_words(reply["example"]) if reply["is_blank"] else None,
        {Requirement[rule]: example for rule, example in reply["tallies"]},
        _finding(runner, name, reply["recording"], reply["right"])
        if "recording" in reply
        else None,
        printed=reply.get("printed", ""),
    )


def _blank_words(example: str) -> str:
    """For a function that does the same on every board."""
    if NotImplementedError.__name__ in example:
        return NOT_WRITTEN
    return "crashes on every board" if " raised " in example else "gives the same on every board"


def _finding(runner: EngineRunner, name: str, recording: Reply, right: str) -> Finding | None:
    """What the recording of a function's simplest failing call shows, or else where it returned."""
    [root] = read_recordings([(Position(), recording)])
    if "failure" in recording:
        crash = runner.fault_of(recording["failure"])
        return (root and slip_behind(root, crash)) or finding_of(crash)
    if not root:
        return None
    call = root.calls[0]
    # To end without a `return` is a usual way to say that nobody has won.
    ending = name != "winner" and missing_return(call)
    slip = shared_rows(call) or ending or dropped_value(call, right)
    return slip or call.finding(call.changed_at)


def _better_play(runner: EngineRunner, play: Play, functions: Mapping[str, FunctionCheck]) -> Play:
    """The play with right functions, unless the engine fails more often with them."""
    faulty = [c for c in functions.values() if c.wrong and c.total_failure != MISSING]
    if not faulty or not (play.failed or play.not_tuples):
        return play
    has_a_list = any(Requirement.SET_OF_TUPLES in check.broken for check in faulty)
    as_a_list = {"actions": ACTIONS_AS_A_LIST} if has_a_list else {}
    replaced = [as_a_list.get(name, name) for name in RIGHT_FUNCTIONS]
    try:
        with runner.with_right(replaced) as mended:
            alone = without_values(ask_everywhere(mended), runner.options.side)
    except NotCheckedError:
        raise
    except NotRunningError:
        return play
    # Both may have faults of their own making, and then the one with right functions shows them.
    has_new_errors = len(alone.judgement.faults) > len(play.judgement.faults)
    is_worse = has_new_errors and _right_answers(play) > _right_answers(alone)
    return play if is_worse else alone


def _right_answers(play: Play) -> int:
    return len(play.answers) - len(play.failed)


def _suspect(
    runner: EngineRunner, functions: Mapping[str, FunctionCheck], play: Play, own_play: Play
) -> str | None:
    """A function that makes the engine play worse, or else `minimax`, or else the gravest fault."""
    grave = [name for name, check in functions.items() if check.breaks_the_game]
    slight = [name for name, check in functions.items() if check.wrong and name not in grave]
    own_failures = set(own_play.failed)
    # A faulty search may answer differently by chance, so then only a grave fault counts.
    faulty = grave if own_failures else grave + slight
    spoiled = [at for at in play.failed if at not in own_failures]
    if spoiled and faulty:
        return next((name for name in faulty if _cures(runner, name, spoiled[0])), faulty[0])
    return "minimax" if own_failures else next(iter(faulty), None)


def _cures(runner: EngineRunner, function: str, position: Position) -> bool:
    """Whether to mend that one function is enough for a right move there."""
    try:
        with runner.with_right([function]) as mended:
            return mended.answer(position) in right_moves()[position]
    except NotRunningError:
        return False
