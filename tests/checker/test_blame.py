"""A bug is blamed on its own function, costs points once, and hides no other."""

import csv
import re

import pytest

from tests.checker.checking import changed, check
from ttt_tui.checker.checking import check_engine
from ttt_tui.checker.fields import grade_json
from ttt_tui.checker.host.specification import FUNCTIONS, Requirement
from ttt_tui.checker.marks import FORMULA
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.report import report
from ttt_tui.checker.submissions import Submission
from ttt_tui.text.spans import text_of

pytestmark = pytest.mark.usefixtures("few_positions")

CHOICE = "return choose(board)(sorted"
GUARD = "min(i, j) < 0 or board[i][j] is not EMPTY"


@pytest.fixture
def checked(tmp_path):
    """Checks a source as `--cs50` does, and gives the fields of its JSON and its report."""

    def checked(source):
        file = tmp_path / "game.py"
        file.write_text(source)
        grade = check_engine(Submission(file.name, file), CheckOptions(cs50=True))
        return grade_json(grade), "\n".join(map(text_of, report(grade)))

    return checked


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def losses(fields):
    """The functions that did not get all their points, with what they got."""
    return {name: points for name, points in fields["points"].items() if points not in (10, 30)}


def test_wrong_moves_come_before_a_wrong_type(checked):
    lists = ("return {(i, j) for", "return [[i, j] for", "is EMPTY}", "is EMPTY]")
    fields, text = checked(changed(*lists, CHOICE, f"return max(actions(board))\n    {CHOICE}"))
    assert fields["suspect"] == "minimax"
    assert in_order(text, "Start with minimax()", "simplest wrong moves", "Then see to actions()")
    assert losses(fields).keys() == {"minimax", "actions"}

    assert "     0  1  2    " in text
    assert not re.search(r"\b[abc][123]\b|[XO.]{3}/", text.partition("ttt-tui review")[0])
    assert all(sentence in text for sentence in FORMULA)


def test_the_marks_are_in_the_order_that_a_teacher_would_give(checked):
    def mark(line):
        return checked(changed(CHOICE, f"{line}\n    {CHOICE}"))[0]["mark"]

    bug = mark("if not board[1][1]: return 1, 1")
    without_minimax = checked(changed("def minimax(", "def best("))[0]["mark"]
    assert 98.5 > bug > 75
    assert (
        mark("return max(actions(board))")
        == mark("raise NotImplementedError")
        == without_minimax
        == 70
    )


def test_a_value_beside_a_right_move_costs_one_rule(checked):
    fields, text = checked(changed(CHOICE, "return 0, choose(board)(sorted"))
    assert (fields["passed"], losses(fields)) == (False, {"minimax": 28.5})
    assert in_order(
        text, "Start with minimax()", "the move alone is wanted", "-1.5: it does not give"
    )
    assert "best move" not in text.partition(FORMULA[0])[0]


def test_a_function_that_only_wraps_a_faulty_one_keeps_its_points(checked):
    wrapper = (
        "winner(board) is not None or EMPTY not in cells(board)",
        "utility(board) is not None",
    )
    faulty = (
        "{X: 1, O: -1, None: 0}[winner(board)]",
        "{X: 1}.get(winner(board), None if actions(board) else 0)",
    )
    fields, _ = checked(changed(*wrapper, *faulty))
    assert (fields["suspect"], losses(fields).keys()) == ("utility", {"utility"})


def test_a_perfect_report_has_no_formula(checked):
    assert checked(changed())[1].endswith("Mark: 100 of 100")


def test_the_function_that_spoils_play_leads_in_every_format(tmp_path):
    file = tmp_path / "game.py"
    file.write_text(changed(GUARD, "board[i][j] is not EMPTY", ", (2, 4, 6)]", "]"))
    done = check(file, "--cs50", "--csv", "--reports", tmp_path / "reports")
    [row] = csv.DictReader(done.stdout.splitlines())
    [text] = (each.read_text("utf-8") for each in (tmp_path / "reports").iterdir())
    assert row["suspect"] == "winner"
    assert in_order(text, "Start with winner()", "Then see to result()", "accepts a negative cell")
    assert in_order(text, "fail  result()          9.5", "fail  winner()            4")
    assert "Mark: 93.5 of 100" in text
    assert "simplest wrong moves" not in text


def test_all_the_faults_of_one_function_show_at_once(checked):
    fields, text = checked(changed(GUARD, "False"))
    assert (fields["passed"], fields["suspect"], losses(fields)) == (False, "result", {"result": 8})
    assert in_order(text, "but a function is wrong", "cell that is taken", "not on the board")


def test_a_favourite_cell_is_named(checked):
    source = changed(CHOICE, f"if not board[1][1]: return 1, 1\n    {CHOICE}")
    fields, _ = checked(only_minimax(source))
    assert fields["diagnosis"].startswith("It takes the centre, (1, 1), whenever that is free")
    assert fields["first_wrong_call"]["function"] == "minimax"


def test_a_random_answer_does_not_pass_by_luck(checked):
    luck = "if board[1][1] and len(actions(board)) == 8 and random.random() < 0.2: return 0, 1"
    source = "import random\n" + changed(CHOICE, f"{luck}\n    {CHOICE}")
    fields, _ = checked(only_minimax(source))
    assert (fields["wrong"], fields["suspect"]) == (1, "minimax")
    assert fields["diagnosis"].startswith("Its answers vary")


def test_functions_that_are_missing_or_blank_earn_nothing(checked):
    blanks = "def winner(board): pass\ndef utility(board): raise NotImplementedError\n"
    fields, text = checked(f"{blanks}def minimax(board): return None")
    assert (fields["mark"], fields["suspect"]) == (0, "minimax")
    assert in_order(text, "player(), which is missing", "it gives the same on every board")
    assert in_order(text, "Look at line 2 of game.py", "it is not written yet")


def only_minimax(source):
    """The other functions go by other names, which spares the time to try them."""
    return re.sub(rf"\b({'|'.join(FUNCTIONS[:-1])})\(", r"my_\1(", source)


def test_the_shares_of_each_function_make_up_its_points():
    for name in FUNCTIONS:
        assert sum(rule.share for rule in Requirement if rule.function == name) == 100
