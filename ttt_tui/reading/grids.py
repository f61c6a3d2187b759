"""Several lines to one board.

A grid ends at its last row, so that someone who sends one gets an answer at once. Only where the
next line could change the reading does it wait for that line.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ttt_tui.game.errors import IncompleteError, UnreadableError, quoted
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.cells import count_cells, from_cells, likeliest_cells, lists_moves, size_advice
from ttt_tui.reading.marks import NOT_A_BOARD, Found, Marks, are_in_place
from ttt_tui.reading.rows import Row

_MOST_LINES = 64
_BLANK_ROW = (
    "a row of empty fields is read as a gap; if it is a board's row, write '.' in its cells"
)


class _Fit(NamedTuple):
    """Some lines as rows, all split in one way."""

    rows: list[Sequence[str]]
    width: int
    lacking: int
    """How many rows are still to come. It is negative when there are too many."""
    is_sure: bool
    """Whether no further line could change how these were read."""


def take_grid(rows: Iterator[Row], marks: Marks) -> tuple[list[Row], Found | None, list[Row]]:
    """The lines of the next grid, its board if they make one, and the lines taken beyond it."""
    lines: list[Row] = []
    possible_rows = 0
    for row in rows:
        if lines and _is_a_gap(row, lines[-1]):
            row = Row(row.line, "", {}, is_drawing=True)
        if not row.text and lines and not lines[-1].text:
            continue
        lines.append(row)
        possible_rows += bool(row.splits) or not row.is_drawing
        if possible_rows >= SIDES[0]:
            fits = _fits(lines, marks)
            if board := _board([fit for fit in fits if fit.is_sure or not row.text], lines):
                return lines, board, []
            if _certain(lines) and all(fit.lacking < 0 for fit in fits):
                # End a bad board where the next one likely begins, so that it spoils no other.
                gap = next((index for index, each in enumerate(lines) if not each.text), 0)
                if gap:
                    return lines[:gap], _board(_fits(lines[:gap], marks), lines), lines[gap:]
                if len(_certain(lines)) >= marks.options.height(_usual_width(lines)):
                    break
        if len(lines) > _MOST_LINES:
            break
    return lines, _board(_fits(lines, marks), lines), []


def misfit_grid(lines: list[Row], marks: Marks) -> list[Found]:
    """Why some lines are no board, or their cells if only their marks are unknown."""
    fits = _fits(lines, marks)
    if not _certain(lines) and not (fits and any("|" in row.splits for row in lines[1:])):
        return []  # They are only dividers.
    rows = _certain(lines) or lines
    if all(lists_moves(row.text) for row in rows):
        return [(rows[0].line, UnreadableError(*NOT_A_BOARD))]
    if fits:
        return [(rows[0].line, _wrong_height_error(fits[0], marks))]
    width = _usual_width(rows)
    split = list(map(_likeliest_cells, rows))
    is_whole = list(map(len, split)) == [width] * marks.options.height(width)
    for row, cells in zip(rows, split, strict=True):
        if error := marks.unknown_mark_error(cells):
            return [(row.line, from_cells(split) if is_whole else error)]
        if len(cells) != width:
            cause = f"found {count_cells(cells)} in the row {quoted(row.text.strip().upper())}"
            return [(row.line, UnreadableError(f"{cause}, expected {width}"))]
    cause = "found rows in different layouts, expected the same in each"
    return [(rows[-1].line, UnreadableError(cause))]


def _wrong_height_error(fit: _Fit, marks: Marks) -> UnreadableError:
    if fit.lacking <= 0:
        cause = "can't tell the empty rows from the gaps between boards"
        return UnreadableError(f"{cause}; write empty cells as '.'")
    count = len(fit.rows)
    cause = f"found {count} row{'s' * (count != 1)} of {fit.width} cells"
    advice = size_advice([cell for row in fit.rows for cell in row], [fit.width], marks)
    return IncompleteError(f"{cause}, expected {count + fit.lacking}", advice)


def _is_a_gap(row: Row, above: Row) -> bool:
    """A line of spaces may be an empty row, but not below a row with commas or tabs."""
    return row.text.isspace() and any(
        delimiter in above.splits and delimiter not in row.text for delimiter in ",;\t"
    )


def _certain(lines: list[Row]) -> list[Row]:
    """The lines that are certainly rows."""
    return [row for row in lines if not row.is_drawing]


def _board(fits: list[_Fit], lines: list[Row]) -> Found | None:
    """The board of the first fit that has all its rows."""
    for fit in fits:
        if fit.lacking == 0:
            return next(row.line for row in lines if row.may_be_a_row), from_cells(fit.rows)
    return None


def _fits(written: list[Row], marks: Marks) -> list[_Fit]:
    """Every way to split the lines that gives rows of one width."""
    fits: list[_Fit] = []
    for lines, key_width in [*_without_labels(written, marks), (written, 0)]:
        certain = _certain(lines)
        model = (certain or [row for row in lines if row.splits] or lines)[0]
        for way, cells in model.splits.items():
            width = len(cells)
            is_even = all(len(row.splits.get(way, ())) == width for row in certain)
            if is_even and key_width in (0, 1, width):
                rows, is_sure = _rows(lines, way, width, marks)
                # A likelier way to split the lines may still get its rows.
                is_sure = key_width == width or (is_sure and all(fit.lacking <= 0 for fit in fits))
                fits.append(_Fit(rows, width, marks.options.height(width) - len(rows), is_sure))
    return fits


def _rows(lines: list[Row], way: str, width: int, marks: Marks) -> tuple[list[Sequence[str]], bool]:
    """The rows, with the drawn lines that are empty rows, and whether that is sure."""
    certain = [row.splits[way] for row in lines if not row.is_drawing]
    if len(certain) == sum(way in row.splits or not row.text.strip() for row in lines):
        return certain, True
    spelled = marks.empty_spellings([cell for row in certain for cell in row])
    if way == "|" and "_" in spelled:
        spelled.add("")  # Underscores may draw the lines, and the last row has none.

    def is_a_row(row: Row) -> bool:
        """A drawn line is no row of a board that spells its empty cells in another way."""
        cells = row.splits.get(way, ())
        return not row.is_drawing or (
            len(cells) == width and (not spelled or spelled >= set(cells))
        )

    places = [index for index, row in enumerate(lines) if is_a_row(row)]
    is_even = len({all(row.text for row in lines[a:b]) for a, b in pairwise(places)}) < 2
    drawn = groupby((row for row in lines if is_a_row(row) or row.text.strip()), key=is_a_row)
    bands = [[row.splits[way] for row in band] for is_band, band in drawn if is_band]
    if bands[1:] and all(sum(map(any, band)) <= 1 for band in bands):
        rows = [max(band, key=any) for band in bands]  # Between dividers, the rest is padding.
        return rows, is_even and (any(rows[-1]) or len(bands[-1]) >= min(map(len, bands[:-1])))
    rows = [row for band in bands for row in band]
    height = marks.options.height(width)
    blank = next((index for index, row in enumerate(rows) if any(row)), len(rows))
    if len(rows) - blank <= height < len(rows):  # The blank ones stood before the board.
        if not bands[1:]:
            marks.options.note(_BLANK_ROW)
        return rows[blank:], is_even and len(rows) - blank == height and any(rows[-1])
    return rows, is_even and not blank


def _without_labels(lines: list[Row], marks: Marks) -> Iterator[tuple[list[Row], int]]:
    """The lines without a heading and labels that count, with how many numbers a label has."""
    rows = _certain(lines)
    is_headed = any(row.is_a_heading for row in lines)
    for kind, (label, _) in rows[-1].labelled.items() if rows else ():
        has_a_heading = rows[0].is_a_heading and len(label) == 1
        below = lines[lines.index(rows[0]) + 1 :] if has_a_heading else lines
        numbers = [n for row in _certain(below) for n in row.labelled.get(kind, ([-1], row))[0]]
        bared = [row.labelled.get(kind, (label, row))[1] for row in below]
        cells = {cell for row in bared for cells in row.splits.values() for cell in cells if cell}
        # Among numbers, only a heading shows that the first column is not a part of the board.
        is_apart = is_headed or label[1:] or not marks.plain.isdisjoint(cells)
        if is_apart and are_in_place(dict(enumerate(numbers)), max(len(numbers), len(label) ** 2)):
            yield bared, len(label)


def _usual_width(lines: list[Row]) -> int:
    widths = [len(cells) for cells in map(_likeliest_cells, _certain(lines)) if len(cells) in SIDES]
    return max(widths, key=widths.count, default=SIDES[0])


def _likeliest_cells(row: Row) -> Sequence[str]:
    bared = [rest for _, rest in row.labelled.values() if not row.splits]
    return likeliest_cells((bared or [row])[-1].text)
