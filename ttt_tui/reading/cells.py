"""One text to its cells.

A line does not always show its layout: `X O` is two cells with a space between them, or three with
an empty one in the middle. So a line is split in every way that it could be meant, and the lines
around it decide.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ttt_tui.game import SIDES, Player, UnreadableError, quoted
from ttt_tui.reading.marks import NOT_A_BOARD, Attempt, Cells, Marks, Spelling
from ttt_tui.reading.records import bare, bare_fields

Splits = dict[str, Cells]
"""A line's cells for each way to split it, the likeliest first."""

_NAMES_OR_PAIRS = r"\W*+(([a-f][1-6]|\d[, ]++\d ?[\])])\W*+){2,}"
_DATE_OR_SETTING = r"\b\d{4}-\d\d-\d\d\b|\w ?= ?\w\w?\b"
_DOUBLE_BARS = r"\s*\|*+([^|]++\|{2,}+){2,}[^|]*+\|*+\s*|\s*+\|\|( [^|]++\|){3,}\|\s*"
"""Bars that are doubled between all the cells, or else in the frame alone."""
_A_ROW = r"(?=.*[xo.❌⭕])[xo❌⭕._#*-]{3,}"
_LONGEST_BOARD = 500
_WITH_A_TURN = r"(?P<board>\s*+\S++|[^/]*+/.*?\S)\s++\(?(?P<player>[xo])( to (move|play))?\)?\s*"


class NoBoardError(UnreadableError):
    """Text that holds no marks. Before the first board it passes for a title."""


def no_board_error(text: str) -> NoBoardError:
    cause = f"found {quoted(text.strip())}, expected a board such as X../.O./..."
    return NoBoardError(*NOT_A_BOARD) if lists_moves(text) else NoBoardError(cause)


def splits(text: str) -> Splits:
    """Every way to split a line, whether or not the pieces are marks."""
    inside = text.strip()
    if "|" in inside:
        return _splits_at_bars(text)
    for delimiter in ",;\t":
        if delimiter in inside:
            return {delimiter: bare_fields(text, delimiter)}
    ways: Splits = {}
    # Tabs at the edges part blank cells, unless later spaces show that they only indent the row.
    if "\t" in text and not re.search(r"[^\t] | [^\t]", text.lstrip(" ")):
        ways["\t"] = bare_fields(text, "\t")
    words = bare_fields(inside, None)
    ways["words"] = words if words[1:] else inside
    characters = list(map(str.strip, text.replace("\t", "")))
    if re.fullmatch(r"\t*+(. )++.?", text):
        ways["spaced"] = characters[::2]
    ways["characters"] = characters
    return ways


def _splits_at_bars(text: str) -> Splits:
    """The ways to split a line that has bars. Those at both ends may be a frame."""
    if re.fullmatch(_DOUBLE_BARS, text):
        text = re.sub(r"\|++", "|", text)
    plain: Splits = {"|": bare_fields(text, "|")}
    if not (frame := re.fullmatch(r"(?:\s*\t)?+(\s*+)\|(.*)\|(\s*)", text)):
        return plain
    before, inside, after = frame.groups()
    # Spaces outside the bars may be blank cells, if they are as wide as a cell.
    may_be_cells = before and (" " in after or len(before) == len(inside.partition("|")[0]))
    if "|" in inside:
        framed: Splits = {"framed |": bare_fields(inside, "|")}
    else:
        ways = splits(re.sub("^ (.*) $", r"\1", inside))
        framed = {f"framed {way}": cells for way, cells in ways.items()}
        # One wide cell would have its mark in the middle.
        if len(inside) > 2 and inside != inside[::-1] and not may_be_cells:
            return framed
    return plain | framed if may_be_cells else framed | plain


def likeliest_cells(text: str) -> Cells:
    return next(iter(splits(text).values()))


@lru_cache(maxsize=256)  # A source has few different rows, however many boards it has.
def splits_into_marks(text: str, marks: Marks) -> Splits:
    """The ways to split a line into marks. A space is no empty cell beside another kind of one."""
    ways = {} if len(text) > _LONGEST_BOARD or re.search("[/\n]", text) else splits(text)
    return {
        way: cells
        for way, cells in ways.items()
        if marks.known.issuperset(cells)
        and not (way.endswith(("characters", "spaced")) and marks.has_a_stray_blank(cells))
    }


@lru_cache(maxsize=8)  # One line is asked about several times.
def whole_board(text: str, marks: Marks) -> Spelling | None:
    """The board that is all of a text, but for the player to move."""
    if len(text) < SIDES[0] ** 2 - 1:
        return None
    board = _board_alone(text, marks)
    turn = not board and re.fullmatch(_WITH_A_TURN, text)
    if turn and (board := _board_alone(turn["board"], marks)):
        return board._replace(turn=Player(turn["player"].upper()))
    return board


