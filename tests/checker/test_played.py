"""A console game is checked by playing it at its own prompts."""

import csv
import json
import subprocess
import sys

import pytest

from tests.checker.checking import GAME, check, check_json, replaced, write_files
from tests.reference import shared
from ttt_tui.checker.host.recording import MOST_CALLS
from ttt_tui.checker.played import conversation, playing, series

ASK = 'int(input("Your cell, 1 to 9: ")) - 1'
START = "    print(play())"
BUG = ("best = -2 if is_mine else 2", "best = 0")
CARELESS = ("def choose(cells):\n", "def choose(cells):\n    return free(cells)[0]\n")


@pytest.fixture
def checked(tmp_path):
    def checked(source, *options):
        [grade] = check_json(write_files(tmp_path, {"game.py": source}) / "game.py", *options)
        return grade

    return checked


def test_a_right_game_passes_in_the_positions_that_its_games_reach(checked):
    grade = checked(GAME)
    assert (grade["played"], grade["passed"], grade["mark"]) == (True, True, 100)
    assert 50 < grade["positions"] < 200
    assert (grade["functions"], grade["suspect"], grade["look_at"]) == ({}, None, None)


def test_the_losing_keys_beat_the_program_itself(checked, tmp_path):
    source = replaced(GAME, *CARELESS, START, f'    input("Your name? ")\n{START}')
    grade = checked(source)
    keys = "\n".join(grade["losing_keys"])
    done = subprocess.run(
        [sys.executable, tmp_path / "game.py"], input=keys, capture_output=True, text=True
    )
    assert (grade["verdict"], done.stdout.split(": ")[-1]) == ("beatable", "You win.\n")
    report = check(tmp_path / "game.py").stdout
    assert f"Start it, and type: {', '.join(map(repr, grade['losing_keys']))}" in report
    assert "minimax" not in report


def test_the_first_wrong_call_is_found_at_its_line(checked):
    grade = checked(source := replaced(GAME, *BUG))
    assert (grade["suspect"], grade["first_wrong_call"]["function"]) == ("worth", "worth")
    assert source.splitlines()[grade["look_at"]["line"] - 1].strip() == "best = 0"


def test_a_slip_is_shown_at_its_line(checked):
    opening = f"{CARELESS[0]}    if len(free(cells)) > 6:\n        return free(cells)[0]\n"
    slip = ("    return best", "    print(best)")
    grade = checked(source := replaced(GAME, "@cache\n", "", CARELESS[0], opening, *slip))
    assert (grade["suspect"], grade["look_at"]["file"]) == ("worth", "game.py")
    assert source.splitlines()[grade["look_at"]["line"] - 1].strip() == "print(best)"


def test_a_slip_is_found_after_a_search_that_is_too_large_to_record(checked):
    opening = "    if len(free(cells)) == 9:\n        return 0\n"
    many_calls = f"    for _ in range({MOST_CALLS}):\n        free(cells)\n"
    slip = ("    return max(free(cells), key", "    print(free(cells), key")
    source = replaced(GAME, CARELESS[0], CARELESS[0] + opening + many_calls, *slip)
    grade = checked(replaced(source, ", key=lambda", ", lambda"))
    assert grade["finding"].startswith("choose() ended at line")
    assert "to print is not to return" in grade["finding"]


@pytest.mark.parametrize(
    "ask",
    [
        '3 * int(input("Row: ")) + int(input("Column: "))',
        '"abc".index((text := input("As in b2: "))[0]) + 3 * int(text[1]) - 3',
        pytest.param('"789456123".index(input("Number pad: "))', marks=pytest.mark.slow),
        pytest.param("int(__import__('sys').stdin.readline())", marks=pytest.mark.slow),
    ],
)
def test_a_move_may_be_typed_in_any_usual_way(checked, ask):
    assert checked(replaced(GAME, ASK, ask))["passed"]


def test_a_pause_before_its_move_is_answered(checked):
    pause = f"{CARELESS[0]}    input('Press Enter for my move.')\n"
    grade = checked(replaced(GAME, CARELESS[0], pause))
    assert (grade["passed"], grade["positions"] > 50) == (True, True)


def test_the_strongest_level_is_judged_unless_the_answers_say_otherwise(checked):
    level = "    if LEVEL == '1':\n        return free(cells)[0]\n"
    question = '    LEVEL = input("1 easy, 2 hard: ")\n'
    source = replaced(GAME, CARELESS[0], CARELESS[0] + level, START, question + START)
    strongest = checked(source)
    assert strongest["passed"]
    assert "With the answers '2', it begins" in " ".join(strongest["notes"])
    assert checked(source, "--answers", "1")["verdict"] == "beatable"


