"""The reader takes boards as people write them, and never misreads one in silence."""

import io
import json
import random
import tracemalloc

import pytest

from tests.reference import random_position
from ttt_tui.game.errors import ImpossibleError, InputError, UnreadableError
from ttt_tui.game.position import Player
from ttt_tui.game.rules import Rules
from ttt_tui.reading.lines import decode, lines_of
from ttt_tui.reading.options import Options
from ttt_tui.reading.source import read_boards, read_value


def readings(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_boards(lines_of(decode(io.BufferedReader(io.BytesIO(data)))), Options(**options))


def read(data, **options):
    """Each board as `X../.O./...`, or as `line N: cause`."""
    return [
        "/".join(each.position.rows) if each.position else f"line {each.line}: {each.error}"
        for each in readings(data, **options)
    ]


def grid(rows, between, empty, around=("", ""), divider=None):
    lines = [around[0] + between.join(row).replace(".", empty) + around[1] for row in rows]
    return (f"\n{divider}\n" if divider is not None else "\n").join(lines)


def nested(rows, x="X", o="O", empty=None):
    return [[{"X": x, "O": o, ".": empty}[mark] for mark in row] for row in rows]


def flat(rows, **marks):
    return [cell for row in nested(rows, **marks) for cell in row]


def numbered(rows, start):
    cells = [str(i) if mark == "." else mark for i, mark in enumerate("".join(rows), start)]
    return [cells[i : i + len(rows)] for i in range(0, len(cells), len(rows))]


def padded(rows):
    pad = "|".join(["   "] * len(rows)).rstrip()
    rule = "-" * (4 * len(rows) - 1)
    bands = (f"{pad}\n{grid([row], ' | ', ' ', (' ', ''))}\n{pad}" for row in rows)
    return f"\n{rule}\n".join(bands)


def boxed(rows):
    rule = "┼".join(["───"] * len(rows))
    return f"┌{rule}┐\n{grid(rows, ' │ ', ' ', ('│ ', ' │'), f'├{rule}┤')}\n└{rule}┘"


def labelled(rows, heading, labels, between, empty):
    lines = (f"{n} {grid([row], between, empty)}" for n, row in zip(labels, rows, strict=False))
    return "\n".join([f"  {between.join(heading[: len(rows)])}", *lines])


SPELLINGS = {
    "slashes": "/".join,
    "a run": "".join,
    "a run with dashes": lambda rows: "".join(rows).replace(".", "-"),
    "rows between spaces": " ".join,
    "rows between bars": "|".join,
    "lower case": lambda rows: "\n".join(rows).lower(),
    "spaces between": lambda rows: grid(rows, " ", "."),
    "dashes": lambda rows: grid(rows, "", "-"),
    "dashes between spaces": lambda rows: grid(rows, " ", "-", ("", " ")),
    "the plain game": lambda rows: grid(rows, " | ", "_"),
    "double spaced": lambda rows: grid(rows, " ", "_", divider=""),
    "a tutorial": lambda rows: grid(rows, " | ", " ", (" ", " "), "---+---+---"),
    "a tutorial with a long rule": lambda rows: grid(rows, " | ", " ", divider="-" * 9),
    "a tutorial with tight bars": lambda rows: grid(rows, "|", " ", divider="-+-+-"),
    "a tutorial with padding": padded,
    "a frame": lambda rows: f"{'-' * 9}\n{grid(rows, ' ', '_', ('| ', ' |'))}\n{'-' * 9}",
    "a box": boxed,
    "brackets": lambda rows: grid(rows, "][", " ", ("[", "]")),
    "numbered cells": lambda rows: grid(numbered(rows, 1), " | ", ""),
    "letters and numbers": lambda rows: labelled(rows, "abcdef", "123456", " | ", "_"),
    "pandas": lambda rows: labelled(rows, "012345", "012345", "  ", "-"),
    "lettered rows": lambda rows: labelled(rows, "123456", "ABCDEF", " ", "."),
    "a spreadsheet's cells": lambda rows: grid(rows, "\t", ""),
    "a spreadsheet's file": lambda rows: grid(rows, ",", ""),
    "a CSV row": lambda rows: ",".join(flat(rows, empty="b")) + ",positive",
    "a quoted CSV row": lambda rows: ";".join(f'"{c}"' for c in flat(rows, empty="b")),
    "a CSV column": lambda rows: f"id,board\n7,{''.join(rows).replace('.', ' ')}",
    "a Python list": lambda rows: repr(nested(rows)),
    "a flat list": lambda rows: repr(flat(rows, empty=" ")),
    "a tuple": lambda rows: repr(tuple(map(tuple, nested(rows, empty="")))),
    "printed rows": lambda rows: "\n".join(map(repr, nested(rows, empty=" "))),
    "a Python prompt": lambda rows: f">>> board\n{nested(rows)}\n>>> ",
    "an assignment": lambda rows: f"board = {nested(rows, empty='-')}  # mine",
    "a dictionary": lambda rows: repr(dict(enumerate(flat(rows, empty=" "), 1))),
    "JSON": lambda rows: json.dumps({"id": 3, "board": nested(rows)}, indent=2),
    "JSON strings": lambda rows: json.dumps([row.replace(".", " ") for row in rows]),
    "NumPy": lambda rows: str(nested(rows, 1, -1, 0)).replace("], ", "]\n ").replace(",", ""),
    "NumPy's repr": lambda rows: f"array({nested(rows, 1.0, 2.0, 0.0)}, dtype=float32)",
    "numbers": lambda rows: "\n".join(" ".join(row) for row in nested(rows, "1", "2", "0")),
    "emoji": lambda rows: "\n".join(map("".join, nested(rows, "❌", "⭕\ufe0f", "⬜"))),
    "a code fence": lambda rows: f"Who wins?\n```text\n{grid(rows, ' ', '.')}\n```",
    "a quoted reply": lambda rows: grid(rows, " ", ".", ("> ", "")),
    "colours": lambda rows: grid(rows, " ", ".").replace("X", "\x1b[31mX\x1b[0m"),
    "Markdown": lambda rows: (
        f"{'|   ' * len(rows)}|\n{'|---' * len(rows)}|\n{grid(rows, ' | ', '.', ('| ', ' |'))}"
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize("rounds", [1, pytest.param(20, marks=pytest.mark.slow)])
def test_any_position_reads_back_from_any_spelling(name, rounds):
    rng = random.Random(name)
    for side in [3, 3, 3, 3, 3, 3, rng.choice([4, 5, 6])] * rounds:
        rules = Rules(side, side, min(side, 4))
        rows = random_position(rng, rules, rng.randint(1, rules.size)).rows
        text = SPELLINGS[name](rows)
        assert read(text) == ["/".join(rows)], text


@pytest.mark.parametrize(
    "name",
    ["slashes", "a run with dashes", "dashes", "the plain game", "a tutorial", "a box", "NumPy"]
    + ["a tutorial with padding", "a frame", "a CSV row", "printed rows", "JSON", "pandas"],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_many_boards_come_back_in_order(name, between):
    rng = random.Random(name)
    boards = [random_position(rng, Rules(), rng.randint(1, 8)).rows for _ in range(12)]
    text = between.join(map(SPELLINGS[name], boards))
    assert read(text) == ["/".join(rows) for rows in boards]


A = "XO./.X./..O"
B = "X../.O./..."


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("XO \n X \n  O", [A]),
        ("   \nX  \n   \n", [".../X../..."]),
        ("X O  \n  X  \n    O", [A]),
        ("X,O,.,\n.,X,.,\n.,.,O,\n", [A]),
        ("X | O | . | \n. | X | . | \n. | . | O | \n", [A]),
        ("_X_|_O_|___\n___|_X_|___\n   |   | O \n", [A]),
        ("     |     |\n  X  |  O  |  -\n_____|_____|_____\n  -  |  X  |  -\n"
         "_____|_____|_____\n  -  |  -  |  O\n     |     |\n", [A]),
        ("X|O|9\n4|X|6\n1|2|O", [A]),
        ("X O . / . X . / . . O", [A]),
        ("XO.\\n.X.\\n..O", [A]),
        (":x::o::white_large_square:\n.:x:.\n..:o:", [A]),
        ("Board: XO..X...O", [A]),
        ("XO..X...O draw\nX...O.... 1", [A, B]),
        ("XOX      \nX   O    ", ["XOX/.../...", B]),
        ("100\nXO.\n.X.\n..O", [A]),
        ("1000\nXO..X...O", [A]),
        ("Results (2026)\n=======\n\nXO..X...O\nEND\n\n", [A]),
        ("# Exported: 2015-12-01\n# By: me\nXO..X...O", [A]),
        ("Games\n---------\nXO..X...O", [A]),
        ("---------\nXO--X---O\n---------", [".../.../...", A, ".../.../..."]),
        ("0,1,2,3,4,5,6,7,8\n1,2,0,0,1,0,0,0,2", [A]),
        (",0,1,2\n0,X,O,\n1,,X,\n2,,,O", [A]),
        ("X,O,.\n.,X,.\n.,.,O\n,,\nX,.,.\n.,O,.\n.,.,.", [A, B]),
        ("x,o,b,b,x,b,b,b,o\n,,,,,,,,\nx,b,b,b,o,b,b,b,b", [A, B]),
        ("id,V1,V2,V3,V4,V5,V6,V7,V8,V9,y\n1,1,-1,0,0,1,0,0,0,-1,0", [A]),
        ("class,BR,BM,BL,MR,MM,ML,TR,TM,TL\nx,o,b,b,b,x,b,b,o,x", [A]),
        ("17,x,o,b,b,x,b,b,b,o,true,,", [A]),
        ("board,y\n\"[1, 2, 0, 0, 1, 0, 0, 0, 2]\",1", [A]),
        ("{'top-L': 'X', 'top-M': 'O', 'top-R': ' ', 'mid-L': ' ', 'mid-M': 'X', 'mid-R': ' ',\n"
         " 'low-L': ' ', 'low-M': ' ', 'low-R': 'O'}", [A]),
        (f'["{A}",\n "{B}"]', [A, B]),
        (f'{{"boards": [{A.split("/")}, {B.split("/")}]}}', [A, B]),
        (f'{{"position": "{A}", "lines": [["a1", "b1", "c1"]]}}\n{{"position": "{B}"}}', [A, B]),
        (",,,\n,,,O\n,,,\n,X,,", ["..../...O/..../.X.."]),
        ("XO../.X../...O", ["XO../.X../...O"]),
        ("[[1,2,0,0],[0,1,0,0],[0,0,0,2]]", ["XO../.X../...O"]),
    ],
)  # fmt: skip
def test_other_ordinary_spellings(text, boards):
    assert read(text) == boards


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    assert read(ending.join(["Résumé", "X O ·", "· X ·", "· · O", ""]).encode(encoding)) == [A]


def test_a_line_of_spaces_between_grids_of_fields_is_a_gap():
    assert read(",,\n,X,\n,,\n \nX,O,\n,X,\n,,O") == [".../.X./...", A]


def test_a_row_of_empty_fields_that_is_read_as_a_gap_gets_a_note():
    notes = []
    assert read(",,\nX,O,\n,X,\n,,O", note=notes.append) == [A]
    assert "read as a gap" in notes[0]


def test_a_board_that_is_not_square_needs_its_size():
    text = "XO..\n.X..\n...O"
    assert "--size" in read(text)[0]
    assert read(text, size=(4, 3)) == ["XO../.X../...O"]
    assert read("XO...X.....O", size=(4, 3)) == ["XO../.X../...O"]
    assert "--size says 4x4" in read(A, size=(4, 4))[0]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("X O X\nO X\nX O O", "line 2: found 2 cells in the row 'O X', expected 3"),
        ("X Q X\nO X O\nX O O", "line 1: found 'Q' where X, O or an empty cell was expected"),
        ("X O X\nO X O\n", "line 1: found 2 rows of 3 cells, expected 3"),
        ("XXXOO...", "line 1: found 8 cells"),
        ("XXXOOQ...", "line 1: found 'Q'"),
        ("XXX/OO/...", "line 1: found 3 rows, of 3, 2, 3 cells"),
        ("x,x,x,o,q,b,b,b,b,positive", "line 1: found 'Q'"),
        ("RYRYRYRYR", "line 1: found 'R'"),
        ("X|O|7\n4|X|6\n7|8|O", "line 1: found the numbers 4, 6, 7, 8, but"),
        ('{"board": "nachos"}', "line 1: found 'nachos'"),
        ('["nachos", " X ", "  O"]', "line 1: found 'N'"),
        ("[[1,2,0],[0,1],[0,0,2]]", "line 1: found 3 rows, of 3, 2, 3 cells"),
    ],
)
def test_a_bad_board_keeps_its_place_and_spoils_no_other(bad, cause):
    first, second = read(f"{bad}\nX O .\n. X .\n. . O")
    assert first.startswith(cause)
    assert second == A


