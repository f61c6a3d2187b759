"""Finds out by experiment which of an engine's functions are at fault.

Each is judged with the others replaced by right ones, so one bug costs once and hides no other. A
function that does better among its own neighbours, whose habits it may rely on, keeps that result.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ttt_tui.checker.asking import Play, ask_everywhere
from ttt_tui.checker.host.specification import RIGHT_FUNCTIONS, Requirement, board_of
from ttt_tui.checker.marks import FunctionCheck, Tally
from ttt_tui.checker.runner import EngineRunner, NotRunningError
from ttt_tui.engine.judgement import Verdict, positions_for, right_moves
from ttt_tui.game.position import Player, Position

_LOSING = (Verdict.BEATABLE, Verdict.FAULTY, Verdict.GIVEN_UP)


class Blame(NamedTuple):
    functions: Mapping[str, FunctionCheck]
    suspect: str | None
    own_play: Play
    """The play that `minimax` itself answers for."""


def assign_blame(runner: EngineRunner, play: Play) -> Blame:
    """Judge every function, and pick the one to mend first."""
    functions = dict(check_functions(runner))
    faulty = [name for name, check in functions.items() if check.wrong and not check.is_missing]

    own_play = play
    if faulty and (play.failed or play.not_tuples):
        own_play = _better_play(runner, play)
    minimax = check_moves(own_play, runner.options.side)
    if _owes_functions(runner):
        is_given_up = own_play.judgement.verdict is Verdict.GIVEN_UP
        at_the_end = FunctionCheck() if is_given_up else _check_function(runner, "minimax")
        minimax = _with_the_form(minimax, at_the_end, own_play)
    functions["minimax"] = minimax._replace(line=runner.loaded.get("defined", {}).get("minimax"))
    suspect = _spoiler(runner, functions, faulty, play, own_play) or _gravest(functions, own_play)
    return Blame(functions, suspect, own_play)


def check_functions(runner: EngineRunner) -> Iterator[tuple[str, FunctionCheck]]:
    """The functions other than `minimax`, in order. Only with `cs50` is a missing one a fault."""
    for name in RIGHT_FUNCTIONS if _owes_functions(runner) else ():
        if name in runner.loaded["defined"]:
            yield name, _check_function(runner, name)
        elif runner.options.cs50:
            yield name, FunctionCheck(1, failure=f"{name} is not defined", is_missing=True)


def check_moves(play: Play, side: Player | None) -> FunctionCheck:
    """The requirements on the moves alone. A position that was never reached counts as failed."""
    judgement = play.judgement
    cases = len(positions_for(side))
    no_move = len(judgement.faults) + cases - judgement.asked
    wrong = {at: f"gave {divmod(cell, 3)}" for at, cell in judgement.wrong.items()}
    faults = {at: f"failed ({fault})" for at, fault in judgement.faults.items()}
    tallies = (
        Tally(Requirement.BEST_MOVE, cases, len(wrong) + no_move, _example(wrong)),
        Tally(Requirement.LEGAL_MOVE, cases, no_move, _example(faults)),
        Tally(Requirement.UNBEATEN, 1, int(judgement.verdict in _LOSING)),
    )
    return FunctionCheck(len(play.failed), tallies)


def _owes_functions(runner: EngineRunner) -> bool:
    """A command owes only moves, and so does an adapted engine unless `cs50` is set."""
    return bool(runner.submission.file) and (runner.options.cs50 or not runner.adapter)


def _check_function(runner: EngineRunner, name: str) -> FunctionCheck:
    check = _try_function(runner, name, alone=True)
    if check.wrong and not check.failure:
        as_written = _try_function(runner, name, alone=False)
        check = max(check, as_written, key=lambda each: each.credit)
    return check._replace(line=runner.loaded["defined"][name])


def _try_function(runner: EngineRunner, name: str, alone: bool) -> FunctionCheck:
    reply = runner.check(name, alone)
    if isinstance(reply, str):
        return FunctionCheck(1, failure=reply)
    tallies = tuple(Tally(Requirement[rule], *counts) for rule, *counts in reply["tallies"])
    return FunctionCheck(reply["wrong"], tallies, is_blank=reply["is_blank"])


def _better_play(runner: EngineRunner, play: Play) -> Play:
    """The play with right functions, unless the engine fails more often with them."""
    try:
        with runner.with_right(list(RIGHT_FUNCTIONS)) as mended:
            alone = ask_everywhere(mended)
    except NotRunningError:
        return play

    def right_answers(each: Play) -> int:
        return len(each.answers) - len(each.failed)

    # Both may have faults of their own making, and then the one with right functions shows them.
    has_new_errors = len(alone.judgement.faults) > len(play.judgement.faults)
    return play if has_new_errors and right_answers(play) > right_answers(alone) else alone


def _with_the_form(moves: FunctionCheck, at_the_end: FunctionCheck, play: Play) -> FunctionCheck:
    """Add what the assignment asks of `minimax` beyond the right moves."""
    cases = moves.tallies[0].cases
    lists = {at: f"gave {move}, which is no tuple" for at, move in play.not_tuples.items()}
    has_no_moves = len(play.judgement.faults) == len(play.answers)
    tuples = Tally(Requirement.TUPLE, cases, cases if has_no_moves else len(lists), _example(lists))
    untried = Tally(Requirement.NONE_AT_THE_END, 1, 1, at_the_end.failure)
    wrong = len({*play.failed, *lists}) + at_the_end.wrong
    return FunctionCheck(wrong, (*moves.tallies, tuples, *(at_the_end.tallies or [untried])))


def _example(outcomes: Mapping[Position, str]) -> str | None:
    simplest = next(iter(outcomes), None)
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
