"""Finds the answers to a program's first questions that lead to a game on 3x3."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttt_tui.checker.played.conversation import (
    Conversation,
    Step,
    Steps,
    keys_words,
    prompt_words,
    typed,
)
from ttt_tui.checker.played.spellings import Board, find_the_board
from ttt_tui.checker.process import Reply
from ttt_tui.game import Position

_MOST_QUESTIONS = 7
_MOST_TRIES = 250
_MOST_OFFERS = 6
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_OFFERS = re.compile(
    r"""(?<![\w'\u2019.])(\d{1,2}|[B-HJ-Zb-z]|(?<=[(\['"])[AaI]|[Aa](?=[).:]))(?![\w'\u2019]\w|\w|\.\d)"""
    r"""|['"\[]([A-Za-z]{2,12})['"\]]"""  # A word in quotes or brackets.
    r"|\b([A-Za-z]{2,12})(?= ?[/|,] ?\w| or )|(?:[/|] ?| or )([A-Za-z]{2,12})\b"
)
_USUAL_ANSWERS = ("y", "n", "X", "O", "1", "2", "3", "9", "yes", "no", "")


class Setup(NamedTuple):
    """One way to the person's first move."""

    steps: Steps
    board: Board
    prompt: Reply


class Questions:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._given = conversation.options.answers
        self._states: set[str] = set()
        self._other_questions: set[str] = set()
        """The prompts that were tried for a move, and took none."""
        self._tries = 0
        self.start: Reply = {}
        """What the program did before any answer."""
        self.prompts = Counter[str]()
        self.failures: list[str] = []
        """The words for each crash or hang before the person's first move."""
        self.seconds = conversation.seconds_for(Position())
        """How long it may take after an answer, which may include its own first move."""

    def setups(self, seed: int) -> Iterator[Setup]:
        self._states.clear()  # A coin may be tossed after the questions.
        steps = (Step(seed=seed),)
        self.start = self._conversation.reach(steps, self.seconds)
        yield from self._after(steps, self.start, ())

    def _after(self, steps: Steps, reply: Reply, asked: tuple[str, ...]) -> Iterator[Setup]:
        if "fault" in reply and steps[1:]:
            fault = self._conversation.fault_of(reply)
            self.failures.append(f"after {keys_words(typed(steps))}, no game began: {fault}")
        question = f"{reply.get('place')}{reply.get('prompt')}"
        state = f"{question}{reply.get('state')}"
        # The same question again means that the answer was refused, or led back to a menu.
        if (
            "prompt" not in reply
            or state in self._states
            or (question in asked and not self._given)
        ):
            return
        self._states.add(state)
        self.prompts[prompt_words(reply)] += 1
        given = self._given[len(asked) : len(asked) + 1]
        if not given and (board := self._board_at(steps, reply, question)):
            yield Setup(steps, board, reply)
        elif len(asked) < _MOST_QUESTIONS + len(self._given):
            yield from self._answering(steps, given or offers_in(reply), (*asked, question), given)

    def _answering(
        self, steps: Steps, offers: Sequence[str], asked: tuple[str, ...], given: Sequence[str]
    ) -> Iterator[Setup]:
        """The usual answers are tried only if none of those on offer leads to a game."""
        states = len(self._states)
        for answers in (offers, [] if given else [a for a in _USUAL_ANSWERS if a not in offers]):
            for answer in answers[: max(0, _MOST_TRIES - self._tries)]:
                self._tries += 1
                following = (*steps, Step((answer,)))
                reply = self._conversation.reach(following, self.seconds)
                yield from self._after(following, reply, asked)
            if len(self._states) > states:
                return

    def _board_at(self, steps: Steps, reply: Reply, question: str) -> Board | None:
        """A prompt that took no move on such a board before is not tried again."""
        key = f"{question}{[len(set(cells)) for cells in reply['boards'].values()]}"
        if key in self._other_questions:
            return None
        if not (board := find_the_board(self._conversation, steps, reply)):
            self._other_questions.add(key)
        return board


def offers_in(reply: Reply) -> list[str]:
    """The answers that a question names, or that the menu above it does, in both letter cases."""
    lines = [line for line in _COLOURS.sub("", reply["printed"]).splitlines() if line.strip()]
    if lines and re.search(r"\bname", lines[-1], re.IGNORECASE):
        return ["Ada"]
    for text in ("".join(lines[-1:]), "\n".join(lines[-8:])):
        found = list(dict.fromkeys("".join(groups) for groups in _OFFERS.findall(text)))
        short = [each for each in found if len(each) == 1 or each.isdigit()]
        offers = short if short[1:] else found
        if len(offers) == 2 and all(map(str.isdigit, offers)) and int(offers[1]) <= _MOST_OFFERS:
            offers = [str(number) for number in range(int(offers[0]), int(offers[1]) + 1)] or offers
        if offers[1:]:
            offers = offers[: _MOST_OFFERS - 1] + offers[_MOST_OFFERS - 1 :][-1:]
            cases = (form for each in offers for form in (each, each.lower(), each.upper()))
            return list(dict.fromkeys(cases))
    return []