def test_a_lone_mark_shifts_no_board_up_to_the_next_gap():
    *refused, last = read("X\nXO.\n.X.\n..O\nOO.\nXXX\n...\n\nXO.\n.X.\n..O")
    assert refused[0] == "line 1: found 1 cell in the row 'X', expected 3"
    assert refused[1].startswith("line 4: can't tell where this board begins")
    assert all(each.startswith("line") for each in refused)
    assert last == A


def test_text_after_the_first_board_keeps_its_place():
    assert read(f"Title\n{A}\nnachos\nend\n{B}") == [
        A,
        "line 3: found 'nachos', expected a board such as X../.O./...",
        "line 4: found 'end' with more after it, expected a board",
        B,
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "found no board"),
        ("nachos", "line 1: found 'nachos'"),
        ("X" * 70_000, "line 1 is over 64 kB"),
        ("[" * 5000, "nests deeper"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    ],
    ids=["empty", "a word", "long", "deep", "binary"],
)
def test_a_source_with_no_use_is_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(data)


def test_input_is_never_run(tmp_path):
    with pytest.raises(UnreadableError):
        read_value(f"[open({str(tmp_path / 'made')!r}, 'w')]", Options())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "first", "turn"),
    [(B, None, "X"), ("O../.../...", None, "X"), (f"{B} O", None, "O"), (B, Player.O, "O")]
    + [("XXX/OO./O..", None, "O"), (f"position,turn\n{B},O", None, "O")],
)
def test_whose_turn_it_is(text, first, turn):
    assert read_value(text, Options(first=first)).turn == turn


