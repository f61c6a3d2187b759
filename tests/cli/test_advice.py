"""Each option that a refusal advises is followed, and must then give the right result."""

import re

import pytest

from tests.cli.in_process import call, call_json

A = "XO./.X./..O"
B = "X../.O./..."
CELLS = "c1,c2,c3,c4,c5,c6,c7,c8,c9"


def results(command, text, *options):
    """The positions or games that a command finds, with `None` for each refusal."""
    rows = call_json(command, "-", *options, stdin=text)
    if command == "review":
        return [" ".join(move["cell"] for move in row.get("moves", [])) or None for row in rows]
    return [row.get("position") for row in rows]


@pytest.mark.parametrize(
    ("command", "text", "right"),
    [
        ("judge", "1,0,1,1,0,0,0,1,1\n1,1,1,0,-1,0,-1,-1,-1", ["XOX/XOO/OXX", "XXX/O.O/..."]),
        ("judge", "1,0,-1,-1,1,-1,-1,-1,0\n1,-1,-1,-1,0,-1,-1,-1,-1", [A, B]),
        ("judge", "[5,3,0,0,5,0,0,0,3]", [A]),
        ("judge", "[1,0,None,None,1,None,None,None,0]", [A]),
        ("judge", "[['X','O',0],[0,'X',0],[0,0,'O']]", [A]),
        ("judge", "R Y .\n. R .\n. . Y", [A]),
        ("judge", f"name,{CELLS}\nAnn,x,,,,o,,,,\nBo,,,,,,,,,", [B, ".../.../..."]),
        ("judge", "1,2,0,0,1,0,0,0,2,1\n1,0,0,0,2,0,0,0,0,0", [A, B]),
        ("judge", "from,to,why\nX...O....,XO..X...O,won", [A]),
        ("judge", "XO..\n.X..\n...O", ["XO../.X../...O"]),
        ("judge", "XO...X.....O", ["XO../.X../...O"]),
        ("analyze", f"board,player\n{B},O", [f"{B} O"]),
        ("review", "4 0 8", ["b2 a1 c3"]),
        ("review", "(2,2) (1,3)", ["b2 c1"]),
    ],
)
def test_every_advised_option_works_and_one_gives_what_was_meant(command, text, right):
    refusal = call(command, "-", stdin=text)
    assert refusal.returncode == 2
    advice = re.findall(r"--\w+-based|--\w+ (?!X,O,EMPTY)\S+", refusal.stderr.splitlines()[0])
    followed = [results(command, text, *option.split()) for option in advice]
    assert right in followed
    assert all(None not in each for each in followed)


@pytest.mark.parametrize(
    "text", ["1,0,0,0,-1,0,4,0,0\n1,0,0,0,-1,0,0,0,0", "XXXOO...", "X O X\nO X O", "(1 2 3) x x x"]
)
def test_no_option_is_advised_where_none_would_help(text):
    refusal = call("judge", stdin=text)
    assert (refusal.returncode, "--" in refusal.stderr) == (2, False)


@pytest.mark.parametrize(
    ("command", "text", "advice", "mended", "right"),
    [
        ("review", "1 b2 a1 2 c3", "'1. b2 a1 2. c3'", "1. b2 a1 2. c3", ["b2 a1 c3"]),
        ("review", "1,2,3\n5,1,9", "begin it with '# '", "# 1,2,3\n5,1,9", ["b2 a1 c3"]),
        ("analyze", f"{B}\nO to move", "before each board", f"O to move\n{B}", [f"{B} O"]),
    ],
)
def test_an_advised_change_to_the_text_works(command, text, advice, mended, right):
    assert advice in call(command, "-", stdin=text).stderr
    assert call(command, "-", stdin=mended).stderr == ""
    assert results(command, mended) == right


@pytest.mark.parametrize(
    ("text", "columns"), [("7,,5,1,9", "3-5"), ("id,moves\n7,b2,a1,c3", "2-4")]
)
def test_columns_settle_a_game_whose_fields_are_in_doubt(text, columns):
    assert "--columns A-B" in call("review", "-", stdin=text).stderr
    assert results("review", text, "--columns", columns) == ["b2 a1 c3"]


@pytest.mark.parametrize("text", ["b2 a1 c3", "[[1,1],[0,0],[2,2]]", "5 1 9"])
def test_moves_that_judge_sends_to_review_are_read_there(text):
    assert "'ttt-tui review'" in call("judge", stdin=text).stderr
    assert results("review", text) == ["b2 a1 c3"]
