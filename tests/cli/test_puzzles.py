import io
import json
import re

import pytest

from tests.reference import brute_force, cell, position
from ttt_tui.cli.main import main


@pytest.fixture
def puzzles(capfd, monkeypatch):
    def run(arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(["puzzles", *arguments.split()]), *capfd.readouterr()

    return run


def rows(output):
    return list(map(json.loads, output.splitlines()))


@pytest.mark.parametrize("rules", ["", "--size 4x3", "--size 4x3 --misere --first o"])
def test_json_has_every_winning_move_in_reading_order(puzzles, home, rules):
    status, output, errors = puzzles(f"--count 4 --json --seed 1 {rules}")
    assert (status, len(rows(output)), errors, home.exists()) == (0, 4, "", False)
    for row in rows(output):
        start = position(row["position"], row["k"], row["misere"])
        assert (start.rules.misere, start.first == "O") == ("misere" in rules,) * 2
        wins = {move: plies for move, plies in brute_force(start).items() if plies > 0}
        assert [cell(name, start.rules.width) for name in row["answers"]] == list(wins)
        assert row["wins_in"] == (min(wins.values()) + 1) // 2 >= 3


def test_a_seed_repeats_a_set(puzzles):
    one, same, other = (puzzles(f"--count 2 --size 4x3 --seed {seed}") for seed in (1, 1, 2))
    assert one == same != other


def test_a_worksheet_has_its_answers_last(puzzles):
    found = rows(puzzles("--count 3 --seed 1 --json")[1])
    sheet, answers = puzzles("--count 3 --seed 1")[1].split("Answers\n")
    for row, answer in zip(found, answers.splitlines(), strict=True):
        assert all(name in answer and name not in sheet for name in row["answers"])
        for marks in row["position"].replace(".", " ").split("/"):
            assert "│".join(f"{mark:^6}" for mark in marks) in sheet


def test_a_theme_prints_only_its_own(puzzles):
    assert [row["wins_in"] for row in rows(puzzles("--count 3 --theme fork --json")[1])] == [2] * 3


def test_the_daily_puzzle_is_the_same_each_time_and_on_5x5(puzzles, today):
    [row] = rows(puzzles("--daily --json")[1])
    assert rows(puzzles("--daily --count 1 --json")[1]) == [row]
    assert position(row["position"]).rules[:2] == (5, 5)


def test_asking_for_more_than_a_board_has_prints_those_and_says_so(puzzles):
    status, output, errors = puzzles("--count 50 --json --seed 1 --theme only-draw")
    assert (status, f"only {len(rows(output))} of 50" in errors) == (2, True)


@pytest.mark.parametrize("arguments", ["--daily --seed 1", "--misere --theme fork", "--k 9"])
def test_options_that_do_not_fit_are_refused(puzzles, arguments):
    status, output, errors = puzzles(arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)


def test_line_by_line_a_puzzle_has_hints_and_is_played_to_its_end(puzzles, home):
    arguments = "--theme deep --seed 1"
    answers = ["nachos", "board"]
    for _ in range(3):
        hint = puzzles(arguments, "\n".join([*answers, "hint", "hint", ""]))[1].splitlines()[-2]
        answers.append(re.search("[a-c][1-3]", hint)[0])
    status, output, _ = puzzles(arguments, "\n".join(answers))
    assert "'nachos' is no cell" in output
    assert (output.count("Right."), output.count(" plays "), output.count("Solved.")) == (2, 2, 1)
    assert (status, home.exists()) == (0, False)


def test_line_by_line_a_wrong_move_is_refuted(puzzles):
    output = puzzles("--theme block --seed 1", "\n".join("123456789"))[1]
    assert re.search(r"loses\. The answer was (..)\.\n.*\n[XO] plays \1\.", output)
