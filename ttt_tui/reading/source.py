"""Joins the three stages, for one reading of each board in a source."""

import io
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from ttt_tui.game import Position, UnreadableError
from ttt_tui.reading.boards import BoardFinder
from ttt_tui.reading.brackets import from_python
from ttt_tui.reading.lines import lines_of
from ttt_tui.reading.lookahead import Idle, Lookahead
from ttt_tui.reading.marks import Marks
from ttt_tui.reading.options import Options
from ttt_tui.reading.positions import Reading, read_positions
from ttt_tui.reading.records import BEFORE_A_BOARD, read_records
from ttt_tui.reading.values import boards_in, unwrapped


def read_boards(lines: Iterable[str], options: Options, idle: Idle = None) -> Iterator[Reading]:
    """Every board in some lines, in constant memory. Raises `UnreadableError` if there is none."""
    marks = Marks(options)
    records = read_records(lines, BEFORE_A_BOARD)
    boards = BoardFinder(records, marks, idle).boards()
    return read_positions(Lookahead(boards, idle), marks)


def read_value(value: object, options: Options) -> Position:
    """The one position in a text, list, dictionary or array, which a game must be able to reach."""
    if isinstance(value, list | tuple | Mapping) or hasattr(value, "tolist"):
        marks = Marks(options)
        boards = ((1, board) for board in boards_in(unwrapped(from_python(value)), marks))
        readings = read_positions(Lookahead(boards), marks)
    else:
        readings = read_boards(lines_of(io.StringIO(str(value), newline=None)), options)
    first, *others = islice(readings, 2)
    for line, _, error in (first, *others):
        if error:
            raise error.at(f"line {line}") if line > 1 else error
    if others or first.position is None:
        raise UnreadableError("found a second board, expected only one")
    return first.position
