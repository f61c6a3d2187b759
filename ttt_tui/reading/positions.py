"""The last stage: cells to positions.

What numbers mean is decided once for a source, from a sample of its boards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ttt_tui.game.errors import ImpossibleError, InputError, UnreadableError
from ttt_tui.game.position import EMPTY, Player, Position
from ttt_tui.reading.lookahead import Lookahead
from ttt_tui.reading.marks import NUMBERS, NUMBERS_FOR_O, Found, Marks, Spelling
from ttt_tui.reading.stated_rules import check_rules


class TurnError(UnreadableError):
    """A board on which either side could be to move, beside words that may say which."""


class Reading(NamedTuple):
    """One board of a source. An `ImpossibleError` or a `TurnError` comes with a position."""

    line: int
    position: Position | None
    error: InputError | None


class Coding(NamedTuple):
    """What a sample of boards shows about their marks."""

    numbers_for_o: Sequence[int] = NUMBERS_FOR_O
    is_in_doubt: bool = False
    """Whether other meanings than the usual ones make better sense of the sample."""
    examples: Sequence[tuple[str, ...]] = ()
    """The values of `--marks` that make the best sense of it, unless the usual meanings do."""


def read_positions(boards: Lookahead[Found], marks: Marks) -> Iterator[Reading]:
    """A reading for each board. The first with a number or an unknown mark begins the sample."""
    coding = None
    for line, board in boards:
        if isinstance(board, UnreadableError):
            yield Reading(line, None, board)
            continue
        if not coding and not marks.plain.issuperset(board.cells):
            sample = boards.sample((line, board), lambda _: True)
            coding = _choose_coding([b for _, b in sample if isinstance(b, Spelling)], marks)
        try:
            yield Reading(line, *_position(board, coding or Coding(), marks))
        except UnreadableError as error:
            advice = error.advice or _advice(board, coding or Coding(), marks)
            yield Reading(line, None, UnreadableError(error.cause, advice))


def _advice(board: Spelling, coding: Coding, marks: Marks) -> str:
    """The values of `--marks` that would read this board and most others."""
    names = {_name(cell, marks) for cell in board.cells}
    values = [",".join(each).upper() for each in coding.examples if names <= set(each)]
    quoted = [f"'{value}'" if set(value) & set("#?~&<>()[]{}") else value for value in values]
    options = " or ".join(f"--marks {value}" for value in quoted)
    return options and f"--marks X,O,EMPTY says which is which, as in {options}"


def _position(board: Spelling, coding: Coding, marks: Marks) -> tuple[Position, InputError | None]:
    """A board's position, with the side that is stated for it, and what is wrong with it."""
    first = marks.options.first
    position, fault = marks.position(board, coding.numbers_for_o, first)
    if coding.is_in_doubt and not marks.plain.issuperset(board.cells):
        raise UnreadableError("the numbers in these boards don't seem to mean what they usually do")
    check_rules(board.beside, position.rules)
    if (side := board.side) and side.player is not position.turn and not board.turn:
        stated = board._replace(turn=side.player)
        other, other_fault = marks.position(stated, coding.numbers_for_o, first)
        # Many programs leave the turn as it was when a game ends.
        if side.is_sure and not (other_fault and position.finished):
            return other, ImpossibleError(other_fault) if other_fault else None
        if not (fault or other_fault):
            cause = f"can't tell whether {side.player}, named with this board, is to move"
            return position, TurnError(cause, "--first x or --first o says who began")
    return position, ImpossibleError(fault) if fault else None


def _choose_coding(sample: list[Spelling], marks: Marks) -> Coding:
    """O has the number that most boards give it. Other meanings are tried if some boards fail."""
    used = [set(map(NUMBERS.get, board.cells)) for board in sample]
    uses = {o: sum({o} <= numbers <= {0, 1, o} for numbers in used) for o in NUMBERS_FOR_O}
    numbers_for_o = [o for o in NUMBERS_FOR_O if uses[o] == max(uses.values())]
    usual, _ = _score(sample, marks)
    choices = _other_marks(sample, marks) if usual < len(sample) and not marks.options.marks else []
    scores = {each: _score(sample, Marks(marks.options._replace(marks=each))) for each in choices}
    best = max(scores.values(), default=(0, 0))
    if best[0] <= max(usual, len(sample) / 2):
        return Coding(numbers_for_o)
    # One board that no game can reach is a mistake, and is no sign of another coding.
    is_in_doubt = best[0] >= max(2, 0.8 * len(sample))
    return Coding(numbers_for_o, is_in_doubt, [each for each in scores if scores[each] == best])


def _score(sample: list[Spelling], marks: Marks) -> tuple[int, int]:
    """How many boards a game can reach, and how many of those X began."""
    firsts = [position.first for position in map(marks.reachable, sample) if position]
    return len(firsts), firsts.count(Player.X)


def _other_marks(sample: list[Spelling], marks: Marks) -> list[tuple[str, str, str]]:
    """Each order of the three commonest spellings in which the usual ones keep their meanings."""
    used = (dict.fromkeys(_name(cell, marks) for cell in board.cells) for board in sample)
    counts = Counter(name for names in used for name in names if name)
    commonest = dict.fromkeys([*dict(counts.most_common(3)), EMPTY, "o", "x"])
    return [
        (x, o, empty)
        for x, o, empty in permutations(list(commonest)[:3], 3)
        if x not in ("o", EMPTY) and o not in ("x", EMPTY) and empty not in ("x", "o")
    ]


def _name(cell: str, marks: Marks) -> str:
    """How a spelling is written in `--marks`, or nothing if it can't be given there."""
    if cell in marks.known:
        return str(NUMBERS.get(cell, marks.meanings.get(cell))).lower()
    is_a_sign = len(cell) == 1 and cell.isprintable() and cell not in ",;|'\"\\$!\ufffd"
    return cell if is_a_sign or (cell.isalnum() and len(cell) <= 20) else ""
