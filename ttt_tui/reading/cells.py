"""One text to its cells.

A line does not always show its layout: `X O` is two cells with a space between them, or three with
an empty one in the middle. So a line is split in every way that it could be meant, and the lines
around it decide.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.game.position import Player
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.marks import NOT_A_BOARD, Marks, Spelling
from ttt_tui.reading.records import bare, fields

Splits = dict[str, Sequence[str]]
"""A line's cells for each way to split it, the likeliest first."""

_NAMES_OR_PAIRS = r"\W*+(([a-f][1-6]|\d[, ]++\d ?[\])])\W*+){2,}"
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
    delimiter = next((each for each in "|,;\t" if each in inside), None)
    if delimiter is None:
        words = max(fields(inside, None), inside.split(), key=lambda words: len(words) > 1)
        ways: Splits = {}
        if "\t" in text and not words[1:]:
            ways["\t"] = list(map(bare, text.split("\t")))
        ways["words"] = list(map(bare, words)) if words[1:] else inside
        ways["characters"] = list(map(str.strip, text.replace("\t", "")))
        if set(text[1::2]) == {" "}:
            ways["spaced"] = ways["characters"][::2]
        return ways
    # Spaces outside the bars are blank cells, not indentation, if they are as wide as a cell.
    before, first, *_ = f"{text}|".split("|")
    is_padded = before.isspace() and (text.endswith(" ") or len(before) == len(first))
    ways = {}
    if len(inside) > 1 and inside[0] == inside[-1] == "|" and not is_padded:
        framed = inside[1:-1]
        inner: Splits = {"|": list(map(bare, framed.split("|")))}
        inner = inner if "|" in framed else splits(re.sub("^ (.*) $", r"\1", framed))
        ways = {f"framed {name}": cells for name, cells in inner.items()}
        if "|" not in framed and framed[2:] and framed != framed.strip().center(len(framed)):
            return ways  # A lone cell between two bars would stand in the middle.
    ways[delimiter] = list(map(bare, fields(text, delimiter)))
    return ways


def likeliest_cells(text: str) -> Sequence[str]:
    return next(iter(splits(text).values()))


def splits_into_marks(text: str, marks: Marks) -> Splits:
    """The ways to split a line into marks. A space is no empty cell beside another kind of one."""
    return dict(_splits_into_marks(text, marks)) if len(text) <= _LONGEST_BOARD else {}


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
    text = re.sub(r"\b\d{4}-\d\d-\d\d\b|\w ?= ?\w\w?\b", "text", text)  # Dates and settings.
    words = re.findall(r"[^\s,;:=|/\[\](){}'\"]+", text)
    shapes = "".join("m" if word in marks.known or len(word) == 1 else "w" for word in words)
    if "mmm" in shapes or (shapes and "w" not in shapes):
        return True
    in_rows = marks.players | set("._-#*")
    if any(word[2:] and set(word) <= in_rows and word.strip("_-#*") for word in words):
        return True
    runs = [word for word in words if len(word) >= 8]
    runs += ["".join(words)] if words and max(map(len, words)) <= 6 else []
    return any(
        2 * sum(char in "._-012" or char in marks.players for char in run) > len(run)
        or len(set(run)) <= min(3, len(run) // 2)
        for run in runs
    )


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
    advice = "" if size else "--size WxH names another shape"
    wrong_count = f"found {len(cells)} cells, expected a row of 3 to 6 or a board of {expected}"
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