@pytest.mark.parametrize(
    ("text", "first", "cause"),
    [
        ("XX./.../...", None, "X moved twice"),
        ("XXX/OOO/...", None, "play went on after"),
        ("XXX/OO./O..", Player.X, "play went on after X"),
        ("O../.../...", Player.X, "O began"),
        ("X../.../... X", None, "O is to move"),
        (f"{B} O", Player.X, "can't be O's turn"),
    ],
)
def test_an_impossible_position_is_another_error(text, first, cause):
    with pytest.raises(ImpossibleError, match=cause):
        read_value(text, Options(first=first))


@pytest.mark.parametrize("count", [400, pytest.param(20_000, marks=pytest.mark.slow)])
def test_any_text_gives_results_or_a_clear_error(count):
    rng = random.Random(3)
    pieces = [
        *"XOxo012._- ,;|/\t\n\n[](){}:'\"\\",
        "---",
        "None",
        "end",
        "a",
        "é",
        "\x1b",
        "²",
        "X O X\n",
    ]
    for _ in range(count):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 40)))
        try:
            errors = [each.error for each in readings(text) if each.position is None]
        except InputError as error:
            errors = [error]
        assert all(str(error) and str(error).isprintable() for error in errors), text


@pytest.mark.parametrize("name", sorted(set(SPELLINGS) - {"a Python prompt", "an assignment"}))
def test_a_board_with_a_mistyped_mark_is_never_read_or_passed_over(name):
    rng = random.Random(name)
    for _ in range(4):
        text = SPELLINGS[name](random_position(rng, Rules(), rng.randint(1, 6)).rows)
        marks = [i for i, char in enumerate(text) if char in "XO❌" and text[i + 1 : i + 2] != "S"]
        if marks:
            index = rng.choice(marks)
            spoilt = f"{text[:index]}Q{text[index + 1 :]}\n\n{A}"
            assert read(spoilt)[0].startswith("line"), spoilt


def test_a_grid_is_given_at_its_last_row():
    lines = iter(["O O X", "X O X", "X X O", "never asked for"])
    next(read_boards(lines, Options()))
    assert list(lines) == ["never asked for"]


@pytest.mark.slow
@pytest.mark.parametrize("lines", [["XO..X...O"], ["X O .", ". X .", ". . O"], [f'"{A}",']])
def test_memory_does_not_grow_with_the_source(lines):
    def peak(boards):
        source = (line for _ in range(boards) for line in lines)
        if '"' in lines[0]:
            source = (line for part in (["["], source, ["]"]) for line in part)
        tracemalloc.start()
        assert sum(each.error is None for each in read_boards(source, Options())) == boards
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(3000) < peak(1000) + 20_000