def test_a_game_that_starts_again_by_itself_and_checks_no_move_is_followed(checked):
    loop = "    while True:\n        print(play())"
    trusting = ("(index := ask()) not in free(cells)", "(index := ask()) not in range(9)")
    assert checked(replaced(GAME, START, loop, *trusting))["passed"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("if len(free(cells)) == 3: return true", "Did you mean"),
        ("if len(free(cells)) == 3: return cells.index('@')", "which is taken"),
    ],
)
def test_its_own_crash_or_illegal_move_is_an_error(checked, line, words):
    grade = checked(replaced(GAME, CARELESS[0], f"{CARELESS[0]}    {line}\n"))
    assert (grade["verdict"], words in grade["first_error"]) == ("faulty", True)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            replaced(GAME, ASK, '"one two".split().index(input("In words: "))'),
            "at the prompt 'In words:'",
        ),
        (replaced(GAME, "choose(cells), ", "ask(), "), "no game of a person against it"),
        ("import tkinter\ndef minimax(a, b): pass\ntkinter.Tk()", "a window (tkinter)"),
        (f"import not_installed\n{GAME}", "'not_installed', which is not installed"),
        (f"import sys\nsys.argv[1]\n{GAME}", "it may need arguments"),
    ],
    ids=["spelling", "two people", "window", "package", "arguments"],
)
def test_what_can_not_be_played_gets_no_mark(checked, source, words):
    grade = checked(source)
    assert (grade["verdict"], grade["mark"], words in grade["first_error"]) == (
        "not checked",
        None,
        True,
    )


def test_a_program_with_no_game_gets_one_fixed_example_of_an_adapter(tmp_path):
    write_files(tmp_path, {"a.py": "def minimax(board, depth): pass", "b.py": "def best(): pass"})
    first, second = (
        check(tmp_path / name).stdout.partition("--adapter") for name in ("a.py", "b.py")
    )
    assert "minimax(board, depth), not minimax(board)" in first[0]
    assert "import submission" in first[2] == second[2]


def test_a_game_in_several_files_is_found_in_a_folder_and_in_a_class(tmp_path):
    search, _, rest = GAME.partition("def ask():")
    files = {"ada/search.py": search, "ada/main.py": f"from search import *\ndef ask():{rest}"}
    write_files(tmp_path, files | {"bo/game.py": replaced(GAME, *BUG)})
    assert [each["passed"] for each in check_json(tmp_path / "ada")] == [True]
    rows = csv.DictReader(check(tmp_path, "--class", "--csv").stdout.splitlines())
    assert [(row["student"], row["suspect"]) for row in rows] == [("ada", ""), ("bo", "worth")]


def test_without_fork_it_is_replayed_for_a_time(checked, monkeypatch):
    for module in (conversation, playing, series):
        monkeypatch.setattr(module, "can_fork", lambda: False)
    monkeypatch.setattr(playing, "SECONDS_WITHOUT_FORK", 0)
    monkeypatch.setattr(playing, "time", clock := type("Clock", (), {"monotonic": lambda: 0}))
    ticks = iter(range(-6, 999))
    monkeypatch.setattr(
        series, "time", type(clock)("Ticks", (), {"monotonic": lambda: next(ticks)})
    )
    grade = checked(GAME)
    assert (grade["mark"], "there was time to play only" in grade["first_error"]) == (None, True)


@pytest.mark.slow
@pytest.mark.parametrize("index", [0, 1, 2, 3, 4, 5, 7])
def test_the_shared_programs(index):
    program = json.loads(shared("programs/index.json").read_text())[index]
    faulty, mended = check_json(*(shared(f"programs/{program[key]}") for key in ("file", "mended")))
    assert (faulty["passed"], mended["passed"]) == (False, True)
    assert faulty["first_wrong_call"]["function"] == program["function"]


def test_a_game_that_only_borrows_the_names_of_the_assignment_is_played(checked):
    names = "player = actions = result = winner = terminal = minimax = free\n\n\ndef ask():"
    grade = checked(replaced(GAME, "def ask():", names))
    assert (grade["played"], grade["passed"]) == (True, True)


def test_a_coin_that_is_tossed_after_the_questions_gives_both_starts(checked):
    toss = """    cells = " " * 9
    input("Your name? ")
    if __import__("random").random() < 0.5:
        cells = placed(cells, ask(), "@")
"""
    notes = " ".join(checked(replaced(GAME, '    cells = " " * 9\n', toss))["notes"])
    assert "it begins" in notes
    assert "you begin" in notes


def test_a_dialogue_that_can_not_be_followed_gives_no_mark_and_names_its_prompt(checked):
    riddle = """        while cells.count("@") == 2 and input("The password? ") != "swordfish":
            pass
        if has_won(cells, "@"):"""
    grade = checked(
        replaced(
            GAME,
            '        if has_won(cells, "@"):\n            return "You',
            riddle + '\n            return "You',
        )
    )
    assert (grade["verdict"], grade["mark"]) == ("not checked", None)
    assert "at the prompt 'The password?'" in grade["first_error"]


def test_an_adapter_that_does_not_fit_is_not_the_students_fault(tmp_path):
    adapter = "import submission\ndef minimax(board):\n    return submission.choose.missing\n"
    folder = write_files(tmp_path, {"game.py": GAME, "adapter.py": adapter})
    [grade] = check_json(folder / "game.py", "--adapter", folder / "adapter.py")
    assert (grade["verdict"], grade["mark"]) == ("not checked", None)
    assert grade["first_error"].startswith("the adapter does not fit it: AttributeError")
