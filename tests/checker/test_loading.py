"""Right engines that a plain import would not load."""

import subprocess
import sys

import pytest

from tests.checker.checking import ASSIGNMENT, check, check_json, notebook, write_files
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.solver import never

pytestmark = pytest.mark.usefixtures("few_positions")

FIRST_FREE = """\
def first_free(board):
    return divmod([*board[0], *board[1], *board[2]].index(None), 3)
"""
OTHER_SHAPE = "minimax = lambda: ...\n"
"""Only loading shows that this is no engine, and that is all that such a file costs."""


def is_loaded(path):
    [grade] = check_json(path)
    return grade["first_error"].startswith("it has minimax(), not")


@pytest.mark.parametrize(
    ("engine", "statement"),
    [
        ("game/engine.py", "from game import rules"),
        ("game/engine.py", "from . import rules"),
        ("game/ai/engine.py", "from ..rules import SIZE"),
        ("src/engine.py", "import game.rules"),
    ],
)
def test_a_package(tmp_path, engine, statement):
    write_files(tmp_path, {"game/rules.py": "SIZE = 3", engine: f"{statement}\n{OTHER_SHAPE}"})
    assert is_loaded(tmp_path / engine)


def test_a_bug_in_another_module_of_a_package_is_blamed_on_its_function(tmp_path):
    rules, start, search = ASSIGNMENT.replace("X: 1, O: -1", "X: 1, O: 1").partition("def choose")
    files = {
        "game/__init__.py": "",
        "game/rules.py": rules,
        "game/engine.py": f"from .rules import *\n{start}{search}",
    }
    [grade] = check_json(write_files(tmp_path, files) / "game" / "engine.py")
    assert [name for name, found in grade["functions"].items() if found["wrong"]] == ["utility"]
    assert grade["first_wrong_call"]["function"] == grade["suspect"] == "utility"


def test_a_notebook_may_go_on_to_show_things(tmp_path):
    cells = [
        "from IPython.display import HTML\n%matplotlib inline",
        f"{FIRST_FREE}def minimax(board): return first_free(board)",
        "display(minimax([[None] * 3] * 3))",
        "# A full board has no move.\nminimax([list('XOX'), list('XOO'), list('OXX')])",
    ]
    done = check(write_files(tmp_path, {"game.ipynb": notebook(*cells)}) / "game.ipynb")
    assert " and 0 errors in " in done.stdout
    assert "was left out, after ValueError" in done.stdout


def test_an_engine_in_a_writefile_cell(tmp_path):
    cells = [
        f"%%writefile engine.py\nimport rules\n{OTHER_SHAPE}",
        "%%writefile rules.py\nSIZE = 3",
    ]
    assert is_loaded(write_files(tmp_path, {"game.ipynb": notebook(*cells)}) / "game.ipynb")


def test_a_comment_in_another_encoding_is_allowed_if_an_import_allows_it(tmp_path):
    (tmp_path / "game.py").write_bytes(f"# José\r\n{OTHER_SHAPE}# Müller".encode("cp1252"))
    imported = subprocess.run([sys.executable, "-c", "import game"], cwd=tmp_path)
    assert is_loaded(tmp_path / "game.py") == (imported.returncode == 0)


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
    file = write_files(tmp_path, {"game.py": f"{game}\ndef minimax(board): ..."}) / "game.py"
    with open_engine(Submission(file.name, file), CheckOptions(), never) as runner:
        assert runner.loaded["skipped"]


def test_the_report_says_what_was_left_out_and_set_up_is_kept(tmp_path):
    top = "input()\ndef add(input): WAYS.append(input)\n"
    end = "WAYS = []\nadd(first_free)\ndef minimax(board): return WAYS[0](board)"
    done = check(write_files(tmp_path, {"game.py": top + FIRST_FREE + end}) / "game.py")
    assert " and 0 errors in " in done.stdout
    assert "so what begins at line 1 was left out. " in done.stdout


def test_a_failure_that_is_no_game_is_not_hidden(tmp_path):
    [grade] = check_json(write_files(tmp_path, {"game.py": f"{OTHER_SHAPE}1 / 0\ninput()"}))
    assert grade["verdict"] == "does not run"
    assert "ZeroDivisionError: division by zero (game.py, line 2)" in grade["first_error"]


def test_a_file_that_python_refuses_does_not_run_without_its_game_either(tmp_path):
    [grade] = check_json(write_files(tmp_path, {"game.py": f"{OTHER_SHAPE}input()\nbreak"}))
    assert (grade["verdict"], grade["look_at"]["line"]) == ("does not run", 3)


def test_a_long_chain_of_elif_is_python(tmp_path):
    chain = "".join(f"  elif board == {number}: return 0, 0\n" for number in range(600))
    source = f"def minimax():\n  if not board: pass\n{chain}board = 0\nif board: pass\n"
    top_level = chain.replace("  elif", "elif").replace("return ", "")
    assert is_loaded(write_files(tmp_path, {"game.py": source + top_level}))


def test_a_notebook_runs_as_it_does_in_jupyter(tmp_path):
    cells = [
        "pip list",
        "files = !ls\n!echo one \\\n two",
        "def build(): return 3\nt = %timeit -o build()\n%time SIZE = build()",
        "?build",
        "get_ipython()\nimport asyncio\nawait asyncio.sleep(0)",
        "import not_installed",
        "from __future__ import annotations\nassert SIZE == 3",
        f"{ASSIGNMENT}assert SIZE",
    ]
    [grade] = check_json(write_files(tmp_path, {"game.ipynb": notebook(*cells)}) / "game.ipynb")
    assert (grade["mark"], "not_installed" in grade["notes"][-1]) == (100, True)


def test_what_the_teacher_s_machine_lacks_gives_no_mark(tmp_path):
    files = {
        "ada.py": f"import pygame_x\n{ASSIGNMENT}",
        "bo.py": f"from itertools import batched\n{ASSIGNMENT}",
    }
    files["cy.py"] = ASSIGNMENT + 'row = f"{"|".join("XO")}"'
    grades = check_json("--class", write_files(tmp_path, files))
    newer = 100 if sys.version_info >= (3, 12) else None
    assert [grade["mark"] for grade in grades] == [None, newer, newer]
    assert "Neither installed nor handed in: pygame_x" in check("--class", tmp_path).stdout
