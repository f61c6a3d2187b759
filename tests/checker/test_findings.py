"""A beginner's slip is told as it was seen, at its own line."""

import pytest

from tests.checker.checking import ASSIGNMENT, ENGINES, changed, check_json, replaced, write_files
from ttt_tui.checker import runner

pytestmark = pytest.mark.usefixtures("few_positions")

COPY = "[row[:] for row in board]"
SLIPS = [
    ("return VALUES[key]", "print(VALUES[key])", "value() ended at line 58 without a return"),
    ("return X if cells", "X if cells", "player() ended at line 17 without a return"),
    (COPY, "copy.deepcopy(board)", "result() crashed with NameError: name 'copy' is not defined"),
    ("return winner(board) is not None or", "return true or", "Did you mean: 'True'?"),
    (
        "return choose(board)(sorted",
        "best = choose(board)(sorted",
        "minimax() ended at line 64 without",
    ),
]


def found(tmp_path, source, *options):
    """The grade, and the line of source that it points at."""
    [grade] = check_json(write_files(tmp_path, {"game.py": source}) / "game.py", *options)
    assert grade["look_at"]["file"] == "game.py"
    return grade, source.splitlines()[grade["look_at"]["line"] - 1].strip()


@pytest.mark.parametrize(("old", "new", "words"), SLIPS)
def test_a_slip_is_shown_at_its_line(tmp_path, old, new, words):
    grade, line = found(tmp_path, changed(old, new))
    assert new in line
    assert words in grade["finding"]
    assert ("prints" in grade["finding"]) == new.startswith("print")


@pytest.mark.parametrize(
    ("new", "words"),
    [("print(marks[a])", "Line 37 prints"), ("marks[a]", "Line 37 has a value that is neither")],
)
def test_a_lost_return_is_shown_although_the_function_ends_in_another(tmp_path, new, words):
    grade, line = found(tmp_path, changed("return marks[a]", new))
    assert (line, words in grade["finding"]) == (new, True)


def test_a_print_of_something_else_is_not_taken_for_a_lost_return(tmp_path):
    source = changed("for a, b, c in LINES:", "print(marks)\n    for a, b, c in LINES[1:]:")
    grade, line = found(tmp_path, source)
    assert (line, "prints" in (grade["finding"] or "")) == ("return None", False)


def test_a_wrong_line_of_three_is_shown_where_it_names_a_false_winner(tmp_path):
    grade, line = found(tmp_path, changed("== marks[b] == marks[c]", "== marks[b] == marks[c - 1]"))
    assert (grade["suspect"], line) == ("winner", "return marks[a]")


def test_a_shallow_copy_is_shown_where_it_changes_the_board(tmp_path):
    grade, line = found(tmp_path, changed(COPY, "board.copy()"))
    assert (grade["suspect"], line) == ("result", "after[i][j] = player(board)")
    assert "the very same rows" in grade["finding"]


def test_an_endless_loop_costs_its_own_function_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_SECONDS_FOR_A_FUNCTION", 5)
    source = changed(
        "def actions(board):\n", "def actions(board):\n    while board:\n        pass\n"
    )
    grade, line = found(tmp_path, source, "--cs50", "--timeout", "0.4")
    assert (grade["suspect"], grade["mark"], line) == ("actions", 90, "while board:")


def test_a_second_minimax_is_said_to_be_one(tmp_path):
    grade, line = found(tmp_path, f"{changed()}def minimax(node, is_max): pass\n")
    assert "defined twice" in grade["first_error"]
    assert (line, "adapter" in grade["first_error"]) == ("def minimax(node, is_max): pass", False)


def test_a_syntax_error_names_its_line_and_the_python(tmp_path):
    grade, line = found(tmp_path, "def minimax(board):\n    return 0 0\n")
    assert (grade["mark"], line, "Python 3." in grade["first_error"]) == (0, "return 0 0", True)


def test_a_base_case_that_returns_nothing_is_shown_where_it_learned_of_the_end(tmp_path):
    write_files(tmp_path, {"assignment.py": ASSIGNMENT})
    source = replaced((ENGINES / "starts_at_zero.py").read_text(), "value = 0", "value = 1")
    grade, line = found(tmp_path, source.replace("return utility(board)", "utility(board)"))
    assert line == "utility(board)"
    assert "utility() gave it" in grade["finding"]
