"""A table's header, columns and marks are decided once, and every row is held to them."""

import csv
import io
import random

import pytest

from tests.reading.test_reader import A, B, flat, read
from tests.reference import random_position
from ttt_tui.game.position import Player
from ttt_tui.game.rules import Rules

CELLS = "c1,c2,c3,c4,c5,c6,c7,c8,c9"
LETTERS = "x,b,b,b,o,b,b,b,b"
NUMBERS = "1,0,0,0,-1,0,0,0,0"
BLANKS = "x,,,,o,,,,"

MARKS = [("x", "o", "b"), ("X", "O", ""), ("X", "O", "-"), ("1", "-1", "0"), ("1", "2", "0")]
HEADERS = [
    list("012345678"),
    list("123456789"),
    list("abcdefghi"),
    [f"V{n}" for n in range(1, 10)],
    [f"Box {n}" for n in range(9)],
    [row + column for row in "TMB" for column in "LMR"],
    [column + row for row in "123" for column in "abc"],
    [row + column for row in "012" for column in "012"],
    [f"({row},{column})" for row in "012" for column in "012"],
]
OTHER_COLUMNS = {
    "id": [str(n) for n in range(40)],
    "name": ["Ann", "Max O", "Li, J"],
    "class": ["positive", "negative"],
    "winner": ["X", "O", "draw"],
    "label": ["1", "-1", "0"],
    "best": list("012345678"),
    "score": ["0.5", "12", "-3.25"],
    "date": ["2024-03-15"],
    "note": ["", "good game", "x wins"],
}


def random_table(rng):
    """A table's text, its boards, whether it has a header, and how many rows follow the boards."""
    x, o, empty = rng.choice(MARKS)
    others = rng.sample(list(OTHER_COLUMNS), rng.randint(0, 3))
    cut = rng.randint(0, len(others))
    boards = [
        random_position(rng, Rules(), rng.randint(2, 8), Player.X).rows
        for _ in range(rng.choice([1, 2, 6]))
    ]
    rows = []
    for board in boards:
        labels = [rng.choice(OTHER_COLUMNS[name]) for name in others]
        rows.append(labels[:cut] + flat(board, x=x, o=o, empty=empty) + labels[cut:])
    headers = rng.sample(HEADERS, rng.choice([0, 1, 1, 1, 2]))
    rows[:0] = [others[:cut] + names + others[cut:] for names in headers]
    footers = rng.sample(["Total", "Mean", "Summe"], rng.choice([0, 0, 1, 2])) if cut else []
    rows += [[name] + [""] * (len(others) + 8) for name in footers]
    text = io.StringIO(rng.choice(["", "", "Week 3 results\n\n"]))
    text.seek(0, io.SEEK_END)
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
    return text.getvalue(), list(map("/".join, boards)), bool(headers), len(footers)


@pytest.mark.parametrize("count", [400, pytest.param(20_000, marks=pytest.mark.slow)])
def test_a_random_table_gives_exactly_its_boards_or_a_refusal(count):
    rng = random.Random(count)
    refused = 0
    for _ in range(count):
        text, boards, has_a_header, footers = random_table(rng)
        found = read(text)
        assert len(found) == len(boards) + footers, text
        assert all(each.startswith("line") for each in found[len(boards) :]), text
        if found[: len(boards)] != boards:
            refused += 1
            assert not has_a_header, text
            pairs = zip(found, boards, strict=False)
            assert all(each == board or each.startswith("line") for each, board in pairs), text
    assert refused < count / 10


@pytest.mark.parametrize(
    "text",
    [
        f"1,2,3,4,5,6,7,8,9,result\n{LETTERS},win",
        f"id,0,1,2,3,4,5,6,7,8\n1,{NUMBERS}",
        f"0,1,2,3,4,5,6,7,8\n{CELLS}\n{LETTERS}",
        f"row,1,1,1,2,2,2,3,3,3\ncol,1,2,3,1,2,3,1,2,3\n1,{LETTERS}",
        f"(0,0),(0,1),(0,2),(1,0),(1,1),(1,2),(2,0),(2,1),(2,2),y\n{NUMBERS},1",
        f"00,01,02,10,11,12,20,21,22\n{NUMBERS}",
        "state best\n100020000 4",
        f'"board"\n"{B}"',
        "| 1 | 0 | 0 | 0 | -1 | 0 | 0 | 0 | 0 | open |",
    ],
)
def test_a_header_is_no_board_and_a_row_is_no_header(text):
    assert read(text) == [B]


