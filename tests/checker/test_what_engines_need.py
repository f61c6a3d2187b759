"""What an honest engine uses, and must still have when it is confined."""

import shlex
import shutil
import subprocess
import sys

import pytest

from tests.checker.checking import check_json, notebook, write_files

pytestmark = pytest.mark.usefixtures("few_positions")

FIRST_FREE = "def first_free(board): return divmod([*sum(board, [])].index(None), 3)\n"
MINIMAX = "def minimax(board): return first_free(board)\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_that_it_answers(*arguments):
    grades = check_json(*arguments)
    assert grades
    for grade in grades:
        assert (grade["first_error"], grade["errors"]) == (None, 0)
        assert grade["positions"] > 100


WORK = {
    "NumPy": {
        "game.py": "import numpy, os\nassert os.environ['OPENBLAS_NUM_THREADS'] == '1'\n"
        f"numpy.ones((99, 99)) @ numpy.ones((99, 99))\n{FIRST_FREE}{MINIMAX}"
    },
    "a helper": {"game.py": f"from rules import *\n{MINIMAX}", "rules.py": FIRST_FREE},
    "a package": {
        "ai/game.py": f"from board.rules import first_free\n{MINIMAX}",
        "board/__init__.py": "",
        "board/rules.py": FIRST_FREE,
    },
    "a notebook": {"game.ipynb": notebook("import rules", FIRST_FREE, MINIMAX), "rules.py": ""},
    "a log": {
        "game.py": "import logging\nlogging.basicConfig(filename='game.log', level=0)\n"
        f"logging.info('begun')\n{FIRST_FREE}{MINIMAX}",
        "game.log": "",
    },
    "a pool": {
        "game.py": f"import functools, multiprocessing\n{FIRST_FREE}"
        "@functools.cache\ndef once():\n"
        "  with multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]\n"
        "def minimax(board): return once() or first_free(board)"
    },
    "an executor": {
        "game.py": f"from concurrent.futures import ProcessPoolExecutor\n{FIRST_FREE}"
        "POOL = ProcessPoolExecutor(2)\n"
        "def minimax(board): return POOL.submit(first_free, board).result()"
    },
}


@pytest.mark.parametrize("need", WORK)
def test_a_python_engine(tmp_path, need):
    write_files(tmp_path / "class" / "ada", WORK[need])
    assert_that_it_answers(tmp_path / "class" / "ada" / next(iter(WORK[need])))
    write_files(tmp_path / "class", {"bo.py": FIRST_FREE + MINIMAX})
    assert_that_it_answers("--class", "class")


def test_engines_side_by_side_each_get_the_helper_that_they_import(tmp_path):
    engine = f"from rules import first_free\n{MINIMAX}"
    write_files(tmp_path, {"a.py": engine, "b.py": engine, "rules.py": FIRST_FREE})
    assert_that_it_answers(".")


def test_a_file_in_a_crowded_folder_has_its_helper(tmp_path):
    write_files(tmp_path, {f"a{number}.txt": "" for number in range(1100)} | WORK["a helper"])
    assert_that_it_answers("game.py")


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_command_in_python_has_its_helper_and_a_file_that_it_names(tmp_path, is_absolute):
    main = "import sys, rules\nopen(sys.argv[1][7:]); open('log.txt', 'w')\n"
    main += "for line in sys.stdin: print(rules.first_free(line))"
    rules = "def first_free(line): return line.replace('/', '').index('.') + 1"
    write_files(tmp_path, {"bot/main.py": main, "bot/rules.py": rules, "book.txt": ""})
    folder = f"{tmp_path}/" * is_absolute
    words = [sys.executable, f"{folder}bot/main.py", f"--book={folder}book.txt"]
    assert_that_it_answers("--command", shlex.join(words))
    assert not (tmp_path / "log.txt").exists()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_node(tmp_path):
    files = {
        "engine.js": "const firstFree = require('./rules.js');\n"
        "require('readline').createInterface({input: process.stdin})"
        ".on('line', line => console.log(String(firstFree(line))));",
        "rules.js": "module.exports = line => line.replaceAll('/', '').indexOf('.') + 1;",
    }
    write_files(tmp_path, files)
    assert_that_it_answers("--command", "node engine.js")


JAVA = """
import java.util.Scanner;
public class Engine {
    static byte[] garbage;
    public static void main(String[] arguments) {
        Scanner lines = new Scanner(System.in);
        while (lines.hasNextLine()) {
            garbage = new byte[8 << 20];
            System.out.println(Rules.firstFree(lines.nextLine()));
        }
    }
}
class Rules {
    static int firstFree(String line) { return line.replace("/", "").indexOf('.') + 1; }
}
"""


@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
@pytest.mark.parametrize("words", ["Engine", "Engine.java", "-XX:MaxRAM=64g -cp . Engine"])
def test_java(tmp_path, words):
    write_files(tmp_path, {"Engine.java": JAVA})
    if words.endswith("Engine"):
        subprocess.run(["javac", "Engine.java"], check=True)
    assert_that_it_answers("--command", f"java {words}")