def _board_alone(text: str, marks: Marks) -> Spelling | None:
    for cells in splits_into_marks(text, marks).values():
        if width := marks.options.width(len(cells)):
            return Spelling(cells, width)
    for between in ("/", "\\n", "\n"):
        rows = [row for row in text.split(between) if "-+-" not in row]
        if board := from_rows(rows, marks) or from_rows(text.strip().split(between), marks):
            return board
    for sign in (";", ",", "|", None):
        board = from_rows(list(map(bare, text.split(sign))), marks)
        if board and marks.options.width(len(board.cells)) == board.width:
            return board
    return None


def from_rows(rows: Sequence[str], marks: Marks) -> Spelling | None:
    """The board whose rows are these texts, all split in one way and of one width."""
    if len(rows) not in SIDES or min(map(len, rows)) < 2:
        return None
    ways = [splits_into_marks(row, marks) for row in rows]
    for name, first in ways[0].items():
        if len(first) in SIDES and all(len(row.get(name, ())) == len(first) for row in ways):
            return from_cells([row[name] for row in ways])
    return None


def from_cells(rows: Sequence[Cells]) -> Spelling:
    return Spelling([cell for row in rows for cell in row], len(rows[0]))


def holds_marks(text: str, marks: Marks) -> bool:
    """Whether a text may be a board or a part of one, and so must never be passed over."""
    words = re.findall(r"[^\s,;:=|/\[\](){}'\"]+", re.sub(_DATE_OR_SETTING, "text", text))
    kinds = "".join("c" if word in marks.known or len(word) == 1 else "w" for word in words)
    if re.search("^c+$|ccc", kinds) or any(re.fullmatch(_A_ROW, word) for word in words):
        return True
    are_rows = max(map(len, words), default=0) in range(1, SIDES.stop)
    runs = ["".join(words)] if are_rows else [word for word in words if len(word) >= 8]
    return any(_may_be_cells(run, marks) for run in runs)


def _may_be_cells(run: str, marks: Marks) -> bool:
    """Whether most characters are marks, or there are too few different ones for a word."""
    usual = sum(char in "._-012" or char in marks.players for char in run)
    return 2 * usual > len(run) or len(set(run)) <= min(3, len(run) // 2)


def lists_moves(text: str) -> bool:
    """Whether a text is a list of names, of pairs, or of numbers that no row of a board shows."""
    if re.fullmatch(r"\W*+(\d\d?\W++)+\d\d?\W*", text):
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        is_counting = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        if len(set(numbers)) == len(numbers) and max(numbers) > 2 and not is_counting:
            return True
    return bool(re.fullmatch(_NAMES_OR_PAIRS, re.sub(r"\b[xo]\b|\b\d++[.)] (?=\w)", "", text)))


def misfit(text: str, marks: Marks) -> Attempt:
    """Why a text is no board, or its cells if only their marks are unknown."""
    if lists_moves(text):
        return UnreadableError(*NOT_A_BOARD)
    if not holds_marks(text, marks):
        return no_board_error(text)
    if "/" in text:
        rows = re.sub(r"(?<=\S{3}) [xo]$", "", text.rstrip()).split("/")
        return misfit_rows(list(map(likeliest_cells, rows)), marks)
    cells = likeliest_cells(text)
    if width := marks.options.width(len(cells)):
        return Spelling(cells, width)
    size = marks.options.size
    expected = "x".join(map(str, size)) if size else "9, 16, 25 or 36"
    wrong_count = f"found {count_cells(cells)}, expected a row of 3 to 6 or a board of {expected}"
    advice = size_advice(cells, SIDES, marks)
    return marks.unknown_mark_error(cells) or UnreadableError(wrong_count, advice)


def size_advice(cells: Cells, widths: Iterable[int], marks: Marks) -> str:
    """The values of `--size` that make a position of some cells, and leave nothing else likely."""
    sizes = []
    for width in widths:
        # Columns of one sign may be a margin or dividers, and 18 cells may be two boards.
        columns = [set(cells[n::width]) for n in range(width)]
        is_drawn = {""} in columns or (width == 5 and len(columns[1] | columns[3]) == 1)
        is_whole = len(cells) % width == 0 and len(cells) != 18 and not marks.options.size
        if is_whole and not is_drawn and marks.reachable(Spelling(cells, width)):
            sizes.append(f"--size {width}x{len(cells) // width}")
    return f"if that is one whole board, say {' or '.join(sizes)}" if sizes else ""


def misfit_rows(rows: Sequence[Cells], marks: Marks) -> Attempt:
    """Why some rows are no board, or their cells if their shape is right."""
    cells = [cell for row in rows for cell in row]
    widths = [len(row) for row in rows]
    if len(rows) in SIDES and widths[0] in SIDES and len(set(widths)) == 1:
        return Spelling(cells, widths[0])
    if lists_moves(str(rows).replace("'", "")):
        return UnreadableError(*NOT_A_BOARD)
    found = f"found {len(rows)} rows, of {', '.join(map(str, widths[:7]))} cells"
    error = UnreadableError(f"{found}; expected 3 to 6 equal rows of 3 to 6")
    return marks.unknown_mark_error(cells) or error


def count_cells(cells: Cells) -> str:
    return "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
