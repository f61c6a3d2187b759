import json
import subprocess
from collections import Counter

import pytest

from tests.cli.in_process import call, call_json
from tests.command import COMMAND, PATIENCE, run
from tests.reference import shared
from tests.terminal import Terminal


@pytest.mark.parametrize(
    ("board", "verdict"),
    [
        ("X O .\nX O .\nX . .\n", "Player X"),
        ("O O O\nX X .\nX . .\n", "Player O"),
        ("X O X\nX O O\nO X X\n", "Tie"),
        ("X O .\n. . .\n. . .\n", "In progress"),
    ],
)
def test_it_prints_the_verdict_and_nothing_else(board, verdict):
    done = call("judge", stdin=board)
    assert (done.stdout, done.stderr, done.returncode) == (f"{verdict}\n", "", 0)


def test_an_unreachable_board_is_judged_with_a_warning_or_refused_if_strict():
    lenient = call("judge", "OOO/XXX/...")
    strict = call("judge", "--strict", "XX./.../...")
    assert (lenient.stdout, lenient.returncode) == ("Player X\n", 0)
    assert "play went on" in lenient.stderr
    assert strict.stdout.startswith("Invalid: X moved twice")
    assert strict.returncode == 1


def test_json_keeps_each_place_and_unreadable_outranks_impossible():
    source = "XXX/OO./...\nXX./.../...\nnachos\n"
    won, impossible, unreadable = call_json("judge", "--strict", stdin=source)
    lines = [["a1", "b1", "c1"]]
    assert won == {
        "position": "XXX/OO./...",
        "verdict": "Player X",
        "lines": lines,
        "warning": None,
    }
    assert (impossible["kind"], unreadable["kind"]) == ("impossible", "unreadable")
    done = call("judge", "--strict", stdin=source)
    assert done.returncode == 2
    assert "line 3" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        (["-X-OOOX-X"], "Player O"),
        (["---/OO-/XXX"], "Player X"),
        (["--X/OOX/--X", "--misere"], "Player O"),
        (["--marks", "-1,1,0", "-1,-1,-1,1,1,0,0,0,0"], "Player X"),
        (["XXX./OO../..../....", "--k", "3"], "Player X"),
    ],
)
def test_a_position_as_the_argument(arguments, verdict):
    assert call("judge", *arguments).stdout == f"{verdict}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "neither a file nor a board"),
        (["."], "Is a directory"),
        (["\x1b[2J"], "'?[2J'"),
        (["--size", "7x7"], "from 3 to 6"),
        (["--k", "9"], "from 3 to 6"),
        (["--marks", "x,x"], "three different marks"),
        (["--stric"], "unrecognized"),
        ([], "found no board"),
    ],
)
def test_what_cannot_be_used_gets_one_line_and_status_2(arguments, cause):
    done = call("judge", *arguments)
    assert (done.stdout, done.returncode, done.stderr.count("\n")) == ("", 2, 1)
    assert cause in done.stderr


@pytest.mark.parametrize("rows", [("O O X", "X O X", "X X O"), (" | | ", "O|O|O", "X|X| ")])
def test_at_a_terminal_it_answers_after_the_last_row(rows):
    with Terminal("judge") as terminal:
        terminal.send("".join(f"{row}\n" for row in rows))
        terminal.wait_for("Player O")
        assert terminal.wait_for_exit() == 0


def test_a_program_can_ask_one_board_at_a_time():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "judge"], bufsize=0, **pipes) as judge:
        for _ in range(2):
            judge.stdin.write(b"7,1,1,1,2,2,0,0,0,0,won\n")
            assert judge.stdout.readline() == b"Player X\n"


def test_a_short_table_of_numbers_can_come_through_a_pipe():
    """The pipe ends while the columns are sampled, before the marks are."""
    done = run("judge", stdin="id,1,2,3,4,5,6,7,8,9\n7,1,1,1,-1,-1,0,0,0,0\n")
    assert (done.stdout, done.returncode) == ("Player X\n", 0)


