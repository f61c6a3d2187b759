"""What stands around a board is never taken for it, and a part of a board is never passed over."""

import enum
import random
import re

import numpy as np
import pytest

from tests.reading.test_reader import A, B, flat, read
from tests.reference import random_position
from ttt_tui.game.errors import ImpossibleError, UnreadableError
from ttt_tui.game.position import Player
from ttt_tui.game.rules import Rules
from ttt_tui.reading.options import Options, parse_columns, parse_marks
from ttt_tui.reading.source import read_value

WON = "XXX/OO./..."


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3    X X X\n4 5 6    O O .\n7 8 9    . . .",
        "X|X|X   1|2|3\nO|O|.   4|5|6\n.|.|.   7|8|9",
        "[1 2 3]  XXX\n[4 5 6]  OO.\n[7 8 9]  ...",
        "XXX (1 2 3)\nOO. (4 5 6)\n... (7 8 9)",
        "[1][2][3]   [X][X][X]\n[4][5][6]   [O][O][ ]\n[7][8][9]   [ ][ ][ ]",
    ],
)
def test_a_legend_is_never_taken_for_the_board(text):
    assert read(text) == [WON]


def test_a_legend_beside_no_board_is_refused():
    assert all(each.startswith("line") for each in read("(1, 2, 3) x\n(4, 5, 6) x\n(7, 8, 9) x"))


@pytest.mark.parametrize(
    "board",
    ["XXX <- wins\nOO.\n...", "Board: XXX\nOO.\n...", "1st: X X X\nO O .\n. . .", "#X#\nOO.\n..."],
)
def test_a_row_among_words_is_refused_and_shifts_no_later_board(board):
    refusal, second = read(f"{board}\nXO.\n.X.\n..O")
    assert refusal.startswith("line 1:")
    assert second == A


@pytest.mark.parametrize("bad", ["['X', 'O']", "['X', 'Q', 'O']"])
def test_a_bad_printed_row_shifts_no_later_board(bad):
    rows = [bad, *(repr(list(row)) for row in f"OO./.../{A}".split("/"))]
    refusal, second = read("\n".join(rows))
    assert refusal.startswith("line 1:")
    assert second == A


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("000\nXX.\nX..\nXO.\n.X.\n..O", ["OOO/XX./X..", A]),
        ("2\n100\n020\n000\n111\n220\n000", [B, WON]),
        ("3 3\nXXX\nOO.\n...", [WON]),
        ("[ ][ ][ ]\n[ ][ ][ ]\n[ ][X][ ]\n[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]", [".../.../.X.", A]),
        ("X\tO\t \n \tX\t \n \t \tO", [A]),
        ("// one\nXXX\n% two\nOO.\n...\n# three\nXO..X...O", [WON, A]),
        (f"{WON} # X wins", [WON]),
        ("n,board\n#1,XXXOO....\n#N/A,XO..X...O", [WON, A]),
        (" ".join(f"{n:.18e}" for n in (1, 1, 1, -1, -1, 0, 0, 0, 0)), [WON]),
        ("X to move\nXO.\n.X.\n..O", [A]),
        ("My boards\nid,board\n7,XO  X   O", [A]),
        ("a,b,c,d,e,f,g,h,i,label\n1,1,1,2,2,0,0,0,0,1", [WON]),
        ("x1,x2,x3,x4,x5,x6,x7,x8,x9,y\n1,1,1,2,2,0,0,0,0,1", [WON]),
        ("a1,b1,c1,a2,b2,c2,a3,b3,c3\nx,x,x,o,o,b,b,b,b", [WON]),
        (",".join(f"cell {n}" for n in range(9)) + ",x wins\n1,1,1,2,2,0,0,0,0,1", [WON]),
        ("   0  1  2  3  4  5  6  7  8    9\n0  x  x  x  o  o  b  b  b  b  win", [WON]),
        ("@relation r\n@attribute board string\n@attribute y {0, 1}\n@data\n111220000,1", [WON]),
        ('id,note,board\n1,"two\nlines",XXXOO....\n2,ok,XO..X...O', [WON, A]),
        ('id,board\n1,"XXX\nOO.\n..."\n2,"X|O| \n-+-+-\n |X| \n-+-+-\n | |O"', [WON, A]),
        ('{"note": "say \\"hi\\" = [", "board": "XXX\\nOO.\\n...\\n"}', [WON]),
        ('"XXX\\/OO.\\/..."', [WON]),
        ('board = "XXXOO...."', [WON]),
        ("self.board: list[int] = [1, 1, 1, 2, 2, 0, 0, 0, 0]", [WON]),
        ("char b[3][3] = {{'X','X','X'}, {'O','O',' '}, {' ',' ',' '}};", [WON]),
        ("int[][] b = new int[][]{{1,1,1}, {2,2,0}, {0,0,0}};", [WON]),
        ("tensor([[1., 1., 1.],\n [-1., -1., 0.],\n [0., 0., 0.]], device='cuda:0')", [WON]),
    ],
)
def test_ordinary_surroundings(text, boards):
    assert read(text) == boards


