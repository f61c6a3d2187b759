"""The last stage: cells to positions.

What numbers mean is decided once for a source, from a sample of its boards.
"""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ttt_tui.game import ImpossibleError, InputError, Player, Position, UnreadableError
from ttt_tui.reading.lookahead import Lookahead
from ttt_tui.reading.marks import NUMBERS, NUMBERS_FOR_O, Cells, Found, Marks, Spelling
from ttt_tui.reading.stated_rules import check_rules

_UNUSUAL = "the numbers in these boards don't seem to mean what they usually do"


class TurnError(UnreadableError):
    """A board on which either side could be to move, beside words that may say which."""


class Reading(NamedTuple):
    """One board of a source. An `ImpossibleError` or a `TurnError` comes with a position."""

    line: int
    position: Position | None
    error: InputError | None


Choices = list[Cells]
"""Some values of `--marks`."""


def read_positions(boards: Lookahead[Found], marks: Marks) -> Iterator[Reading]:
    """A reading for each board. The first with a number or an unknown mark begins the sample."""
    sample: list[Spelling] = []
    better: Choices = []
    is_in_doubt = False
    for line, board in boards:
        if isinstance(board, UnreadableError):
            yield Reading(line, None, board)
            continue
        is_plain = marks.plain.issuperset(board.cells)
        if not (is_plain or sample):
            sample = [
                each for _, each in boards.sample((line, board)) if isinstance(each, Spelling)
            ]
            better, is_in_doubt = _better_marks(sample, marks)
            marks.numbers_for_o = _numbers_for_o(sample)
        try:
            reading = Reading(line, *_position(board, marks))
            if is_in_doubt and not is_plain:
                raise UnreadableError(_UNUSUAL)
        except UnreadableError as error:
            advice = error.advice or _advice(board, better, marks)
            reading = Reading(line, None, UnreadableError(error.cause, advice))
        yield reading


def _advice(board: Spelling, choices: Choices, marks: Marks) -> str:
    """The values of `--marks` that would read this board and most others."""
    values = (",".join(each).upper() for each in choices if set(each) >= {*_names(board, marks)})
    options = " or --marks ".join(map(shlex.quote, values))
    return options and f"--marks X,O,EMPTY says which is which, as in --marks {options}"


def _position(board: Spelling, marks: Marks) -> tuple[Position, InputError | None]:
    """A board's position, with the side that is stated for it, and what is wrong with it."""
    position, fault = marks.position(board, marks.options.first)
    check_rules(board.beside, position.rules)
    if (side := board.side) and side.player is not position.turn and not board.turn:
        other, other_fault = marks.position(board._replace(turn=side.player), marks.options.first)
        # Many programs leave the turn as it was when a game ends.
        if side.is_sure and not (other_fault and position.finished):
            position, fault = other, other_fault
        elif not (fault or other_fault):
            cause = f"can't tell whether {side.player}, named with this board, is to move"
            return position, TurnError(cause, "--first x or --first o says who began")
    return position, ImpossibleError(fault) if fault else None


def _numbers_for_o(sample: list[Spelling]) -> list[int]:
    """O has the number that most boards give it."""
    used = [set(map(NUMBERS.get, board.cells)) for board in sample]
    uses = {o: sum({o} <= numbers <= {0, 1, o} for numbers in used) for o in NUMBERS_FOR_O}
    return [o for o in uses if uses[o] == max(uses.values())]


def _better_marks(sample: list[Spelling], marks: Marks) -> tuple[Choices, bool]:
    """The marks that make the best sense of some boards, and if they cast doubt on the usual."""
    usual, _ = _score(sample, marks)
    if usual == len(sample) or marks.options.marks:
        return [], False
    scores = {
        each: _score(sample, Marks(marks.options._replace(marks=each)))
        for each in _other_marks(sample, marks)
    }
    most, _ = best = max(scores.values(), default=(0, 0))
    if most <= max(usual, len(sample) / 2):
        return [], False
    # One board that no game can reach is a mistake, and is no sign of another coding.
    return [each for each in scores if scores[each] == best], most >= max(2, 0.8 * len(sample))


def _score(sample: list[Spelling], marks: Marks) -> tuple[int, int]:
    """How many boards a game can reach, and how many of those X began."""
    firsts = [position.first for position in map(marks.reachable, sample) if position]
    return len(firsts), firsts.count(Player.X)


def _other_marks(sample: list[Spelling], marks: Marks) -> Choices:
    """Each order of the three commonest spellings in which the usual ones keep their meanings."""
    counts = Counter(name for board in sample for name in _names(board, marks))
    commonest = list(dict(counts.most_common(3)) | dict.fromkeys(".ox"))[:3]
    return [
        (x, o, empty)
        for x, o, empty in permutations(filter(_may_be_given, commonest), 3)
        if x not in ("o", ".") and o not in ("x", ".") and empty not in ("x", "o")
    ]


def _may_be_given(name: str) -> bool:
    return name.isprintable() and bool(re.fullmatch(r"-?\w{1,20}|[^,\ufffd]", name))


def _names(board: Spelling, marks: Marks) -> list[str]:
    """The different marks on a board, as they are written in `--marks`."""
    names = (NUMBERS.get(cell, marks.meanings.get(cell, cell)) for cell in board.cells)
    return sorted({str(name).lower() for name in names})
