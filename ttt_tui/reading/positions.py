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
from ttt_tui.reading.marks import NUMBERS, NUMBERS_FOR_O, Found, Marks, MarksError, Spelling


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
    is_usual: bool = False
    """Whether the usual meanings make sense of most of it, so that a misfit is a slip."""


_NO_SAMPLE = Coding()


def read_positions(boards: Lookahead[Found], marks: Marks) -> Iterator[Reading]:
    """A reading for each board. The first with a number or an unknown mark begins the sample."""
    coding = _NO_SAMPLE
    for line, board in boards:
        if isinstance(board, UnreadableError):
            yield Reading(line, None, board)
            continue
        if coding is _NO_SAMPLE and not marks.plain.issuperset(board.cells):
            sample = boards.sample((line, board), lambda _: True)
            coding = _choose_coding([b for _, b in sample if isinstance(b, Spelling)], marks)
        try:
            reading = Reading(line, *_position(board, coding, marks))
        except MarksError as error:
            reading = Reading(line, None, _with_advice(error, board, coding, marks))
        except UnreadableError as error:
            reading = Reading(line, None, error)
        yield reading


def _with_advice(error: MarksError, board: Spelling, coding: Coding, marks: Marks) -> InputError:
    """The error with the values of `--marks` that would read this board and most others."""
    names = {_name(cell, marks) for cell in board.cells}
    if fitting := [",".join(each) for each in coding.examples if names <= set(each)]:
        return MarksError(
            error.cause, f"{error.advice}, as in --marks {' or --marks '.join(fitting)}"
        )
    return UnreadableError(error.cause) if coding.is_usual or coding.examples else error


def _position(board: Spelling, coding: Coding, marks: Marks) -> tuple[Position, InputError | None]:
    """A board's position, with the side that is stated for it, and what is wrong with it."""
    meanings = marks.meanings_in(board.cells, coding.numbers_for_o)
    if coding.is_in_doubt and not marks.plain.issuperset(board.cells):
        raise MarksError("the numbers in these boards don't seem to mean what they usually do")
    first = marks.options.first
    position, fault = marks.position(board, meanings, first)
    side = None if board.turn else board.side
    if side and side.player is not position.turn:
        stated, stated_fault = marks.position(board._replace(turn=side.player), meanings, first)
        # Many programs leave the turn as it was when a game ends.
        if side.is_sure and not (stated_fault and position.finished):
            return stated, ImpossibleError(stated_fault) if stated_fault else None
        if not (fault or stated_fault):
            cause = f"can't tell whether {side.player}, named with this board, is to move"
            return position, TurnError(cause, "--first x or --first o says who began")
    return position, ImpossibleError(fault) if fault else None


def _choose_coding(sample: list[Spelling], marks: Marks) -> Coding:
    """O has the number that most boards give it. Other meanings are tried if some boards fail."""
    uses = {o: sum(_is_coded_with(o, board) for board in sample) for o in NUMBERS_FOR_O}
    numbers_for_o = [o for o in NUMBERS_FOR_O if uses[o] == max(uses.values())]
    usual = sum(map(marks.is_reachable, sample))
    scores = _score_marks(sample, marks) if usual < len(sample) else {}
    best = max(scores.values(), default=(0, 0))
    reachable = best[0]
    if reachable <= max(usual, len(sample) / 2):
        return Coding(numbers_for_o, is_usual=usual > len(sample) / 2)
    # One board that no game can reach is a mistake, and is no sign of another coding.
    is_in_doubt = not marks.options.marks and reachable >= max(2, 0.8 * len(sample))
    return Coding(numbers_for_o, is_in_doubt, [each for each in scores if scores[each] == best])


def _is_coded_with(o: int, board: Spelling) -> bool:
    return {o} <= set(map(NUMBERS.get, board.cells)) <= {0, 1, o}


def _score_marks(sample: list[Spelling], marks: Marks) -> dict[tuple[str, ...], tuple[int, int]]:
    """For each value of `--marks`, how many boards a game can reach, and how many X began."""
    names = {cell: _name(cell, marks) for board in sample for cell in board.cells}
    used = (dict.fromkeys(map(names.get, board.cells)) for board in sample)
    counts = Counter(name for each in used for name in each)
    commonest = [name for name, _ in counts.most_common(3) if name]
    commonest += [name for name in (EMPTY, "O", "X") if name not in commonest]
    scores = {}
    for order in permutations(commonest[:3]):
        by_name = dict(zip(order, ("X", "O", EMPTY), strict=True))
        if any(by_name.get(name, name) != name for name in ("X", "O", EMPTY)):
            continue  # The usual letters keep their meanings.
        meanings = {cell: by_name[name] for cell, name in names.items() if name in by_name}
        boards = [board for board in sample if meanings.keys() >= set(board.cells)]
        boards = [board for board in boards if _has_the_size(board, marks)]
        results = [marks.position(board, meanings) for board in boards]
        firsts = [position.first for position, fault in results if not fault]
        scores[order] = (len(firsts), firsts.count(Player.X))
    return scores


def _has_the_size(board: Spelling, marks: Marks) -> bool:
    try:
        return bool(marks.options.rules((board.width, len(board.cells) // board.width)))
    except UnreadableError:
        return False


def _name(cell: str, marks: Marks) -> str | None:
    """How a spelling is written in `--marks`, if it can be given there without quotes."""
    if cell in NUMBERS:
        return str(NUMBERS[cell])
    return marks.meanings.get(cell) or (
        cell.upper() if cell.isalnum() and len(cell) <= 20 else None
    )