def test_a_windows_title_passes_and_an_undecodable_mark_asks_for_utf_8():
    assert read(f"Résumé\n{A}".encode("cp1252")) == [A]
    assert "save the file as UTF-8" in read("X O ·\n· X ·\n· · O".encode("cp1252"))[0]


@pytest.mark.parametrize(
    "text",
    ["b2 a1 c3", "5 1 9", "[4, 0, 8]", "0 4 8 2 6 3 5 7 1", "(0,0) (1,1)", "1. X b2  O a1"]
    + ["moves = [[0,0],[1,1],[2,2]]", "5 1 9\n1 2 5\n3 5 7"],
)
def test_a_list_of_moves_names_review(text):
    [refusal] = read(text)
    assert "review" in refusal


@pytest.mark.parametrize("row", ["{board},{label}", "{label},{board}"])
@pytest.mark.parametrize("count", [1, 3, 30])
def test_the_advised_columns_include_the_right_ones(row, count):
    rng = random.Random(count)
    boards = [random_position(rng, Rules(), rng.randint(1, 5), Player.X).rows for _ in range(count)]
    cells = (",".join(flat(rows, x="1", o="-1", empty="0")) for rows in boards)
    text = "\n".join(row.format(board=each, label=rng.choice([1, -1])) for each in cells)
    refusals = read(text)
    assert len(refusals) == count
    assert all("--columns" in each for each in refusals)
    advised = map(parse_columns, re.findall(r"--columns ([\d-]+)", refusals[0]))
    assert list(map("/".join, boards)) in [read(text, columns=each) for each in advised]


@pytest.mark.parametrize(
    ("text", "examples"),
    [("5,5,5,3,3,0,0,0,0", ["5,3,0"]), ("RY./.R./..Y", ["R,Y,.", "Y,R,."])],
)
def test_the_examples_for_marks_come_from_the_board(text, examples):
    assert re.findall(r"(?:in|or) --marks (\S+)", read(text)[0]) == examples
    for example in examples:
        assert read_value(text, Options(marks=parse_marks(example))).first is Player.X


def test_every_row_is_read_by_the_layout_of_the_first():
    first, second = read("x,x,x,o,o,b,b,b,b,win\nwin,x,x,x,o,o,b,b,b,b")
    assert first == WON
    assert second.startswith("line 2: found 'win'")


class Mark(enum.Enum):
    CROSS, NOUGHT, FREE = "X", "O", " "


NUMBERS = np.array([1, -1, 0, 0, 1, 0, 0, 0, -1])


@pytest.mark.parametrize(
    "value",
    [
        tuple(NUMBERS),
        NUMBERS.astype(np.int8),
        NUMBERS.reshape(3, 3).astype(np.float32),
        NUMBERS.reshape(1, 3, 3),
        list(NUMBERS.reshape(3, 3)),
        np.array(list("XO  X   O")),
        list(map(Mark, "XO  X   O")),
        {"board": NUMBERS},
        {divmod(index, 3): mark for index, mark in enumerate("XO  X   O")},
        ("XO ", " X ", "  O"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_python_values_are_read_as_values(value):
    assert str(read_value(value, Options())) == A


def test_a_value_that_is_not_one_board_is_refused():
    endless = []
    endless += [endless, endless]
    for value in ([], {}, np.zeros((2, 3, 3)), np.zeros(8), None, endless):
        with pytest.raises(UnreadableError):
            read_value(value, Options())


def test_a_start_by_the_wrong_side_is_named():
    with pytest.raises(ImpossibleError, match="O has more marks, so O began and X is to move"):
        read_value("O.X/XX./OOO", Options(first=Player.X))
