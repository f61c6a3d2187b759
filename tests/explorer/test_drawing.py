"""The diagram, the code and the stack of calls."""

import inspect
import random
import re
import runpy

import pytest

from tests.explorer.trees import LESSON, SMALL, moments, uneven_lists
from tests.reference import position
from ttt_tui.explorer import textbook
from ttt_tui.explorer.code import code_lines, stack_lines
from ttt_tui.explorer.diagram import Diagram, Viewing
from ttt_tui.explorer.methods import ALPHABETA, BACKWARD_INDUCTION, METHODS, MINIMAX, recorded
from ttt_tui.explorer.trees import BoardTree, NumberTree
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.text.spans import Tint, text_of


def text(lines):
    return "\n".join(map(text_of, lines))


def drawn(moment, viewing=Viewing(), width=78, height=15):
    return text(Diagram(moment, viewing, width, height).lines())


def running_rows(trace):
    listings = (code_lines(moment, Viewing(), 200, 40) for moment in moments(trace))
    return [[text_of(line)[0] for line in lines].index("▸") for lines in listings]


@pytest.mark.parametrize(
    "tree",
    [*(NumberTree(uneven_lists(random.Random(seed))) for seed in (1, 2, 3)), NumberTree(7), LESSON],
)
def test_every_step_fits_its_space_and_has_its_node_and_its_line_of_code(tree):
    for method in METHODS:
        for moment in moments(recorded(tree, method)):
            width, height = [(38, 5), (41, 15), (100, 30)][moment.step % 3]
            lines = Diagram(moment, Viewing(), width, height).lines()
            assert len(lines) <= height
            present = () if moment.is_last else moment.path[-1].path
            assert moment.is_last or present in {span.target for line in lines for span in line}
            code = code_lines(moment, Viewing(), width, height)
            assert text(code).count("▸") == 1
            assert max(len(text_of(line).rstrip()) for line in code) <= width
            assert 0 < len(stack_lines(moment, Viewing(), width, 4)) <= 4


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(
    ("tree", "depth"),
    [
        (BoardTree(position("X../.O./...")), 9),
        (LESSON, 9),
        (BoardTree(Position(Rules(5, 5, 4))), 3),
    ],
)
def test_the_root_stays_in_view_and_no_bound_touches_a_board(tree, depth, ascii_only):
    trace = recorded(tree, depth=depth)
    for step in random.Random(1).sample(range(trace.steps), 20):
        viewing = Viewing(ascii_only=ascii_only)
        lines = Diagram(trace.moment(step), viewing, 41 + step % 70, 15).lines()
        assert () in {span.target for span in lines[0]}
        for line in lines:
            for before, span, after in zip(line, line[1:], [*line[2:], None], strict=False):
                if span.text[0] in "αβ":
                    assert re.fullmatch(r"[αβ] ?([−+](1|∞|inf)|0)", span.text)
                    assert before.tint is Tint.NONE
                    assert after.tint is Tint.NONE


def test_the_lessons_tree_is_whole_in_80_columns_and_27_leaves_in_100():
    assert drawn(recorded(LESSON, MINIMAX).end).count("X O X") == 14
    leaves = iter(range(10, 37))
    tree = NumberTree([[[next(leaves) for _ in "abc"] for _ in "abc"] for _ in "abc"])
    drawing = drawn(recorded(tree).moment(0), width=98)
    assert re.findall(r"\d\d", drawing) == list(map(str, range(10, 37)))


def test_a_folded_drawing_counts_what_it_leaves_out():
    drawing = drawn(recorded(BoardTree(position("X../.../..."))).moment(7), width=41)
    assert "↓ 4 levels down ↓" in drawing
    assert re.search(r"\d›", drawn(recorded(BoardTree(Position()), depth=1).moment(1), width=41))


def test_the_best_line_is_marked_only_at_the_end():
    def marked(moment):
        lines = Diagram(moment, Viewing(), 78, 15).lines()
        return {span.target for line in lines for span in line if span.tint is Tint.MARKED}

    trace = recorded(SMALL)
    assert marked(trace.moment(6)) == {(0,)}
    assert marked(trace.end) == {(), (0,), (0, 0)}


