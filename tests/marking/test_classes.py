"""From a download to one row for each student."""

import csv
import io
import zipfile

import pytest

from tests.marking.checking import ASSIGNMENT, check, check_json, notebook, write_files, zipped
from ttt_tui.game.errors import UnreadableError
from ttt_tui.marking.archives import Scratch
from ttt_tui.marking.classes import from_class
from ttt_tui.marking.submissions import Finder

ENGINE = "def minimax(board): ..."
OTHER_SHAPE = "def minimax(board, depth, is_max): ..."
RUNNER = "import tictactoe as ttt"


@pytest.fixture
def students(tmp_path):
    """What is found in a download, without running any of it."""

    def students(files, path="class"):
        write_files(tmp_path, files)
        (tmp_path / "scratch").mkdir()
        found = from_class(str(tmp_path / path), Finder(Scratch(tmp_path / "scratch")))
        assert len({each.student for each in found}) == len(found)
        return {each.student: each.missing or each.unreadable or each.file.name for each in found}

    return students


def test_a_flat_folder_of_five(tmp_path):
    helped = "from helper import minimax as best\ndef minimax(board): return best(board)"
    files = {
        "a.py": OTHER_SHAPE,
        "b.py": "def miniMax(board): ...",
        "c.ipynb": notebook("!pip install x\n%time 1", "%%bash\nls -l /", ASSIGNMENT, "input()"),
        "d.zip": zipped({"game/tictactoe.py": helped, "game/helper.py": ASSIGNMENT}),
        "e.py.txt": OTHER_SHAPE,
    }
    grades = check_json("--class", write_files(tmp_path, files), "--side", "o")
    assert {grade["student"]: grade["verdict"] for grade in grades} == {
        "a": "not checked",
        "b": "not checked",
        "c": "perfect",
        "d": "perfect",
        "e": "not checked",
    }
    assert "only miniMax(board); --adapter" in grades[1]["first_error"]
    assert "minimax(board, depth, is_max), not minimax(board)" in grades[4]["first_error"]
    passed_over = check(tmp_path).stderr.splitlines()
    assert all(name in line for name, line in zip([*files][1:], passed_over, strict=True))


def test_wrappers_are_looked_through(students):
    files = {
        "class/week0/all/a/tictactoe.py": ENGINE,
        "class/week0/all/a/runner.py": RUNNER,
        "class/week0/all/b/essay.pdf": "",
        "class/week0/all/c/tictactoe.py": "def minimax(",
        "class/week0/all/c/old.py": ENGINE,
        "class/week0/all/d.docx": "",
        "class/week0/all/tictactoe.py": ENGINE,
        "class/.DS_Store": "",
        "class/__MACOSX/week0": "",
    }
    assert students(files) == {
        "a": "tictactoe.py",
        "b": "it holds no Python file or notebook",
        "c": "SyntaxError: '(' was never closed (line 1)",
        "d": "it is no Python file, notebook or zip",
        "tictactoe": "tictactoe.py",
    }


def test_a_file_beside_the_wrapper_hides_no_student(students):
    files = {"class/notes.txt": "", "class/week0/a.py": ENGINE, "class/week0/b/b.py": ENGINE}
    assert [*students(files)] == ["a", "b", "notes"]


def test_the_only_student_with_code_is_no_wrapper(students):
    files = {"class/a/engine.py": ENGINE, "class/a/runner.py": RUNNER, "class/b.pdf": ""}
    assert [*students(files)] == ["a", "b"]


def test_a_class_of_one_is_no_wrapper(students):
    files = {"class/a/tictactoe.py": ENGINE, "class/a/runner.py": RUNNER}
    assert students(files) == {"a": "tictactoe.py"}


