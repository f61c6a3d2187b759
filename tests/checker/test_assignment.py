"""Each function of the assignment, with the bugs that students give it."""

import pytest

from tests.checker.checking import changed
from ttt_tui.checker.host import assignment
from ttt_tui.engine.judgement import right_moves

GUARD = "min(i, j) < 0 or board[i][j] is not EMPTY"


def with_a_free(*cells):
    return sum(not set(cells).isdisjoint(position.moves) for position in right_moves())


def checked(name, *replacements):
    exec(changed(*replacements), names := {})
    return assignment.check(name, names[name])[0], names


@pytest.mark.parametrize(
    ("name", "bug", "wrong", "broken"),
    [
        ("initial_state", ("[EMPTY] * 3", "[''] * 3"), 1, "EMPTY_BOARD"),
        ("initial_state", (" for _ in range(3)]", "] * 3"), 1, "EMPTY_BOARD"),
        ("player", ("X if cells(board).count(EMPTY) % 2 else O", "X"), 2097, "TURN"),
        ("actions", ("return {(i", "return [(i", "is EMPTY}", "is EMPTY]"), 4520, "SET_OF_TUPLES"),
        ("actions", ("j in range(3) if", "j in range(2) if"), with_a_free(2, 5, 8), "FREE_CELLS"),
        ("result", (GUARD, "False"), 4520, "TAKEN_CELL NEGATIVE_CELL"),
        ("result", (GUARD, "board[i][j] is not EMPTY"), with_a_free(2, 6), "NEGATIVE_CELL"),
        ("result", ("[row[:] for row in board]", "board[:]"), 4520, "BOARD_UNCHANGED"),
        ("result", ("after[i][j] = player(board)", "after[i][j] = X"), 2097, "NEXT_BOARD"),
        ("winner", ("marks[a] and marks[a] ==", "marks[a] =="), 18, "WINNER"),
        ("winner", ("[a]\n    return None", "[a]\n    return False"), 4536, "NONE_FOR_NOBODY"),
        ("terminal", (" or EMPTY not in cells(board)", ""), 16, "FULL_BOARD"),
        ("terminal", ("winner(board) is not None", "winner(board)"), 942, "TRUE_OR_FALSE"),
        ("utility", ("X: 1, O: -1", "X: 1, O: 1"), 316, "O_WON"),
        ("utility", (", None: 0}", "}"), 16, "TIE"),
        ("minimax", (":\n        return None", ":\n        return 0"), 958, "NONE_AT_THE_END"),
    ],
)
def test_a_bug_breaks_its_own_rule_and_is_shown_by_a_call_to_paste(name, bug, wrong, broken):
    found, names = checked(name, *bug)
    examples = {rule: example for rule, example in found["tallies"] if example}
    assert (found["wrong"], " ".join(examples)) == (wrong, broken)
    for example in examples.values():
        call, gave, rest = example.partition(" gave ")
        assert not gave or rest.startswith(repr(eval(call, names)))


@pytest.mark.parametrize(
    ("name", "first_line"),
    [
        ("player", "if terminal(board): return 'nobody'"),
        ("actions", "if terminal(board): raise ValueError"),
        ("utility", "assert terminal(board)"),
    ],
)
def test_what_the_specification_leaves_open_is_not_demanded(name, first_line):
    head = f"def {name}(board):\n"
    assert checked(name, head, f"{head}    {first_line}\n")[0]["wrong"] == 0
