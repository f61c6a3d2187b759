"""A bug is planted in an engine of the benchmark, and the first wrong call must lie there."""

import json
import math
import shutil
from pathlib import Path

import pytest

from benchmarks.first_wrong_call import STYLES, first_failures
from tests.checker.checking import ENGINES, check_json, write_files
from ttt_tui.checker.calls import Call, CallTree
from ttt_tui.checker.fields import grade_json
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import find_first_wrong_call
from ttt_tui.engine.judgement import Judgement, Verdict
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Position


@pytest.fixture
def planted(tmp_path):
    """Writes an engine in one of the styles, with the last of some text replaced."""

    def planted(style, old, new):
        before, found, after = (STYLES / "tuned" / f"{style}.py").read_text().rpartition(old)
        assert found
        shutil.copy(STYLES / "rules.py", tmp_path)
        return write_files(tmp_path, {"game.py": before + new + after}) / "game.py"

    return planted


def search_of(file):
    with open_engine(Submission(file.name, file), CheckOptions(), never) as runner:
        play = first_failures(runner)
        assert play.failed
        return find_first_wrong_call(runner, play)


@pytest.mark.usefixtures("few_positions")
def test_a_value_that_starts_at_zero_is_shown_and_no_depth_limit_is_claimed(tmp_path):
    [grade] = check_json(ENGINES / "starts_at_zero.py", "--reports", tmp_path)
    call = grade["first_wrong_call"]
    assert call.keys() == {"function", "line", "position", "returned", "right"}
    assert (call["function"], call["line"], call["returned"], call["right"]) == (
        "min_value",
        19,
        0,
        1,
    )
    [report] = (each.read_text("utf-8") for each in tmp_path.iterdir())
    assert "The first wrong call: min_value(), at line 19 of starts_at_zero.py" in report
    assert "max_value() gave +1" in report
    assert "What does its value start at?" in report
    assert "plies" not in report


BUGS = [
    ("value_and_move", "if best == -1:", "if True:", "min_value", "Does it return inside its loop"),
    ("move_and_value", "move, best = action, value", "best = value", "search", "but should give ("),
    ("alpha_beta", "v <= alpha", "v <= beta", "min_value", "Does it cut too soon"),
    ("ten_less_depth", "min(best, value)", "max(best, value)", "search", "comparing the wrong way"),
]
RARER_BUGS = [
    ("cached_string", "return min(", "return max(", "minimise", "max where it needs the min"),
    ("negamax", "score = -negamax", "score = negamax", "negamax", "negamax() gave"),
    ("table_of_bounds", "alpha < best and best < beta", "True", "alphabeta", "from a table"),
    ("nested", "= value(board)", "= best_for_x(board)", "minimax", "hand the turn"),
    ("line_helpers", "return falling or", "return", "hasDiagonal", "should give True"),
    ("colour", "action), -color)", "action), color)", "minimax", "hand the turn"),
    ("signs", "        state[i][j] = 0\n", "", "search", "back on every way out"),
    ("ten_less_depth", "*board[2]]", "*board[1]]", "evaluate", "evaluate() gave"),
    ("ten_less_depth", "not is_moves_left(board)", "depth == 1", "search", "stop at some depth"),
    ("own_side", '"O" if turn == "X" else "X"', "turn", "best_play", "play the right mark"),
    ("value_of_a_move", "value > highest", "value < highest", "minimax", "kept none of the moves"),
    ("root_functions", '== "X" else', '== "O" else', "minimax", "hand the turn"),
    ("computer_is_o", "in LINES:", "in LINES[1:]:", "check_result", "has won there"),
    ("one_bound", "max(scored)[1]", "max(scored)[0]", "minimax", "but should give ("),
    ("whole_assignment", "row.copy()", "row", "result", "Does it copy each row"),
    ("methods", "max(values) if", "values[-1] if", "search", "keep the last value"),
]


@pytest.mark.parametrize(
    ("style", "old", "new", "function", "words"),
    [*BUGS, *(pytest.param(*bug, marks=pytest.mark.slow) for bug in RARER_BUGS)],
)
def test_the_function_is_named_with_a_likely_cause(planted, style, old, new, function, words):
    tree = search_of(planted(style, old, new))
    assert tree.first_wrong_call.function == function
    assert words in tree.explanation


def test_nothing_is_named_where_a_function_of_unknown_meaning_could_be_the_cause(planted):
    file = planted("value_and_move", "terminal(board):", "rests(board):")
    file.write_text(f"{file.read_text()}\ndef rests(board): return terminal(board) or board[0][0]")
    assert search_of(file) is None


@pytest.mark.slow
def test_nothing_is_named_where_the_move_is_kept_in_a_variable(planted):
    assert search_of(planted("agent", "self.choice = action", "self.choice = 0, 0")) is None


def test_an_infinite_value_leaves_the_json_valid():
    call = Call("search", Path("game.py"), 1, 2, Position(), None, -math.inf, 0, True, True, ())
    grade = Grade(Submission("game.py"), Judgement(Verdict.BEATABLE), call_tree=CallTree(call, ()))
    assert '"returned": "-inf"' in json.dumps(grade_json(grade), allow_nan=False)