def test_a_side_in_doubt_changes_no_verdict():
    done = call("judge", "--strict", stdin="board,player\nX../.O./...,O\n")
    assert (done.stdout, done.stderr, done.returncode) == ("In progress\n", "", 0)


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "boards").write_text("XXXOO....\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "judge", tmp_path / "boards"], **pipes) as judge:
        judge.stdout.readline()
        judge.stdout.close()
        assert (judge.stderr.read(), judge.wait(PATIENCE)) == (b"", 0)


def test_the_sample_spellings():
    for case in json.loads(shared("boards/spellings.json").read_text(encoding="utf-8")):
        done = call("judge", stdin=case["input"])
        status = done.returncode
        output = done.stdout
        if case.get("refused"):
            assert status == 2, case["name"]
            assert all(line.startswith("Invalid") for line in output.splitlines())
        else:
            assert (output.splitlines(), status) == (case["verdicts"], 0), case["name"]


@pytest.mark.parametrize("name", ["cases.json", "tables-and-trees.json", "printouts.json"])
def test_the_sample_cases(name):
    for case in json.loads(shared(f"boards/{name}").read_text(encoding="utf-8")):
        done = call(*case["args"], stdin=case["stdin"])
        rows = [row for row in map(json.loads, done.stdout.splitlines()) if "error" not in row]
        if case.get("refused") or (case.get("or_refused") and not rows):
            assert (done.returncode, rows) == (2, []), case["name"]
            assert case.get("refusal_says", "") in done.stderr, case["name"]
            continue
        assert done.returncode == (2 if case.get("other_rows_invalid") else 0), case["name"]
        if "tree" in case:
            assert rows[0].items() >= case["tree"].items(), case["name"]
        elif "games" in case:
            games = [" ".join(move["cell"] for move in row["moves"]) for row in rows]
            assert games == case["games"], case["name"]
        else:
            boards = [row["position"].split()[0] for row in rows]
            assert boards == case["positions"], case["name"]


def test_the_advice_for_the_uci_endgames_as_numbers_gives_their_verdicts():
    numbers = {"x": "1", "o": "-1", "b": "0", "positive": "1", "negative": "-1"}
    rows = shared("boards/uci-endgame.data").read_text().split()
    text = "\n".join(",".join(map(numbers.get, row.split(","))) for row in rows)
    refusal = call("judge", stdin=text)
    assert refusal.returncode == 2
    assert "--columns 1-9" in refusal.stderr
    output = call("judge", "--columns", "1-9", stdin=text).stdout
    assert Counter(output.splitlines()) == {"Player X": 626, "Player O": 316, "Tie": 16}


@pytest.mark.parametrize("name", ["uci-endgame.csv", "uci-endgame.data"])
def test_the_uci_endgames(name):
    verdicts = call("judge", "--strict", shared(f"boards/{name}")).stdout.splitlines()
    assert Counter(verdicts) == {"Player X": 626, "Player O": 316, "Tie": 16}


def test_exercism():
    groups = json.loads(shared("boards/exercism.json").read_text())["cases"]
    cases = [case for group in groups for case in group["cases"]]
    superseded = {case.get("reimplements") for case in cases}
    cases = [case for case in cases if case["uuid"] not in superseded]
    boards = "\n".join(json.dumps(case["input"]["board"]) for case in cases)
    results = call_json("judge", "--strict", "--first", "x", stdin=boards)
    states = {"Player X": "win", "Player O": "win", "Tie": "draw", "In progress": "ongoing"}
    causes = {"twice": "X moved twice", "started": "O began", "won": "play went on"}
    assert len(results) == len(cases) == 29
    for case, result in zip(cases, results, strict=True):
        if isinstance(case["expected"], dict):
            assert causes[case["expected"]["error"].split()[-1]] in result["error"]
        else:
            assert states[result["verdict"]] == case["expected"]
