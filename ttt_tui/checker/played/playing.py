"""Plays a console game from each start that it offers, at the strongest of its levels."""

import math
import re
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.played.conversation import Conversation, can_fork, typed
from ttt_tui.checker.played.questions import Questions
from ttt_tui.checker.played.series import LostTrackError, NoOpponentError, Series, Turn
from ttt_tui.checker.process import (
    OVERRUNS,
    SECONDS_LATER,
    NoEngineError,
    NotCheckedError,
    NotRunningError,
    Reply,
)
from ttt_tui.checker.sources import text_of
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.engine.judgement import Judgement, Verdict, right_moves
from ttt_tui.game.errors import quoted
from ttt_tui.game.position import Player, Position
from ttt_tui.text.words import counted

SECONDS_WITHOUT_FORK = 120.0
_SECONDS_WITH_FORK = 300.0
"""All its games together may take so long. A longer `timeout` raises both limits."""
_SEEDS = 4
"""A program that tosses a coin for who begins is started so many times, at most."""
_MOST_SETUPS = 24


class Played(NamedTuple):
    """All the games that count."""

    turns: Mapping[Position, Turn]
    """With the simplest positions first."""
    judgement: Judgement
    losing_keys: Sequence[str]
    """What to type, from the program's start, to win against it."""
    notes: Sequence[str]
    printed: str
    """What it printed before its first prompt."""
    start: Submission
    """The program, with the file that was run."""


class Replay(Conversation):
    """Takes the program back to positions that it has met, to record its calls there."""

    turns: Mapping[Position, Turn] = {}

    def record(self, positions: Sequence[Position], fresh: bool, in_detail: bool) -> list[Reply]:
        return [self._recording(at, "lines" if in_detail else "calls") for at in positions]

    def positions_like(self, position: Position) -> list[Position]:
        """Those that it met after the same first answers."""

        def answers(turn: Turn) -> list[str]:
            return typed([step for step in turn.steps if step.paths is None])

        wanted = position.turn, answers(self.turns[position])
        return [at for at, turn in self.turns.items() if (at.turn, answers(turn)) == wanted]

    def _recording(self, position: Position, watch: str) -> Reply:
        answer, steps = self.turns[position]
        last = steps[-1]._replace(
            watch=watch, root="".join(position.rows), paths=steps[-1].paths or ()
        )
        reply = self.reach((*steps[:-1], last), self.seconds_for(position))
        pair = None if isinstance(answer, Fault) else list(divmod(answer, 3))
        failure = {"failure": reply} if "fault" in reply else {}
        return {**(reply.get("recording") or {}), "pair": pair, **failure}


def play(conversation: Conversation, on_answer: Callable[[Position, Answer], object]) -> Played:
    """Raises `NotRunningError`, or one of its kinds if there is no game that can be followed."""
    questions = Questions(conversation)
    seconds = _SECONDS_WITH_FORK if can_fork() else SECONDS_WITHOUT_FORK
    patience = max(1, (conversation.options.timeout or 0) / SECONDS_LATER)
    deadline = time.monotonic() + seconds * patience
    best: dict[tuple[bool, object], Series] = {}
    """The strongest series for each start and each mark."""
    lost: list[LostTrackError] = []
    setups = 0
    for seed in range(_SEEDS):
        for setup in questions.setups(seed):
            setups += 1
            kind = setup.program_begins, setup.board.person
            rival = best.get(kind)
            if conversation.options.side not in (
                None,
                Player.X if setup.program_begins else Player.O,
            ):
                continue
            if setups > _MOST_SETUPS or time.monotonic() > deadline:
                break
            if rival and (seed or (rival.is_whole and not rival.errors)):
                continue
            series = Series(conversation, setup)
            began = time.monotonic()
            try:
                series.play(on_answer, rival.errors if rival else math.inf, deadline)
            except NoOpponentError:
                continue
            except LostTrackError as error:
                lost.append(error)
                continue
            if not rival or (series.is_whole and series.errors < rival.errors):
                best[kind] = series
            enough = SECONDS_LATER + 3 * (time.monotonic() - began)
            questions.seconds = min(questions.seconds, enough)
        if not questions.used_random or len({begins for begins, _ in best}) != 1:
            break
    _require_a_verdict(conversation, questions, list(best.values()), lost)
    return _summed_up(list(best.values()), questions, conversation.submission)


