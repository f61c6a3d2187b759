"""Boards as programs print them: with double bars, beside a key, indented, or in ten slots."""

import random

import pytest

from tests.reading.test_reader import SPELLINGS, A, B, flat, grid, numbered, read
from tests.reference import random_position
from ttt_tui.game.position import Player
from ttt_tui.game.rules import Rules

# Each has what stands between the cells, an empty cell, what stands around a row, and a divider.
DOUBLE_BARS = [
    (" || ", " ", ("| ", " |"), "=" * 15),
    (" || ", "-", ("| ", " |"), None),
    (" || ", " ", (" ", " "), "===||===||==="),
    (" || ", " ", ("|| ", " ||"), "||===||===||===||"),
    (" || ", "_", ("", ""), None),
    ("||", " ", ("|", "|"), "-" * 9),
    ("||", ".", ("", ""), None),
    ("  ||  ", " ", ("\t|  ", "  |"), "\t" + "-" * 21),
    (" | ", " ", ("|| ", " ||"), "-" * 15),
    (" ║ ", " ", ("║ ", " ║"), "╠═══╬═══╬═══╣"),
]
FRAMES = [
    (" | ", " ", ("| ", " |"), "+---+---+---+"),
    (" | ", " ", (" ", " "), "---+---+---"),
    (" | ", " ", (" ", " "), "---|---|---"),
    (" | ", " ", (" ", " "), "~" * 11),
    (" │ ", " ", ("│ ", " │"), "├───┼───┼───┤"),
    (" || ", " ", ("| ", " |"), "=" * 15),
    ("|", " ", ("|", "|"), None),
    ("|", "_", ("", ""), "-----"),
    (" ", ".", ("", ""), None),
    ("][", " ", ("[", "]"), None),
]
KEYS = [["012", "345", "678"], ["123", "456", "789"], ["789", "456", "123"]]


def boards(seed, count=4, side=3):
    rng = random.Random(str(seed))
    rules = Rules(side, side, min(side, 4))
    return [random_position(rng, rules, rng.randint(1, 8), Player.X).rows for _ in range(count)]


def side_by_side(left, right, gap, indent=""):
    pairs = zip(left.split("\n"), right.split("\n"), strict=True)
    return "\n".join(f"{indent}{one}{gap}{other}" for one, other in pairs)


def check(printed, each_board, between="\n\n"):
    text = between.join(map(printed, each_board))
    assert read(text) == list(map("/".join, each_board)), text


@pytest.mark.parametrize("style", DOUBLE_BARS)
@pytest.mark.parametrize("side", [3, 4, 5])
def test_double_bars(style, side):
    check(lambda rows: grid(rows, *style), boards(style, side=side))
    check(lambda rows: grid(numbered(rows, 1), *style), boards(style, side=side), "\n")


def test_two_bars_around_an_empty_cell_are_no_double_bar():
    assert read("X|O|\n|X|\n||O") == read("| X | O ||\n|| X ||\n||| O |") == [A]
    assert read("X||O|X\n|O||\n|||\n|||") == ["X.OX/.O../..../...."]


@pytest.mark.parametrize("style", FRAMES)
@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize(("gap", "indent"), [("    ", ""), ("\t", "\t"), ("   ", "   ")])
def test_a_key_on_either_side(style, key, gap, indent):
    keys = grid(key, *style)
    each_board = boards((style, key, gap))
    check(lambda rows: side_by_side(grid(rows, *style), keys, gap, indent), each_board)
    check(lambda rows: side_by_side(keys, grid(rows, *style), gap, indent), each_board, "\n")


def test_a_key_beside_a_larger_board_or_one_with_numbered_cells():
    key = " 1 |  2 |  3 |  4\n 5 |  6 |  7 |  8\n 9 | 10 | 11 | 12\n13 | 14 | 15 | 16"
    check(lambda rows: side_by_side(grid(rows, " | ", " "), key, "     "), boards(1, side=4))
    key = grid(KEYS[1], " | ", "")
    check(lambda rows: side_by_side(key, grid(numbered(rows, 1), " | ", ""), "    "), boards(2))


@pytest.mark.parametrize(
    "text",
    [
        "X O .    1 2 3\n. X .    1 2 3\n. . O    1 2 3",
        "X O .    X . .\n. X .    . O .\n. . O    . . .",
        "X - O - .\n. - X - .\n. - . - O",
        "X | | O | | .\n. | | X | | .\n. | | . | | O",
        "X X X X\nX X X X\nO . . .",
    ],
)
def test_no_size_is_advised_that_would_give_a_wrong_board(text):
    [refusal] = read(text)
    assert refusal.startswith("line")
    assert "--" not in refusal


@pytest.mark.parametrize("indent", ["\t", "\t\t", "\t\t\t", "\t  "])
@pytest.mark.parametrize(
    "style",
    [*FRAMES, ("\t", ".", ("", ""), None), ("", "-", ("", ""), None), (",", "", ("", ""), None)],
)
def test_a_grid_indented_by_tabs(indent, style):
    def printed(rows):
        return "\n".join(indent + line for line in grid(rows, *style).split("\n"))

    check(printed, boards((indent, style)))
    if style[1].strip() or style[3]:  # Otherwise a row of blanks may be a gap.
        check(printed, boards((indent, style)), "\n")


