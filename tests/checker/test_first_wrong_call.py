"""A bug is planted in an engine of the benchmark, and the first wrong call must lie there."""

import ast
import json
import math
import random
import re
import shutil
from pathlib import Path

import pytest

from benchmarks.first_wrong_call import STYLES
from tests.checker.checking import ENGINES, check_json, replaced, write_files
from ttt_tui.checker.asking import Play
from ttt_tui.checker.fields import grade_json
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.host.specification import FUNCTIONS
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.recursion.calls import Call, Function
from ttt_tui.checker.recursion.conventions import Conventions
from ttt_tui.checker.recursion.records import read_recordings
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import find_first_wrong_call
from ttt_tui.engine.judgement import Judgement, Verdict, judge, right_moves
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Position

POSITIONS = [at for at, right in right_moves().items() if len(right) < len(at.moves) <= 5][::9]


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
        answers = dict(runner.answers(POSITIONS))
        play = Play(answers, judge(answers))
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
    assert "It kept the 0 from line 22." in report
    assert "plies" not in report


BUGS = [
    ("value_and_move", "if best == -1:", "if True:", "min_value", "It never searched"),
    ("move_and_value", "move, best = action, value", "best = value", "search", "led to no move"),
    ("alpha_beta", "v <= alpha", "v <= beta", "min_value", "It never searched"),
    ("alpha_beta", "-inf, inf, None", "-inf, 0, None", "minimax", ""),
    ("camel_pairs", "-10, 10)", "-10, 0)", "minimax", "with a = -10 and b = 0"),
    ("ten_less_depth", "min(best, value)", "max(best, value)", "search", "It kept the +1000"),
    ("nested", "= value(board)", "= best_for_x(board)", "minimax", "takes the highest"),
    ("line_helpers", "return falling or", "return", "hasDiagonal", "should give True"),
]
RARER_BUGS = [
    ("cached_string", "return min(", "return max(", "minimise", "Its calls gave"),
    ("negamax", "score = -negamax", "score = negamax", "negamax", "negamax() gave"),
    ("signs", "        state[i][j] = 0\n", "", "search", "left its board changed"),
    ("ten_less_depth", "*board[2]]", "*board[1]]", "evaluate", "evaluate() gave"),
    ("ten_less_depth", "not is_moves_left(board)", "depth == 1", "search", "none of its moves"),
    ("own_side", '"O" if turn == "X" else "X"', "turn", "best_play", "leads to"),
    ("value_of_a_move", "value > highest", "value < highest", "minimax", "led to no move"),
    ("root_functions", '== "X" else', '== "O" else', "minimax", "called"),
    ("computer_is_o", "in LINES:", "in LINES[1:]:", "check_result", "has won"),
    ("one_bound", "max(scored)[1]", "max(scored)[0]", "minimax", "(0, "),
    ("whole_assignment", "row.copy()", "row", "result", "the very same rows"),
    (
        "whole_assignment",
        "return utility(board)",
        "utility(board)",
        "min_value",
        "utility() gave it",
    ),
    ("methods", "max(values) if", "values[-1] if", "search", "Its calls gave"),
    ("agent", "self.choice = action", "self.choice = 0, 0", "alpha_beta", "alpha_beta()"),
]
bugs = pytest.mark.parametrize(
    ("style", "old", "new", "function", "words"),
    [*BUGS, *(pytest.param(*bug, marks=pytest.mark.slow) for bug in RARER_BUGS)],
)


def renamed(source, rng):
    """The source with a random name for each that it defines, but CS50's, and those names."""
    nodes = list(ast.walk(module := ast.parse(source)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {
        node.id
        for node in nodes
        if isinstance(getattr(node, "ctx", 0), ast.Store) and hasattr(node, "id")
    }
    stems = ["max_value", "min_value", "evaluate", "alpha", "beta", "is_win", "move", "f"]
    names = {
        name: f"{rng.choice(stems)}_{index}"
        for index, name in enumerate(rng.sample(sorted(own), len(own)))
        if name not in (*FUNCTIONS, "__init__")
    }
    for node in (each for each in nodes if not isinstance(each, ast.keyword)):
        for field in {"id", "arg", "name", "attr"} & {*node._fields}:
            setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
    return ast.unparse(module), names


@bugs
def test_the_function_is_named_whatever_its_name(planted, style, old, new, function, words):
    file = planted(style, old, new)
    file.write_text(ast.unparse(ast.parse(file.read_text())))
    finding = search_of(file).finding
    assert (finding.function, words in finding.words) == (function, True), finding

    source, names = renamed(file.read_text(), random.Random(style))
    file.write_text(source)
    again = search_of(file).finding
    assert (again.function, again.line) == (names.get(function, function), finding.line)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("in LINES:", "in LINES[1:]:", "but should give [+-]10, since"),
        ("return -10", "return 0", "but should give -10, since O has won"),
    ],
)
def test_a_helper_is_held_to_its_own_scale_where_the_search_subtracts_the_depth(
    planted, old, new, words
):
    file = planted("ten_less_depth", old, new)
    file.write_text(replaced(file.read_text(), "(board, 0, not", "(board, 1, not"))
    assert re.match(rf"evaluate\(\) gave 0, {words}", search_of(file).finding.words)


def test_what_a_search_should_give_is_never_the_value_of_another_depth(planted):
    file = planted("ten_less_depth", "return -10", "return -10")
    with open_engine(Submission(file.name, file), CheckOptions(), never) as runner:
        late = POSITIONS[::20]
        roots = read_recordings(zip(late, runner.record(late, in_detail=False), strict=True))
    conventions = Conventions(roots)
    call = next(call for call in roots[0].walk() if call.definition.is_a_search)
    assert conventions.value_for(1, call, depth=9) is None
    assert conventions.value_for(0, call, depth=9) == 0


def test_an_infinite_value_leaves_the_json_valid():
    at = Position()
    call = Call(Function("search", Path("game.py"), 1), at, at, at, result=-math.inf)
    grade = Grade(Submission("game.py"), Judgement(Verdict.BEATABLE), first_wrong_call=call)
    assert '"returned": "-inf"' in json.dumps(grade_json(grade), allow_nan=False)