def test_a_cut_can_be_shown_without_alpha_and_beta_and_a_leaf_as_unknown():
    moment = recorded(SMALL).moment(9)
    assert "α 3 │ β 2" in drawn(moment)
    viewing = Viewing(windows=False, unknown={(1, 1)})
    plain = drawn(moment, viewing) + text(stack_lines(moment, viewing, 60, 5))
    assert not set("αβ9") & set(plain)
    assert set("╳?") <= set(plain)


def test_a_question_hides_its_answer_until_one_is_given():
    moment = recorded(SMALL).moment(9)
    alpha, beta, cut, value = moment.questions()

    def shown(question, given=None):
        viewing = Viewing(question=question, given=given)
        parts = code_lines(moment, viewing, 60, 30), stack_lines(moment, viewing, 60, 5)
        return drawn(moment, viewing) + "".join(map(text, parts))

    assert "α ? │" in shown(alpha)
    assert "α 3 │ β ?" in shown(beta)
    assert "≤2" not in shown(beta)
    assert "α 3 │ β 2" in shown(beta, "3")
    assert "╳" not in shown(beta, "3") + shown(cut)
    assert "3 >= 2" not in shown(cut)
    assert all(sign in shown(cut, "look") for sign in ("╳", "▸≤2", "3 >= 2"))
    assert "returns ?" in shown(value)
    assert "β 2" not in shown(value)
    assert "✓≤2" in shown(value, "2")


def test_ascii_spells_a_bound_out_and_has_a_pointer_that_is_no_bound():
    moment = recorded(SMALL).moment(9)
    assert "@<=2" in drawn(moment, Viewing(marked=(1,), ascii_only=True))


def test_a_small_drawing_keeps_the_children_that_a_question_is_about():
    moment = recorded(SMALL).moment(5)
    viewing = Viewing(question=moment.questions()[-1])
    lines = Diagram(moment, viewing, 40, 3).lines()
    assert {(0,), (0, 0), (0, 1)} <= {span.target for line in lines for span in line}


def test_the_whole_function_is_shown_where_there_is_room():
    moment = recorded(SMALL).moment(9)
    code = " ".join(text(code_lines(moment, Viewing(), 48, 22)).split())
    assert code.startswith("def alphabeta(game, node, depth, alpha, beta, maximizing):")
    assert "depth - 1, alpha, beta, not maximizing)" in code
    assert code.endswith("▸ if alpha >= beta: # 3 >= 2 break return value")


def test_the_stack_has_each_call_under_way():
    lines = stack_lines(recorded(SMALL).moment(9), Viewing(), 30, 5)
    assert [" ".join(text_of(line).split()) for line in lines] == [
        "root max best so far 3",
        "└ branch 2 min best so far 2",
        "└ branch 1 leaf returns 2",
    ]


@pytest.mark.parametrize("method", [MINIMAX, ALPHABETA, BACKWARD_INDUCTION], ids=lambda m: m.title)
def test_renaming_the_variables_marks_the_same_lines(method, tmp_path):
    names = "value|found|child|alpha|beta|node|table|best|stored|maximizing"
    renamed = tmp_path / "renamed.py"
    source = re.sub(rf"(?<![.\w])({names})\b", r"my_\1", inspect.getsource(textbook))
    renamed.write_text(source, encoding="utf-8")
    function = runpy.run_path(str(renamed))[method.function.__name__]
    trace = recorded(SMALL, method._replace(function=function))
    assert "my_node" in text(code_lines(trace.end, Viewing(), 200, 40))
    assert running_rows(trace) == running_rows(recorded(SMALL, method))


def test_a_search_that_stopped_at_its_depth_says_so_at_its_end():
    tree = BoardTree(Position())
    assert (
        recorded(tree, depth=2)
        .end.narration()
        .endswith("It stopped at depth 2, so X a1 only looks best.")
    )