@pytest.mark.parametrize("path", ["class", "class/download.zip"])
def test_a_download_from_moodle(students, path):
    files = {
        "E\u0301le\u0300ve A_11_assignsubmission_file_/tictactoe.py": ENGINE,
        "B_12_assignsubmission_file/work.zip": zipped({"inner.zip": zipped({"t.py": ENGINE})}),
        "B_13_assignsubmission_file_tictactoe.py": ENGINE,
        "B_13_assignsubmission_file_runner.py": RUNNER,
        "C_14_assignsubmission_file_/work.zip": "no zip",
        "D_15_assignsubmission_onlinetext_/onlinetext.html": "",
    }
    assert students({"class/download.zip": zipped(files)}, path) == {
        "Élève A": "tictactoe.py",
        "B (12)": "t.py",
        "B (13)": "tictactoe.py",
        "C": "the zip is damaged, or of a kind that can't be read",
        "D": "it holds no Python file or notebook",
    }


def test_a_download_from_canvas(students):
    files = {
        "a_101_9001_tictactoe-1.py": ENGINE,
        "a_101_9002_runner.py": RUNNER,
        "b_LATE_102_9003_my_game.ipynb": notebook(ENGINE),
        "c_103_9004_work.zip": zipped({"work\\tictactoe.py": ENGINE}),
        "d_104_9005_work.ipynb": "{",
    }
    assert students({"class.zip": zipped(files)}, "class.zip") == {
        "a": "tictactoe-1.py",
        "b": "my_game.ipynb",
        "c": "tictactoe.py",
        "d": "it is no notebook that can be read; save it again from Jupyter",
    }


def test_nothing_is_unpacked_outside_the_scratch_folder(tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    files = {"../../up.py": "", "..\\..\\back.py": "", f"{tmp_path}/root.py": "", link: ".."}
    write_files(tmp_path, {"work.zip": zipped(files)})
    (tmp_path / "scratch").mkdir()
    folder = Scratch(tmp_path / "scratch").unpack(tmp_path / "work.zip")
    assert [file.is_relative_to(folder) for file in tmp_path.rglob("*.py")] == [True] * 3
    assert not (folder / "link").is_symlink()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"big.py": bytes(2 << 20)}, "too large"),
        ({f"{number}.py": "" for number in range(11)}, "too many files"),
        ({"a/" * 50 + "t.py": ""}, "folders over 40 deep"),
        ({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({"t.py": ENGINE})})})}, "only 3 deep"),
    ],
)
def test_a_zip_beyond_the_limits_costs_only_its_own_row(students, monkeypatch, files, cause):
    monkeypatch.setattr("ttt_tui.marking.archives.MOST_MEGABYTES", 1)
    monkeypatch.setattr("ttt_tui.marking.archives.MOST_FILES", 10)
    found = students({"class/a.zip": zipped(files), "class/b.py": ENGINE})
    assert cause in found["a"]
    assert found["b"] == "b.py"


def test_an_empty_class_is_refused(students):
    with pytest.raises(UnreadableError, match="holds nobody's work"):
        students({"class/.keep": ""})


def test_the_gradebook_and_the_reports(tmp_path):
    write_files(tmp_path, {"=1+1.py": "", "Élève.py": "(", "张伟/notes.txt": ""})
    done = check("--class", tmp_path, "--csv", "--reports", tmp_path / "reports")
    assert done.returncode == 1
    assert done.stdout.startswith("\ufeffstudent,")
    rows = list(csv.DictReader(io.StringIO(done.stdout[1:])))
    assert [row["student"] for row in rows] == ["'=1+1", "Élève", "张伟"]
    assert all(row["passed"] == "false" and row["first_error"] for row in rows)
    reports = {file.name: file.read_text("utf-8") for file in (tmp_path / "reports").iterdir()}
    assert sorted(reports) == ["1_1.txt", "Élève.txt", "张伟.txt"]
    assert "SyntaxError" in reports["Élève.txt"]


def test_a_second_engine_is_never_dropped_in_silence(tmp_path):
    files = {"a/tictactoe.py": OTHER_SHAPE, "a/old.py": ENGINE, "b.py": ""}
    done = check("--class", write_files(tmp_path, files))
    assert "0 of 2 passed" in done.stdout
    assert "old.py': a has another engine" in done.stderr
