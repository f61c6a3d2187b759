"""One text to its cells.

A line does not always show its layout: `X O` is two cells with a space between them, or three with
an empty one in the middle. So a line is split in every way that it could be meant, and the lines
around it decide.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.game.position import Player
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.marks import NOT_A_BOARD, Marks, Spelling
from ttt_tui.reading.records import bare, fields

Splits = Mapping[str, Sequence[str]]
"""A line's cells for each way to split it, the likeliest first."""

_NAMES_OR_PAIRS = r"\W*+(([a-f][1-6]|\d[, ]++\d ?[\])])\W*+){2,}"
_DATE_OR_SETTING = r"\b\d{4}-\d\d-\d\d\b|\w ?= ?\w\w?\b"
_LONGEST_BOARD = 500
_TURN = r"\s\(?([xo])(?: to (?:move|play))?\)?$"


class NoBoardError(UnreadableError):
    """Text that holds no marks. Before the first board it passes for a title."""


def no_board_error(text: str) -> NoBoardError:
    if lists_moves(text):
        return NoBoardError(*NOT_A_BOARD)
    return NoBoardError(f"found {quoted(text.strip())}, expected a board such as X../.O./...")


def splits(text: str) -> Splits:
    """Every way to split a line, whether or not the pieces are marks."""
    inside = text.strip()
    for delimiter in "|,;\t":
        if delimiter in inside:
            return _splits_at(delimiter, text)
    ways: dict[str, Sequence[str]] = {}
    words = inside.split()
    if '"' in inside and len(quoted_words := fields(inside, None)) > 1:
        words = quoted_words
    if "\t" in text and len(words) < 2:
        ways["\t"] = list(map(bare, text.split("\t")))
    ways["words"] = list(map(bare, words)) if len(words) > 1 else inside
    ways["characters"] = list(map(str.strip, text.replace("\t", "")))
    if set(text[1::2]) == {" "}:
        ways["spaced"] = ways["characters"][::2]
    return ways


def _splits_at(delimiter: str, text: str) -> Splits:
    """The ways to split a line that has a delimiter. Bars at both ends may be a frame."""
    plain = {delimiter: list(map(bare, fields(text, delimiter)))}
    inside = text.strip()
    if len(inside) < 2 or not inside[0] == inside[-1] == "|":
        return plain
    # Spaces outside the bars are blank cells, not indentation, if they are as wide as a cell.
    before, first, *_ = text.split("|")
    if before.isspace() and (text.endswith(" ") or len(before) == len(first)):
        return plain
    framed = inside[1:-1]
    if "|" in framed:
        return {"framed |": list(map(bare, framed.split("|")))} | plain
    inner = splits(re.sub("^ (.*) $", r"\1", framed))
    ways = {f"framed {name}": cells for name, cells in inner.items()}
    may_be_a_cell = len(framed) < 3 or framed == framed.strip().center(len(framed))
    return ways | plain if may_be_a_cell else ways


def likeliest_cells(text: str) -> Sequence[str]:
    return next(iter(splits(text).values()))


def splits_into_marks(text: str, marks: Marks) -> Splits:
    """The ways to split a line into marks. A space is no empty cell beside another kind of one."""
    return _splits_into_marks(text, marks) if len(text) <= _LONGEST_BOARD else {}


@lru_cache(maxsize=1024)  # A source has few different rows, however many boards it has.
def _splits_into_marks(text: str, marks: Marks) -> Splits:
    ways = {name: cells for name, cells in splits(text).items() if marks.known.issuperset(cells)}
    for name in [name for name in ways if name.endswith(("characters", "spaced"))]:
        if "" in ways[name] and marks.empty_spellings(ways[name]) - {"", "0"}:
            del ways[name]
    return ways


def whole_board(text: str, marks: Marks) -> Spelling | None:
    """The board that is all of a text, but for the player to move."""
    if len(text) < SIDES[0] ** 2 - 1:
        return None
    board = _board_alone(text, marks)
    if not board and (turn := re.search(_TURN, text.rstrip())):
        rest = text[: turn.start()].rstrip()
        board = _board_alone(rest, marks) if "/" in rest or len(rest.split()) == 1 else None
        return board._replace(turn=Player(turn[1].upper())) if board else None
    return board


def _board_alone(text: str, marks: Marks) -> Spelling | None:
    for separator in ("/", "\\n", "\n"):
        if separator in text:
            rows = [row for row in text.split(separator) if "-+-" not in row]
            return from_rows(rows, marks) or from_rows(text.strip().split(separator), marks)
    for cells in splits_into_marks(text, marks).values():
        if width := marks.options.width(len(cells)):
            return Spelling(cells, width)
    for between in (";", ",", "|", None):
        board = from_rows(list(map(bare, text.split(between))), marks)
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
            return Spelling([cell for row in ways for cell in row[name]], len(first))
    return None


def holds_marks(text: str, marks: Marks) -> bool:
    """Whether a text may be a board or a part of one, and so must never be passed over."""
    words = re.findall(r"[^\s,;:=|/\[\](){}'\"]+", re.sub(_DATE_OR_SETTING, "text", text))
    are_cells = [word in marks.known or len(word) == 1 for word in words]
    if words and all(are_cells):
        return True
    if any(all(are_cells[start : start + 3]) for start in range(len(words) - 2)):
        return True
    in_rows = marks.players | set("._-#*")
    if any(len(word) > 2 and set(word) <= in_rows and word.strip("_-#*") for word in words):
        return True
    runs = [word for word in words if len(word) >= 8]
    if words and max(map(len, words)) <= SIDES[-1]:
        runs.append("".join(words))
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


def misfit(text: str, marks: Marks) -> Spelling | UnreadableError:
    """Why a text is no board, or its cells if only their marks are unknown."""
    if lists_moves(text):
        return UnreadableError(*NOT_A_BOARD)
    if not holds_marks(text, marks):
        return no_board_error(text)
    if "/" in text:
        rows = re.sub(_TURN, "", text.rstrip()).split("/")
        return misfit_rows(list(map(likeliest_cells, rows)), marks)
    cells = likeliest_cells(text)
    if width := marks.options.width(len(cells)):
        return Spelling(cells, width)
    size = marks.options.size
    expected = "x".join(map(str, size)) if size else "9, 16, 25 or 36"
    shapes = [f"--size {w}x{h}" for w in SIDES for h in SIDES if w * h == len(cells)]
    advice = f"give its shape, as in {' or '.join(shapes)}" if shapes and not size else ""
    wrong_count = f"found {count_cells(cells)}, expected a row of 3 to 6 or a board of {expected}"
    return marks.unknown_mark_error(cells) or UnreadableError(wrong_count, advice)


def misfit_rows(rows: Sequence[Sequence[str]], marks: Marks) -> Spelling | UnreadableError:
    """Why some rows are no board, or their cells if their shape is right."""
    cells = [cell for row in rows for cell in row]
    widths = [len(row) for row in rows]
    if len(rows) in SIDES and widths[0] in SIDES and len(set(widths)) == 1:
        return Spelling(cells, widths[0])
    found = f"found {len(rows)} rows, of {', '.join(map(str, widths[:7]))} cells"
    return marks.unknown_mark_error(cells) or UnreadableError(
        f"{found}; expected 3 to 6 equal rows of 3 to 6",
        "'ttt-tui review' reads a list of moves" if set(widths) == {2} else "",
    )


def count_cells(cells: Sequence[str]) -> str:
    return "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
