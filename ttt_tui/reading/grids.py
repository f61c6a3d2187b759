"""Several lines to one board.

A grid ends at its last row, so that someone who sends one gets an answer at once. Only where the
next line could change the reading does it wait for that line.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from ttt_tui.game import SIDES, IncompleteError, UnreadableError, quoted
from ttt_tui.reading.cells import count_cells, from_cells, likeliest_cells, lists_moves, size_advice
from ttt_tui.reading.lookahead import Lookahead
from ttt_tui.reading.marks import NOT_A_BOARD, Cells, Found, Marks, Spelling, are_in_place
from ttt_tui.reading.rows import HEADING, Item, Row

GridLines = list[Row]

_MOST_LINES = 64
_A_MARK = r'[^\s\d|,;".+-]|(?<!\d)[.-](?!\d)'
_BLANK_ROW = (
    "a row of empty fields is read as a gap; if it is a board's row, write '.' in its cells"
)


class _Fit(NamedTuple):
    """Some lines as rows, all split in one way."""

    rows: list[Cells]
    lacking: int
    """How many rows are still to come. It is negative when there are too many."""
    is_sure: bool
    """Whether no further line could change how these were read."""


def take_grid(
    first: Row, items: Lookahead[Item], belongs: Callable[[Row], bool], marks: Marks
) -> tuple[GridLines, Spelling | None]:
    """The lines of the grid that begins with a row, and its board if they make one."""
    lines = [first]
    for row in islice(items, _MOST_LINES):
        if not (isinstance(row, Row) and belongs(row)):
            items.put_back([row])
            break
        above = lines[-1].splits.keys()
        if row.text.isspace() and above and above.isdisjoint(row.splits):  # It is no empty row.
            row = Row(row.line, "", {}, is_drawing=True)
        lines += [row] if row.text or lines[-1].text else []
        if len(lines) < SIDES[0]:
            continue
        fits = _fits(lines, marks)
        if board := _board([fit for fit in fits if fit.is_sure or not row.text]):
            return lines, board
        if _certain(lines) and all(fit.lacking < 0 for fit in fits):
            # End a bad board where the next one likely begins, so that it spoils no other.
            if gap := next((n for n, each in enumerate(lines) if not each.text), 0):
                items.put_back(lines[gap:])
                del lines[gap:]
            if gap or len(_certain(lines)) >= marks.options.height(_usual_width(lines)):
                break
    return lines, _board(_fits(lines, marks))


def misfit_grid(lines: GridLines, marks: Marks) -> Found | None:
    """Why some lines are no board, or their cells if only their marks are unknown.

    Lines that are only dividers give nothing.
    """
    rows = _certain(lines) or [row for row in lines[1:] if "|" in row.splits]
    if not rows:
        return None
    if all(lists_moves(row.text) for row in rows):
        return rows[0].line, UnreadableError(*NOT_A_BOARD)
    if fits := _fits(lines, marks):
        return rows[0].line, _wrong_height_error(fits[0], marks)
    width = _usual_width(rows)
    split = list(map(_likeliest_cells, rows))
    is_whole = list(map(len, split)) == [width] * marks.options.height(width)
    for row, cells in zip(rows, split, strict=True):
        if error := marks.unknown_mark_error(cells):
            return row.line, from_cells(split) if is_whole else error
        if len(cells) != width:
            cause = f"found {count_cells(cells)} in the row {quoted(row.text.strip().upper())}"
            return row.line, UnreadableError(f"{cause}, expected {width}")
    return row.line, UnreadableError("found rows in different layouts, expected the same in each")


def _wrong_height_error(fit: _Fit, marks: Marks) -> UnreadableError:
    if fit.lacking < 0:
        return UnreadableError("can't tell the empty rows from gaps; write empty cells as '.'")
    cells, width, *_ = from_cells(fit.rows)
    count = len(fit.rows)
    cause = f"found {count} row{'s' * (count != 1)} of {width} cells"
    return IncompleteError(
        f"{cause}, expected {count + fit.lacking}", size_advice(cells, [width], marks)
    )


def _certain(lines: GridLines) -> GridLines:
    """The lines that are certainly rows."""
    return [row for row in lines if not row.is_drawing]


def _board(fits: list[_Fit]) -> Spelling | None:
    """The board of the first fit that has all its rows."""
    return next((from_cells(fit.rows) for fit in fits if not fit.lacking), None)


def _fits(written: GridLines, marks: Marks) -> list[_Fit]:
    """Every way to split the lines that gives rows of one width."""
    fits: list[_Fit] = []
    for lines, key_width in [*_without_labels(written), (written, 1)]:
        certain = _certain(lines)
        # Among drawn lines, one of dashes is the least likely to be a row.
        model = min(certain or lines, key=lambda row: (not row.splits, "--" in row.text))
        for way, cells in model.splits.items():
            width = len(cells)
            is_even = all(len(row.splits.get(way, ())) == width for row in certain)
            if is_even and key_width in (1, width):
                rows, is_sure = _rows(lines, way, width, marks)
                # A likelier way to split the lines may yet prove right.
                is_sure = key_width > 1 or (is_sure and all(fit.lacking < 0 for fit in fits))
                fits.append(_Fit(rows, marks.options.height(width) - len(rows), is_sure))
                if way.endswith("spaced"):  # Those spaces are no columns of a wider board.
                    break
    return fits


def _rows(lines: GridLines, way: str, width: int, marks: Marks) -> tuple[list[Cells], bool]:
    """The rows, with the drawn lines that are empty rows, and whether that is sure."""
    certain = [row.splits[way] for row in lines if not row.is_drawing]
    if len(certain) == sum(way in row.splits or not row.text.strip() for row in lines):
        return certain, True
    spelled = marks.empty_spellings([cell for row in certain for cell in row])
    if way == "|" and "_" in spelled:
        spelled.add("")  # Underscores may draw the lines, and the last row has none.

    def kind(row: Row) -> str:
        """A drawn line is no row of a board that spells its empty cells in another way."""
        cells = row.splits.get(way, ())
        if not row.is_drawing or (len(cells) == width and (not spelled or spelled >= set(cells))):
            return "row"
        return "divider" if row.text.strip() else "gap"

    between = "".join(map(kind, lines)).split("row")[1:-1]
    is_even = len({"gap" in each for each in between}) < 2
    drawn = groupby((row for row in lines if kind(row) != "gap"), key=kind)
    bands = [[row.splits[way] for row in band] for name, band in drawn if name == "row"]
    if bands[1:] and all(sum(map(any, band)) <= 1 for band in bands):
        rows = [max(band, key=any) for band in bands]  # Between dividers, the rest is padding.
        return rows, is_even and (any(rows[-1]) or len(bands[-1]) >= min(map(len, bands[:-1])))
    rows = [row for band in bands for row in band]
    height = marks.options.height(width)
    blank = next((index for index, row in enumerate(rows) if any(row)), len(rows))
    # Blank rows may stand before a board: as a gap, or with bars as a heading above a divider.
    if len(rows) - blank <= height < len(rows) and (bands[1:] or "|" not in way):
        if not bands[1:]:
            marks.options.note(_BLANK_ROW)
        return rows[blank:], is_even and len(rows) - blank == height and any(rows[-1])
    return rows, is_even and not blank


def _without_labels(lines: GridLines) -> Iterator[tuple[GridLines, int]]:
    """The lines without a heading and labels that count, with how many numbers a label has."""
    rows = _certain(lines)
    for kind, (label, _) in rows[-1].labelled.items() if rows else ():
        headings = [row for row in lines if re.fullmatch(HEADING, row.text)]
        below = (
            lines[lines.index(rows[0]) + 1 :] if rows[0] in headings and not label[1:] else lines
        )
        numbers = [n for row in _certain(below) for n in row.labelled.get(kind, ([-1], row))[0]]
        bared = [row.labelled.get(kind, (label, row))[1] for row in below]
        # Among numbers, only a heading shows that the first column is not a part of the board.
        is_apart = headings or label[1:] or any(re.search(_A_MARK, row.text) for row in bared)
        if is_apart and are_in_place(dict(enumerate(numbers)), max(len(numbers), len(label) ** 2)):
            yield bared, len(label)


def _usual_width(lines: GridLines) -> int:
    widths = [len(cells) for cells in map(_likeliest_cells, _certain(lines)) if len(cells) in SIDES]
    return max(widths, key=widths.count, default=SIDES[0])


def _likeliest_cells(row: Row) -> Cells:
    bared = [rest for _, rest in row.labelled.values() if not row.splits]
    return likeliest_cells((bared or [row])[-1].text)
