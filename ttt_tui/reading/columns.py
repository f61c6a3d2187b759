"""Which fields of a table hold its boards.

They are the ones that the user gave, or else that the header names, or else that hold a board in
the most rows of a sample. Where several fit equally well, all of them are returned.
"""

import re
from enum import IntEnum

from ttt_tui.game import UnreadableError
from ttt_tui.reading.cells import holds_marks, whole_board
from ttt_tui.reading.headers import BOARD, LABEL, Columns, is_a_name, named, named_cells
from ttt_tui.reading.marks import Marks, Spelling
from ttt_tui.reading.records import bare

Fields = list[str]

_MOST_FIELDS = 100


class _Likeness(IntEnum):
    """How well some fields pass for a board."""

    NONE = 0
    DOUBTFUL = 1
    NUMBERS = 2
    LETTERS = 3


def board_in(row: Fields, columns: Columns, marks: Marks) -> Spelling | None:
    """The board in some fields of a row, whether or not its marks are known."""
    if len(row) > max(columns) and (width := marks.options.width(len(columns))):
        return Spelling([bare(row[index]) for index in columns], width)
    return whole_board(re.sub(r"[\[\]()]", "", joined(row, columns)), marks)


def joined(row: Fields, columns: Columns) -> str:
    """Some fields of a row as one text, or nothing if the row is too short to have them."""
    return ",".join([row[index] for index in columns]) if len(row) > max(columns) else ""


def choose_columns(header: Fields, rows: list[Fields], text: str, marks: Marks) -> list[Columns]:
    """The columns that fit some rows best, or none if the first, whose text is given, is no row."""
    first = rows[0]
    given = tuple(marks.options.columns or ())
    columns = given or named_cells(header, marks) or tuple(named(BOARD, header)[:1])
    if columns and _may_be_a_row(first, columns, header, marks):
        return [columns]
    if given or not 1 < len(first) < _MOST_FIELDS or whole_board(text, marks):
        return []
    single: list[Columns] = [(n,) for n in range(len(first)) if _likeness(first, (n,), marks)]
    # A frame's bars make a blank field at each end.
    frame = [0, len(first) - 1] if re.fullmatch(r"\|.*\|\s*", text) else []
    choices = single or _runs(first, {*frame, *named(LABEL, header)}, marks)
    return choices and _best(choices, rows, marks)


def advice_for(choices: list[Columns], rows: list[Fields], marks: Marks) -> str:
    """The values of `--columns` to choose from: those that give only legal boards, if any do."""
    faultless = [each for each in choices if _count_reachable(rows, each, marks) == len(rows)]
    spans = [sorted({each[0] + 1, each[-1] + 1}) for each in faultless or choices]
    return " or ".join(f"--columns {'-'.join(map(str, span))}" for span in spans)


def _may_be_a_row(row: Fields, columns: Columns, header: Fields, marks: Marks) -> bool:
    """Whether some fields hold a board, good or bad, rather than a title or names."""
    text = joined(row, columns)
    is_headed = header and all(header[n] for n in columns if n < len(header))
    is_filled = len(text) > 7 and (holds_marks(text, marks) or (is_headed and not is_a_name(text)))
    return bool(is_filled or _likeness(row, columns, marks))


def _runs(row: Fields, labels: set[int], marks: Marks) -> list[Columns]:
    """Each run of fields that is as long as a board, if any of them holds one."""
    cells = list(map(bare, row))
    marked = {index for index, cell in enumerate(cells) if cell and cell in marks.plain}
    # Blank fields at the end are a spreadsheet's padding, unless the board may have blank cells.
    unpadded = ",".join(cells).rstrip(",").split(",")
    is_cut_short = len(unpadded) < 9 and len(marked) > 1 and 0 not in marked
    count = len(cells) if is_cut_short or "" in unpadded[1:] else len(unpadded)
    size = max(filter(marks.options.width, range(count + 1)), default=count + 1)
    runs = [tuple(range(start, start + size)) for start in range(count - size + 1)]
    # At most one mark may stand outside the board, as its label.
    runs = [run for run in runs if len(marked.difference(run)) < 2]
    runs = [run for run in runs if labels.isdisjoint(run)] or runs
    return runs if any(_likeness(row, run, marks) for run in runs) else []


def _best(choices: list[Columns], rows: list[Fields], marks: Marks) -> list[Columns]:
    """Those that fit the most rows. One mistyped cell must not decide, so legal play counts too."""
    likeness = {each: [_likeness(row, each, marks) for row in rows] for each in choices}
    fit = max(likeness.values(), key=lambda found: (sorted(found, reverse=True), found))
    best = [each for each in choices if likeness[each] == fit]
    rivals = [each for each in choices if max(likeness[each]) == max(fit)]
    most = max(_count_reachable(rows, each, marks) for each in best)
    return best + [each for each in rivals if _count_reachable(rows, each, marks) > most]


def _likeness(row: Fields, columns: Columns, marks: Marks) -> _Likeness:
    board = board_in(row, columns, marks)
    if not board or marks.unknown_mark_error(board.cells) or (columns[1:] and not any(board.cells)):
        return _Likeness.NONE
    if marks.plain.issuperset(board.cells):
        return _Likeness.DOUBTFUL if marks.has_a_stray_blank(board.cells) else _Likeness.LETTERS
    try:
        marks.meanings_in(board.cells)
    except UnreadableError:
        has_three_marks = len(columns) > 1 and len(set(board.cells)) <= 3
        return _Likeness.DOUBTFUL if has_three_marks else _Likeness.NONE
    return _Likeness.NUMBERS


def _count_reachable(rows: list[Fields], columns: Columns, marks: Marks) -> int:
    boards = (board_in(row, columns, marks) for row in rows)
    return sum(1 for board in boards if board and marks.reachable(board))