def _require_a_verdict(
    conversation: Conversation,
    questions: Questions,
    found: list[Series],
    lost: list[LostTrackError],
) -> None:
    """A set-up that could not be followed may have been the strongest, or another start."""
    start = questions.start
    if lost and (not found or any(series.errors for series in found)):
        raise NotCheckedError(f"its game could not be followed {lost[0]}")
    if found:
        return
    if "fault" in start:
        fault = conversation.fault_of(start)
        if fault.kind in OVERRUNS:
            raise NotCheckedError(f"it came to no prompt: {fault}", fault)
        if not re.search(r"\b(argv|argparse)\b", text_of(conversation.submission.file or Path())):
            raise NotRunningError(f"before its first prompt, {fault}", fault)
    if "prompt" not in start:
        needs = "fault" in start or start.get("status")
        how = "; it may need arguments" if needs else ""
        crash = f": {conversation.fault_of(start)}" if "fault" in start else ""
        raise NoEngineError(f"it ends without asking for any input{crash}{how}")
    [(prompt, _)] = questions.prompts.most_common(1)
    crashes = [f"; after {keys_words(keys)}, {fault}" for keys, fault in questions.failures[:1]]
    raise NoEngineError(
        f"no game of a person against it on 3x3 was found, at the prompt {prompt}{''.join(crashes)}"
        "; --answers can give the answers that lead to one"
    )


def _summed_up(found: list[Series], questions: Questions, start: Submission) -> Played:
    def is_right(item: tuple[Position, Turn]) -> bool:
        return item[1].answer in right_moves().get(item[0], ())

    worst = dict(sorted((i for each in found for i in each.turns.items()), key=is_right)[::-1])
    turns = dict(sorted(worst.items(), key=lambda item: (len(item[0].moves), str(item[0]))))
    failed = {at: turn.answer for at, turn in turns.items() if not is_right((at, turn))}
    faults = {at: answer for at, answer in failed.items() if isinstance(answer, Fault)}
    wrong = {at: answer for at, answer in failed.items() if not isinstance(answer, Fault)}
    losses = [loss for series in found for loss in series.losses]
    game, steps = min(losses, key=lambda loss: len(loss[0].moves), default=(None, ()))
    games = counted(sum(series.games for series in found), "game")
    is_whole = all(series.is_whole for series in found)
    if not is_whole and not failed:
        covered = f"{counted(len(turns), 'position')} of {games}"
        raise NotCheckedError(
            f"there was time to play only {covered}, where it made no mistake; --timeout gives more"
        )
    verdict = Verdict.MISSES_WINS if wrong else Verdict.PERFECT
    verdict = Verdict.BEATABLE if game else Verdict.FAULTY if faults else verdict
    name = start.file.name if start.file else "It"
    notes = [f"{name} was played at its own prompts, in {'all' if is_whole else 'only'} {games}."]
    notes += map(_setup_words, found)
    if any(series.used_random for series in found):
        notes.append("It uses random numbers, so it may answer the same keys in another way.")
    notes += [
        f"After {keys_words(keys)}, no game began: {fault}."
        for keys, fault in questions.failures[:1]
    ]
    judgement = Judgement(verdict, len(turns), wrong, faults, game and game.moves)
    return Played(turns, judgement, typed(steps), notes, questions.start.get("printed", ""), start)


def _setup_words(series: Series) -> str:
    answers = typed(series.setup.steps)
    begins = "it begins" if series.setup.program_begins else "you begin"
    words = f"With the answers {keys_words(answers)}, {begins}" if answers else begins.capitalize()
    mark = str(series.setup.board.person)
    is_as_shown = mark.strip().upper() == series.person
    return (
        f"{words}." if is_as_shown else f"{words}; your {quoted(mark)} is shown as {series.person}."
    )


def keys_words(answers: Sequence[str]) -> str:
    return ", ".join(quoted(answer) if answer else "Enter" for answer in answers)
