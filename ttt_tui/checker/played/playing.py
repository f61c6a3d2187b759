"""Plays a console game from each start that it offers, at the strongest of its levels."""

import math
import re
import time
from collections import ChainMap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.asking import OnAnswer, Play
from ttt_tui.checker.played.conversation import Conversation, can_fork, keys_words, typed
from ttt_tui.checker.played.questions import Questions, Setup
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
from ttt_tui.engine.faults import Fault
from ttt_tui.engine.judgement import Verdict, judge
from ttt_tui.game import Player, Position, quoted
from ttt_tui.text.words import counted, sentence

SECONDS_WITHOUT_FORK = 120.0
_SECONDS_WITH_FORK = 300.0
"""All its games together may take so long. A longer `timeout` raises both limits."""
_SEEDS = 6
"""A program that tosses a coin for who begins is started so many times, at most."""
_MOST_SETUPS = 24


class Played(NamedTuple):
    """All the games that count."""

    turns: Mapping[Position, Turn]
    """With the simplest positions first."""
    play: Play
    losing_keys: Sequence[str]
    """What to type, from the program's start, to win against it."""
    notes: Sequence[str]
    start: Submission
    """The program, with the file that was run."""


class Replay(Conversation):
    """Takes the program back to positions that it has met, to record its calls there."""

    turns: Mapping[Position, Turn] = {}

    def record(self, positions: Sequence[Position], in_detail: bool) -> list[Reply]:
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


def play(conversation: Conversation, on_answer: OnAnswer) -> Played:
    """Raises `NotRunningError`, or one of its kinds if there is no game that can be followed."""
    questions = Questions(conversation)
    seconds = _SECONDS_WITH_FORK if can_fork() else SECONDS_WITHOUT_FORK
    patience = max(1, (conversation.options.timeout or 0) / SECONDS_LATER)
    deadline = time.monotonic() + seconds * patience
    best: dict[tuple[Player, object], Series] = {}
    """The strongest series for each start and each mark."""
    lost: list[LostTrackError] = []
    setups = 0
    for seed in range(_SEEDS):
        for setup in questions.setups(seed):
            setups += 1
            kind = setup.board.side, setup.board.person
            rival = best.get(kind)
            if setups > _MOST_SETUPS or time.monotonic() > deadline:
                break
            is_settled = rival and (seed or (rival.is_whole and not rival.errors))
            if is_settled or conversation.options.side is setup.board.side.other:
                continue
            most_errors = len(rival.errors) if rival else math.inf
            series = Series(conversation, setup, on_answer, most_errors, deadline)
            began = time.monotonic()
            try:
                series.play()
            except NoOpponentError:
                continue
            except LostTrackError as error:
                lost.append(error)
                continue
            if not rival or (series.is_whole and len(series.errors) < most_errors):
                best[kind] = series
            enough = SECONDS_LATER + 3 * (time.monotonic() - began)
            questions.seconds = min(questions.seconds, enough)
        if not conversation.used_random or len({side for side, _ in best}) != 1:
            break
    # A set-up that could not be followed may have been the strongest, or another start.
    if lost and (not best or any(series.errors for series in best.values())):
        raise NotCheckedError(f"its game could not be followed {lost[0]}")
    if not best:
        raise _lack_of_a_game(conversation, questions)
    return _summed_up(list(best.values()), questions, conversation)


def _lack_of_a_game(conversation: Conversation, questions: Questions) -> NotRunningError:
    if "prompt" in questions.start:
        [(prompt, _)] = questions.prompts.most_common(1)
        found = f"no game of a person against it on 3x3 was found, at the prompt {prompt}"
        advice = "--answers can give the answers that lead to one"
        return NoEngineError("; ".join([found, *questions.failures[:1], advice]))
    fault = conversation.fault_of(questions.start) if "fault" in questions.start else None
    if fault and fault.kind in OVERRUNS:
        return NotCheckedError(f"it came to no prompt: {fault}", fault)
    ending = f"it ends without asking for any input{f': {fault}' if fault else ''}"
    if re.search(r"\b(argv|argparse)\b", text_of(conversation.submission.file or Path())):
        return NoEngineError(f"{ending}; it may need arguments")
    return (
        NotRunningError(f"before its first prompt, {fault}", fault)
        if fault
        else NoEngineError(ending)
    )


def _summed_up(found: list[Series], questions: Questions, conversation: Conversation) -> Played:
    """Where it has answered one position in several ways, the worst counts."""
    errors = ChainMap(*(series.errors for series in found))
    worst = ChainMap(errors, *(series.turns for series in found))
    turns = {at: worst[at] for at in sorted(worst, key=lambda at: (len(at.moves), str(at)))}
    answers = {at: turn.answer for at, turn in turns.items()}
    judgement = judge(answers)
    losses = [loss for series in found for loss in series.losses]
    game, steps = min(losses, key=lambda loss: len(loss[0].moves), default=(None, ()))
    verdict = Verdict.MISSES_WINS if errors else Verdict.PERFECT
    verdict = Verdict.BEATABLE if game else Verdict.FAULTY if judgement.faults else verdict
    is_whole = all(series.is_whole for series in found)
    covered = "all its games" if is_whole else f"only {counted(len(turns), 'position')}"
    if not is_whole and not errors:
        raise NotCheckedError(
            f"there was time to play {covered}, where it made no mistake; --timeout gives more"
        )
    start = conversation.submission
    notes = [
        f"{start.file.name if start.file else 'It'} was played at its own prompts, in {covered}.",
        *(_setup_words(series.setup) for series in found),
        *map(sentence, questions.failures[:1]),
    ]
    if conversation.used_random:
        notes.append("It uses random numbers, so it may answer the same keys in another way.")
    judgement = judgement._replace(verdict=verdict, shortest_loss=game and game.moves)
    return Played(turns, Play(answers, judgement), typed(steps), notes, start)


def _setup_words(setup: Setup) -> str:
    words = "it begins" if setup.board.side is Player.X else "you begin"
    if answers := typed(setup.steps):
        words = f"with the answers {keys_words(answers)}, {words}"
    mark = str(setup.board.person)
    if mark.strip().upper() != setup.board.side.other:
        words += f"; your {quoted(mark)} is shown as {setup.board.side.other}"
    return sentence(words)