@pytest.mark.parametrize("names", [CELLS, "1,2,3,4,5,6,7,8,9", "a,b,c,d,e,f,g,h,i"])
def test_given_columns_pass_over_the_header(names):
    assert read(f"{names},best\n{NUMBERS},2", columns=range(9)) == [B]


def test_a_board_of_numbered_cells_is_no_header():
    empty = "1,2,3,4,5,6,7,8,9"
    assert read(empty) == [".../.../..."]
    assert read(f"{empty}\nx,2,3,4,o,6,7,8,9") == [".../.../...", B]


@pytest.mark.parametrize(
    ("row", "bad", "cause"),
    [
        (LETTERS, "Total,,,,,,,,,", "expected a board"),
        (BLANKS, "Total,,,,,,,,,", "expected a board"),
        (NUMBERS, f"Sum,{NUMBERS}", "expected a board"),
        (LETTERS, "name,1,2,3,4,5,6,7,8,9", "expected a board"),
        (NUMBERS, "Bo,1,0,0,0,-1,0,4,0,0", "found the numbers -1, 0, 1, 4"),
        (NUMBERS, "Bo,1,0,0,0,2,0,0,0,0", "not 1, -1, and 0"),
        (LETTERS, "Bo,x,b,b,,o,b,b,b,b", "blank cell"),
        (LETTERS, f"Bo,b,{LETTERS}", "11 fields, expected 10"),
    ],
)
def test_a_row_that_does_not_fit_is_invalid_alone(row, bad, cause):
    first, refusal, last = read(f"name,1,2,3,4,5,6,7,8,9\nAnn,{row}\n{bad}\nCy,{row}")
    assert first == last == B
    assert refusal.startswith("line 3:")
    assert cause in refusal


@pytest.mark.parametrize("bad", ["4", "inf", "12x"])
def test_a_bad_first_row_under_a_header_spoils_no_other(bad):
    assert read(f"id,{CELLS}\n1,1,0,0,0,-1,0,{bad},0,0\n2,{NUMBERS}")[1:] == [B]


def test_a_mistyped_number_in_the_first_row_spoils_no_other():
    assert read(f"1,0,0,0,-1,0,4,0,0\n{NUMBERS}\n1,-1,0,0,1,0,0,0,-1")[1:] == [B, A]


@pytest.mark.parametrize(
    ("row", "board"), [("x,,,,,,,,", "X../.../..."), ("x,o,,,,,,,", "XO./.../...")]
)
def test_a_first_row_with_few_marks_is_no_title(row, board):
    assert read(f"8,good game,{row}\n9,good game,x,o,,,x,,,,o") == [board, A]


@pytest.mark.parametrize(("blank", "played"), [("1", "2"), ("start", "Ann")])
def test_a_blank_row_above_the_others_is_the_empty_board(blank, played):
    assert read(f"id,{CELLS}\n{blank},,,,,,,,,\n{played},{BLANKS}") == [".../.../...", B]


@pytest.mark.parametrize(
    ("rows", "summary"),
    [
        (f"1,{NUMBERS}\n2,{NUMBERS}", "Total,2,0,0,0,-2,0,0,0,0"),
        (f"1,{NUMBERS}\n2,{NUMBERS}", f"Median,{NUMBERS}"),
        (f"1,{NUMBERS}\n2,{NUMBERS}", "min,0,0,0,0,0,0,0,0,0"),
        (f"1,{NUMBERS}\n2,{NUMBERS}", "max,1,1,1,1,1,1,1,1,1"),
        (f"1,{NUMBERS}\n2,{NUMBERS}", "Summe,1,1,0,1,0,0,0,1,0"),
        (f"1,{NUMBERS}\n2,{NUMBERS}", ",1,1,0,1,0,0,0,1,0"),
        (f"Ann,{LETTERS}\nBo,{LETTERS}", "X played,2,0,0,0,1,0,0,0,0"),
        (f"Ann,{LETTERS}\nBo,{LETTERS}", f"Most common,{LETTERS}"),
    ],
)
def test_a_summary_under_a_table_is_no_board(rows, summary):
    *boards, refusal = read(f"id,{CELLS}\n{rows}\n{summary}")
    assert boards == [B, B]
    assert refusal.startswith("line 4:")


def test_a_player_may_be_called_max():
    assert read(f"name,{CELLS}\nAnn,{NUMBERS}\nMax,{NUMBERS}") == [B, B]
