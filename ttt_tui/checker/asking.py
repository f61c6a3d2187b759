"""Asks an engine for all its moves, and asks again where luck could hide a wrong one."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ttt_tui.checker.recursion.results import cell_in
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.engine.faults import Answer, Fault, FaultKind, legal
from ttt_tui.engine.judgement import Judgement, judge, positions_for, right_moves
from ttt_tui.game import Cell, Player, Position

OnAnswer = Callable[[Position, Answer], object]

_ATTEMPTS = 40
_MOST_RANDOM_POSITIONS = 50
_SECONDS_FOR_RANDOM_POSITIONS = 2.0
_SECONDS_FOR_AN_OPENING = 0.02


class Play(NamedTuple):
    """How an engine played, with the simplest positions first."""

    answers: Mapping[Position, Answer]
    judgement: Judgement
    not_tuples: Mapping[Position, str] = {}
    """What it gave where its move was a pair, but no tuple."""
    varied: Mapping[Position, tuple[Cell, Cell]] = {}
    """Where it gave both a right move and a wrong one, in that order. The wrong one counts."""
    with_values: Mapping[Position, str] = {}
    """What it gave where it returned a value beside its move."""

    @property
    def failed(self) -> list[Position]:
        """Where it gave a wrong move, or none."""
        return [
            at for at, answer in self.answers.items() if answer not in right_moves().get(at, ())
        ]


def ask_everywhere(runner: EngineRunner, on_answer: OnAnswer = lambda *_: None) -> Play:
    """`on_answer` hears each answer as it comes, and again if a later attempt is worse."""
    answers = {}
    for position, answer in runner.answers(positions_for(runner.options.side)):
        answers[position] = answer
        on_answer(position, answer)
    varied = {}
    for position, attempts in _worth_asking_again(runner, answers).items():
        first = answers[position]
        right = right_moves()[position]
        for attempt in range(1, attempts + 1):
            again = runner.answer(position, attempt)
            if (again in right) == (first in right):
                continue
            better, worse = (first, again) if first in right else (again, first)
            if not isinstance(better, Fault) and not isinstance(worse, Fault):
                varied[position] = better, worse
            answers[position] = worse
            on_answer(position, worse)
            break
    not_tuples = {at: slip for at, reply in runner.replies.items() if (slip := reply.get("slip"))}
    return Play(answers, judge(answers, runner.options.side), not_tuples, varied)


def without_values(play: Play, side: Player | None) -> Play:
    """The play of the moves that stood beside a value, since that is only a slip of form."""
    answers = dict(play.answers)
    with_values = {}
    for at, fault in play.judgement.faults.items():
        cell = cell_in(fault.pair)
        if fault.kind is FaultKind.VALUE_AND_MOVE and cell is not None:
            answers[at] = legal(at, cell)
            with_values[at] = fault.message.removeprefix("it ")
    return Play(answers, judge(answers, side), play.not_tuples, play.varied, with_values)


def _worth_asking_again(
    runner: EngineRunner, answers: Mapping[Position, Answer]
) -> dict[Position, int]:
    """How often to ask again where it used `random`, and after each opening move."""
    risky = [
        at
        for at, answer in answers.items()
        if not isinstance(answer, Fault) and len(right_moves()[at]) < at.empty.bit_count()
    ]
    seconds = {at: _SECONDS_FOR_AN_OPENING for at in risky if at.empty.bit_count() == 8}
    random = [at for at in risky if runner.replies[at].get("is_random")][-_MOST_RANDOM_POSITIONS:]
    seconds |= {at: _SECONDS_FOR_RANDOM_POSITIONS / len(random) for at in random}
    return {
        at: min(_ATTEMPTS, int(allowed / max(runner.replies[at]["seconds"], 1e-6)))
        for at, allowed in seconds.items()
    }
