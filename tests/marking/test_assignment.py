"""Each function of the assignment, with the bugs that students give it."""

import pytest

from tests.marking.checking import ENGINES, changed, check, check_json, write_files
from ttt_tui.engine.judgement import right_moves
from ttt_tui.marking.host import assignment

EMPTY = "[[None, None, None], [None, None, None], [None, None, None]]"
GUARD = "min(i, j) < 0 or board[i][j] is not EMPTY"
LENIENT = (GUARD, "False")
EARLY_WINNER = ("marks[a] and marks[a] ==", "marks[a] ==")


def with_a_free(*cells):
    return sum(not set(cells).isdisjoint(position.moves) for position in right_moves())


def checked(name, *replacements):
    exec(changed(*replacements), names := {})
    return assignment.check(name, names[name]), names


@pytest.mark.parametrize(
    ("name", "bug", "wrong", "words", "spoils_play"),
    [
        ("initial_state", ("[EMPTY] * 3", "[''] * 3"), 1, f"should give {EMPTY}", False),
        ("player", ("X if cells(board).count(EMPTY) % 2 else O", "X"), 2097, "give 'O'", True),
        ("actions", ("return {(i", "return [(i", "is EMPTY}", "is EMPTY]"), 4520, "set", False),
        (
            "actions",
            ("j in range(3) if", "j in range(2) if"),
            with_a_free(2, 5, 8),
            "(2, 2)}",
            True,
        ),
        ("result", LENIENT, 4520, "(-1, 0)) gave", False),
        ("result", (GUARD, "min(i, j) < 0"), 4519, "since that cell is taken", False),
        (
            "result",
            (GUARD, "board[i][j] is not EMPTY"),
            with_a_free(2, 6),
            "is not on the board",
            False,
        ),
        ("result", ("[row[:] for row in board]", "board[:]"), 4520, "changed its board", True),
        ("result", ("after[i][j] = player(board)", "after[i][j] = X"), 2097, "[['X', 'O'", True),
        ("winner", EARLY_WINNER, 18, "gave None, but should give 'X'", True),
        ("terminal", (" or EMPTY not in cells(board)", ""), 16, "should give True", True),
        ("utility", ("X: 1, O: -1", "X: 1, O: 1"), 316, "gave 1, but should give -1", True),
        ("utility", (", None: 0}", "}"), 16, "raised KeyError(None)", True),
        (
            "minimax",
            ("board):\n        return None", "board):\n        return 0"),
            958,
            "None",
            True,
        ),
    ],
)
def test_a_bug_is_shown_by_a_call_that_can_be_pasted(name, bug, wrong, words, spoils_play):
    found, names = checked(name, *bug)
    assert (found["wrong"], found["spoils_play"]) == (wrong, spoils_play)
    assert words in found["example"]
    if " gave " in found["example"]:
        call, _, rest = found["example"].partition(" gave ")
        assert rest.startswith(repr(eval(call, names)))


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


def test_a_right_assignment_passes():
    [grade] = check_json(ENGINES / "assignment.py", "--cs50")
    assert (grade["passed"], grade["suspect"], grade["diagnosis"]) == (True, None, None)
    assert grade["functions"] == {n: {"wrong": 0, "example": None} for n in assignment.FUNCTIONS}


def test_the_report_leads_with_the_root_and_does_not_talk_of_tactics(tmp_path):
    # This `player` comes before `winner`, but is wrong only because of it.
    player = "def player(board):\n"
    bugs = ("marks[a] and marks[a] ==", "(marks[a] or a == 6) and marks[a] ==")
    bugs += ("return marks[a]", "return marks[a] or X")
    bugs += (player, f"{player}    if winner(board): return O\n")
    write_files(tmp_path, {"game.py": changed(*bugs)})
    [grade] = check_json(tmp_path / "game.py", "--reports", tmp_path / "out")
    assert grade["functions"]["player"]["wrong"] > 0
    assert (grade["suspect"], grade["diagnosis"]) == ("winner", None)
    [report] = [file.read_text() for file in (tmp_path / "out").iterdir()]
    assert report.splitlines()[2].startswith("Start with winner()")
    assert report.splitlines()[3] == f"  winner({EMPTY}) gave 'X', but should give None"
    assert "Right: " not in report


def test_only_cs50_holds_the_other_functions_against_an_engine(tmp_path):
    write_files(tmp_path, {"game.py": changed(*LENIENT, "def initial_state", "def start")})
    done = check(tmp_path / "game.py", "--side", "o")
    assert done.returncode == 0
    assert "perfect, but a function is wrong\n\nStart with result()" in done.stdout
    [grade] = check_json(tmp_path / "game.py", "--cs50", "--side", "o", "--reports", tmp_path)
    assert (grade["passed"], grade["wrong"], grade["suspect"]) == (False, 0, "initial_state")
    [report] = [file.read_text() for file in tmp_path.glob("*.txt")]
    assert "initial_state(), which is missing\n\nThen see to result()" in report


def test_the_report_leads_with_the_fault_that_spoils_play(tmp_path):
    write_files(tmp_path, {"game.py": changed(*LENIENT, *EARLY_WINNER)})
    [grade] = check_json(tmp_path / "game.py", "--side", "o", "--reports", tmp_path)
    assert grade["suspect"] == "result"
    [report] = [file.read_text() for file in tmp_path.glob("*.txt")]
    assert 0 < report.index("Start with winner()") < report.index("Then see to result()")


def test_a_function_that_never_returns_is_stopped_and_its_call_named(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt_tui.marking.runner._SECONDS_FOR_A_FUNCTION", 0.5)
    source = "def winner(board):\n  while board[0][0]: pass\ndef minimax(board): return [1, 1]"
    [grade] = check_json(write_files(tmp_path, {"game.py": source}))
    assert grade["suspect"] == "winner"
    assert grade["functions"]["winner"]["example"] == (
        "winner([['X', None, None], [None, None, None], [None, None, None]]) "
        "was still running when the 0.5 s for all boards were up"
    )


def test_a_move_must_be_a_tuple(tmp_path):
    source = changed("def minimax", "def best") + "minimax = lambda b: (m := best(b)) and list(m)"
    done = check(write_files(tmp_path, {"game.py": source}), "--cs50", "--side", "o")
    assert done.returncode == 1
    assert "perfect" in done.stdout
    assert "minimax() is wrong" in done.stdout
