"""Engines that are not written as the assignment asks."""

import shutil

import pytest

from tests.marking.checking import ASSIGNMENT, ENGINES, check, check_json, write_files

OTHER_SHAPE = "def minimax(board, depth): ...\n"
"""Loading is all that such a file costs."""


@pytest.mark.parametrize(
    ("shape", "options", "positions"),
    [("flat", [], 4520), ("signs", [], 4520), ("find_best_move", ["--side", "x"], 2423)],
)
def test_the_adapters_in_the_docs(tmp_path, shape, options, positions):
    adapter = ENGINES / "adapters" / f"{shape}.py"
    assert adapter.read_text() in (ENGINES.parents[1] / "docs" / "engines.md").read_text("utf-8")
    write_files(tmp_path, {"a/util.py": "", "b/game.py": ""})
    shutil.copy(ENGINES / "shapes" / f"{shape}.py", tmp_path / "a" / "work.py")
    a, b = check_json("--class", tmp_path, "--adapter", adapter, *options)
    assert (a["passed"], a["positions"], a["suspect"]) == (True, positions, None)
    assert b["verdict"] == "not checked"


@pytest.mark.parametrize(
    ("shape", "signature"),
    [("signs", "minimax(state, depth, player)"), ("find_best_move", "findBestMove(board)")],
)
def test_another_shape_is_not_called_faulty(shape, signature):
    done = check(ENGINES / "shapes" / f"{shape}.py")
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("not checked", signature, "--adapter"))


def test_an_engine_that_the_adapter_does_not_fit_is_not_checked(tmp_path):
    write_files(tmp_path, {"game.py": OTHER_SHAPE})
    [grade] = check_json(tmp_path, "--adapter", ENGINES / "adapters" / "signs.py", "--side", "o")
    assert grade["verdict"] == "not checked"
    assert grade["first_error"].startswith("the adapter does not fit it: TypeError")


def test_the_report_on_an_engine_that_fails_names_its_adapter(tmp_path):
    write_files(tmp_path, {"game.py": "def best_move(cells, player): return cells.index(' ')"})
    done = check(tmp_path / "game.py", "--adapter", ENGINES / "adapters" / "flat.py", "--side", "o")
    assert "It was called by way of flat.py" in done.stdout


def test_a_comment_in_another_encoding_is_allowed_as_an_import_allows_it(tmp_path):
    (tmp_path / "game.py").write_bytes(f"# José\r\n{ASSIGNMENT}# Müller".encode("cp1252"))
    assert check(tmp_path / "game.py", "--side", "o").returncode == 0


@pytest.mark.parametrize(
    "game",
    [
        "while True:\n  try: int(input())\n  except: pass",
        "def ask(): return input()\ndef main(): ask()\nmain()",
        "name = input()\nprint(name)",
        "class Game:\n  def play(self): input()\ngame = Game()\ngame.play()",
        "root = tkinter.Tk()\nroot.title('')\nroot.mainloop()",
        "def demo(): raise SystemExit\ndemo()",
    ],
)
def test_a_file_is_loaded_without_its_game(tmp_path, game):
    [grade] = check_json(write_files(tmp_path, {"game.py": f"{game}\n{OTHER_SHAPE}"}))
    assert grade["first_error"].startswith("it has minimax(board, depth)")


def test_the_report_says_what_was_left_out_and_set_up_is_kept(tmp_path):
    top = "input()\ndef add(input): LINES.append(input)\n"
    source = top + ASSIGNMENT.replace(", (2, 4, 6)]", "]\nadd((2, 4, 6))")
    done = check(write_files(tmp_path, {"game.py": source}) / "game.py", "--side", "o")
    assert done.returncode == 0
    assert "so what begins at line 1 was left out. " in done.stdout


def test_a_failure_that_is_no_game_is_not_hidden(tmp_path):
    [grade] = check_json(write_files(tmp_path, {"game.py": f"{OTHER_SHAPE}1 / 0\ninput()"}))
    assert grade["verdict"] == "does not run"
    assert "ZeroDivisionError: division by zero (game.py, line 2)" in grade["first_error"]


def test_a_long_chain_of_elif_is_python(tmp_path):
    chain = "".join(f"  elif board == {number}: return 0, 0\n" for number in range(600))
    source = f"def minimax(board, depth):\n  if not board: pass\n{chain}board = 0\nif board: pass\n"
    top_level = chain.replace("  elif", "elif").replace("return ", "")
    [grade] = check_json(write_files(tmp_path, {"game.py": source + top_level}))
    assert grade["first_error"].startswith("it has minimax(board, depth)")