@pytest.mark.parametrize("indent", [" ", "  ", "    "])
@pytest.mark.parametrize("empty", ["", " "])
def test_a_grid_of_tabs_and_blank_cells_indented_by_spaces(indent, empty):
    def printed(rows):
        return "\n".join(indent + "\t".join(row).replace(".", empty) for row in rows)

    check(printed, boards((indent, empty), count=30))
    check(printed, [("...", "..X", "..."), ("..O", "...", "X..")])


@pytest.mark.parametrize("bar", ["|", " | "])
@pytest.mark.parametrize("rows", [("O.X", "...", "..."), ("XO.", ".X.", "..O")])
def test_an_empty_board_with_trailing_bars_is_never_dropped(bar, rows):
    lines = [bar.join(row.replace(".", " ")) + bar for row in ("...", "...", "...", *rows)]
    [refusal] = read("\n".join(lines))
    assert "write empty cells as '.'" in refusal
    assert read("\n".join([*lines[:3], "", *lines[3:]])) == [".../.../...", "/".join(rows)]


def test_tabs_before_a_row_with_spaces_are_no_cells():
    assert read("\t\tX  \n\t\t O \n\t\t   ") == [B]
    assert read(SPELLINGS["a spreadsheet's cells"](["..X", "..O", "..X"])) == ["..X/..O/..X"]


@pytest.mark.parametrize("first", [None, "#", 0, "0", "", " ", "-", "unused"])
@pytest.mark.parametrize("empty", [" ", "", None, "-"])
def test_a_list_whose_first_slot_is_unused(first, empty):
    check(lambda rows: f"board = {[first, *flat(rows, empty=empty)]}", boards((first, empty)), "\n")


def test_a_row_between_bars_is_never_a_whole_board():
    assert all(each.startswith("line") for each in read(" X | O |   \nnachos\n   | X |   "))


def test_ten_slots_with_numbers():
    notes = []
    assert read("[0, 'X', 'O', 3, 4, 'X', 6, 7, 8, 'O']") == [A]
    assert read("char square[10] = {'o','X','O','3','4','X','6','7','8','O'};") == [A]
    assert read("[None, 1, 2, 0, 0, 1, 0, 0, 0, 2]") == [A]
    assert read("[0, 1, 0, 0, 0, -1, 0, 0, 0, 0]", note=notes.append) == [B]
    assert "unused" in notes[0]


@pytest.mark.parametrize(
    "text", ["['X', 'O', '', '', 'X', '', '', '', 'O', 'X']", "[0, 1, 0, 0, -1, 0, 0, 0, 0, 1]"]
)
def test_a_board_and_a_label_are_not_ten_slots(text):
    assert read(text)[0].startswith("line 1: found 10 cells")


@pytest.mark.parametrize("indent", ["", "    "])
@pytest.mark.parametrize("board", [".X./.../O..", "..X/X../O..", "O../.X./...", "..X/..O/..X"])
def test_a_lone_mark_in_a_frame_keeps_its_column(board, indent):
    text = grid(board.split("/"), " ", " ", (f"{indent}| ", " |"))
    assert read(text) == read(f"---------\n{text}\n---------") == [board]


@pytest.mark.parametrize("between", [" ", "|", ","])
@pytest.mark.parametrize("empty", ["_", "-"])
def test_an_empty_board_between_lines_of_dashes_is_kept(between, empty):
    each_board = [A.split("/"), ["..."] * 3, B.split("/")]
    check(lambda rows: f"-----\n{grid(rows, between, empty)}\n-----", each_board)


@pytest.mark.parametrize(
    "style", [("", ""), (" ", ""), ("|", ""), (",", ""), ("\t", ""), (" ", "|")]
)
@pytest.mark.parametrize(
    "stack",
    [
        [".../XOX/OX.", "OX./X.O/O.X", "X../..O/.X."],
        ["OXX/.../XOO", "XX./X../O.O"],
        ["X.O/OX./X.O", ".../XOX/.O.", "..X/.O./.X."],
    ],
)
def test_grids_with_blank_rows_and_no_gaps_are_read_rightly_or_refused(style, stack):
    between, frame = style
    around = (f"{frame} ", f" {frame}") if frame else ("", "")
    text = "\n".join(grid(board.split("/"), between, " ", around) for board in stack)
    found = read(text)
    assert found == stack or any(each.startswith("line") for each in found)
    assert {each for each in found if not each.startswith("line")} <= set(stack)


@pytest.mark.parametrize("above", [",,\nRound two,,", "   \nRound two", "-", "|"])
def test_a_blank_row_above_a_title_or_a_lone_divider_casts_no_doubt(above):
    assert read(f"{above}\nX,O,\n,X,\n,,O") == [A]
