"""From a download to one row for each student."""

import csv
import io
import re
import zipfile
from pathlib import Path

import pytest

from tests.checker.checking import check, check_json, notebook, write_files, zipped
from ttt_tui.checker.sources import PYTHON
from ttt_tui.classroom.archives import Scratch
from ttt_tui.classroom.classes import read_download
from ttt_tui.classroom.finder import Finder
from ttt_tui.classroom.layouts import LAYOUTS, gather
from ttt_tui.game.errors import UnreadableError

ENGINE = "def minimax(board): ..."
OTHER_SHAPE = "def minimax(board, depth, is_max): ..."
RUNNER = "import tictactoe as ttt"


@pytest.fixture
def download(tmp_path):
    """Reads a download, without running any of it."""

    def download(files, path="class"):
        write_files(tmp_path, files)
        (tmp_path / "scratch").mkdir()
        return read_download(str(tmp_path / path), Finder(Scratch(tmp_path / "scratch")))

    return download


@pytest.fixture
def students(download):
    """Each student's engine, or why there is none."""

    def students(files, path="class"):
        found = download(files, path).submissions
        assert len({each.student for each in found}) == len(found)
        return {each.student: each.missing or each.unreadable or each.file.name for each in found}

    return students


def test_a_flat_folder_of_five(tmp_path):
    # An engine's shape is known only once it has been loaded, which is quicker than a whole check.
    helped = f"import helper\n{OTHER_SHAPE}"
    files = {
        "a.py": OTHER_SHAPE,
        "b.py": "def miniMax(board): ...",
        "c.ipynb": notebook("!pip install x\n%time 1", "%%bash\nls -l /", OTHER_SHAPE),
        "d.zip": zipped({"game/tictactoe.py": helped, "game/helper.py": ""}),
        "e.py.txt": OTHER_SHAPE,
    }
    grades = check_json("--class", write_files(tmp_path, files))
    reasons = {grade["student"]: grade["first_error"] for grade in grades}
    assert [*reasons] == [*"abcde"]
    assert "it defines no minimax(board)" in reasons.pop("b")
    for reason in reasons.values():
        assert "minimax(board, depth, is_max), not minimax(board)" in reason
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
        "c": f"SyntaxError: '(' was never closed (line 1, in {PYTHON})",
        "d": "it is no Python file, notebook or zip: 'd.docx'",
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
        "a": "tictactoe.py",
        "b": "my_game.ipynb",
        "c": "tictactoe.py",
        "d": "it is no notebook that can be read; save it again from Jupyter",
    }


def test_canvas_gives_ids_and_lateness_and_the_latest_file_counts(download):
    files = {
        "leeann_101_999_tictactoe.py": "old = (",
        "leeann_101_1002_tictactoe-1.py": f"import util\n{ENGINE}",
        "leeann_101_1003_util-1.py": "LINES = 8",
        "de_la_cruz_LATE_102_1004_hw_1_2_game.py": ENGINE,
        "ngbo_103_text.html": "",
        "ngbo_LATE_104_link.html": "",
    }
    system, found = download({"class.zip": zipped(files)}, "class.zip")
    assert system == "Canvas"
    assert [(each.student, each.author.id, each.author.late) for each in found] == [
        ("de_la_cruz", "102", True),
        ("leeann", "101", False),
        ("ngbo (103)", "103", False),
        ("ngbo (104)", "104", True),
    ]
    ann = found[1]
    assert ann.name.endswith("leeann_101_1002_tictactoe-1.py")
    assert (ann.file.parent / "util.py").read_text() == "LINES = 8"
    assert ann.remarks == ("handed in earlier, and not checked: leeann_101_999_tictactoe.py",)


def test_an_anonymous_download_from_canvas(download):
    files = ["anon_a1B2c_71_game.py", "anon_a1B2c_72_util.py", "LATE_anon_12345_73_game.py"]
    system, found = download({f"class/{name}": ENGINE for name in files})
    assert system == "anonymous Canvas"
    assert [(each.student, each.author.late) for each in found] == [
        ("anon_12345", True),
        ("anon_a1B2c", False),
    ]


def test_a_download_from_blackboard(download):
    first, second = "attempt_2026-03-01-09-00-00", "attempt_2026-03-02-08-00-00"
    files = {
        f"HW_1_ann_lee_{first}.txt": "Name: Ann Lee (ann_lee)\r\nAssignment: HW_1",
        f"HW_1_ann_lee_{first}_tictactoe.py": ENGINE,
        f"HW_1_ann_lee_{second}.txt": "Name: Ann Lee (ann_lee)\nAssignment: HW_1",
        f"HW_1_ann_lee_{second}_final.py": ENGINE,
        f"HW_1_bo_lee_{first}.txt": "Name: Bo Lee (bo_lee)",
        f"HW_1_cy7_{first}_game.py": ENGINE,
    }
    system, found = download({"class.zip": zipped(files)}, "class.zip")
    assert system == "Blackboard"
    assert [(each.student, each.author.id, each.file and each.file.name) for each in found] == [
        ("Ann Lee", "ann_lee", "final.py"),
        ("Bo Lee", "bo_lee", None),
        ("cy7", "cy7", "game.py"),
    ]


@pytest.mark.parametrize("receipt", [None, ""], ids=["missing", "empty"])
@pytest.mark.parametrize(
    ("title", "username", "classmate", "id"),
    [
        ("HW", "zoe_lee", "lee", "zoe_lee"),
        ("HW_1", "zoe_lee", "zoe_kim", "zoe_lee"),
        ("HW 1", "zlee", None, "zlee"),
        ("HW", "zoe_lee", None, None),
    ],
)
def test_a_username_from_blackboard_is_whole_or_unknown(
    download, receipt, title, username, classmate, id
):
    attempt = "attempt_2026-03-01-09-00-00"
    files = {f"class/{title}_{username}_{attempt}_game.py": ENGINE}
    if receipt is not None:
        files[f"class/{title}_{username}_{attempt}.txt"] = receipt
    if classmate:
        files[f"class/{title}_{classmate}_{attempt}.txt"] = f"Name: Bo Ng ({classmate})"
    [author] = [each.author for each in download(files).submissions if each.file]
    assert (author.name, author.id) == (id or f"{title}_{username}", id)


GRADESCOPE = """\
---
submission_11:
  :submitters:
  - :name: Zoë Lee
    :sid: 007
    :email: zoe@example.edu
  - :name: 'No'
    :sid:
  - :sid: 8
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-03-01 09:00:00.000000000 Z
    time: *1
"""


def test_a_download_from_gradescope_has_a_row_for_each_of_a_team(download):
    files = {
        "assignment_5_export/submission_metadata.yml": GRADESCOPE,
        "assignment_5_export/submission_11/game.py": ENGINE,
        "assignment_5_export/submission_12/game.py": ENGINE,
    }
    system, found = download({"class.zip": zipped(files)}, "class.zip")
    assert system == "Gradescope"
    assert [(each.student, each.author.id) for each in found] == [
        ("Zoë Lee", "007"),
        ("No", None),
        ("8", "8"),
        ("submission_12", None),
    ]


@pytest.mark.parametrize("text", ["", "[", "- a", "submission_1: 3", "a:\n  :submitters: [b]"])
def test_damaged_names_from_gradescope_are_refused(download, text):
    with pytest.raises(UnreadableError, match="remove it to mark without names"):
        download({"class/submission_metadata.yml": text, "class/submission_1/game.py": ENGINE})


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_2026_a", "hw_1_2026_b", "hw_1_2026_c"],
        ["hw_1_2026_a", "hw_1_2026_b", "hw_2_2026_c"],
        ["hw_1_101_a", "hw_1_102_b", "hw_1_103_c"],
        ["hw_1_101_a", "hw_1_102_b", "hw_2_103_c"],
        ["a_1_101_hw", "b_1_102_hw", "c_2_103_hw"],
        ["a", "b", "hw_1_101_c", "hw_2_102_d"],
    ],
)
def test_names_that_look_like_canvas_by_chance_are_not_grouped(download, names):
    system, found = download({"c.zip": zipped({f"{name}.py": ENGINE for name in names})}, "c.zip")
    assert (system, [each.student for each in found]) == (None, names)


def test_two_namesakes_alone_are_still_a_download_from_canvas(students):
    files = {f"class/{name}_game.py": ENGINE for name in ("ngbo_1_11", "ngbo_2_12")}
    assert [*students(files)] == ["ngbo (1)", "ngbo (2)"]


def test_a_stray_file_has_a_row_and_leaves_the_layout_alone(students):
    names = ["a_1_11_game.py", "a_1_12_runner.py", "b_2_13_game.py", "model.py", "rubric.pdf"]
    assert [*students({f"class/{name}": ENGINE for name in names})] == ["a", "b", "model", "rubric"]


def test_other_languages_and_empty_files_get_their_own_advice(tmp_path):
    files = {"a/Main.java": "", "b.js": "", "c.zip": zipped({"t.cpp": ""}), "d.py": "# To do\n"}
    write_files(tmp_path, files)
    assert [grade["first_error"] for grade in check_json("--class", tmp_path)] == [
        "it is Java, which --command CMD can check",
        "it is JavaScript, which --command CMD can check",
        "it is C++, which --command CMD can check",
        "it holds no code",
    ]
    assert "--adapter" not in check(tmp_path / "d.py").stdout
    assert "it is Java, which --command" in check(tmp_path / "a").stderr


def test_what_an_engine_writes_is_no_student_next_time(tmp_path):
    write_files(tmp_path, {"a.py": f"open('log.txt', 'w')\n{OTHER_SHAPE}", "b.py": ""})
    a, _ = check_json("--class", tmp_path)
    assert "minimax(board, depth, is_max)" in a["first_error"]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.py", "b.py"]


def test_an_engine_in_a_writefile_cell_is_found_beside_the_files_that_it_needs(download):
    cells = [
        "%%writefile requirements.txt\npygame >= 2 !",
        "%%writefile game/rules.py\nLINES = 8",
        "%%writefile ../../up.py\n",
        "%%writefile /content/tictactoe.py\nfrom game import rules",
        f"%%writefile -a /content/tictactoe.py\n{ENGINE}",
        "import tictactoe as ttt\n!python runner.py",
    ]
    [found] = download({"class/a.ipynb": notebook(*cells)}).submissions
    assert found.file.read_text() == f"from game import rules\n{ENGINE}\n"
    beside = found.file.parent
    assert (beside / "game" / "rules.py").read_text() == "LINES = 8\n"
    assert (beside / "up.py").exists()


def test_a_file_that_would_take_gigabytes_is_not_parsed(students):
    source = f"x = [{'0,' * 300_000}]"
    assert students({"class/a.py": source, "class/b.ipynb": notebook(source)}) == {
        "a": "it is larger than the limit of 500 kB",
        "b": "its code is longer than the limit of 500 kB",
    }


def test_nothing_is_unpacked_outside_the_scratch_folder(tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    files = {"../../up.py": "", "..\\..\\back.py": "", f"{tmp_path}/root.py": "", link: ".."}
    refused = {f"{tmp_path}/{'x' * 300}.py": "", f"../../{'y' * 300}.py": ""}
    write_files(tmp_path, {"work.zip": zipped(files | refused)})
    (tmp_path / "scratch").mkdir()
    folder = Scratch(tmp_path / "scratch").unpack(tmp_path / "work.zip")
    assert [file.is_relative_to(folder) for file in tmp_path.rglob("*.py")] == [True] * 5
    assert not (folder / "link").is_symlink()


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr("ttt_tui.classroom.archives.MOST_MEGABYTES", 1)
    monkeypatch.setattr("ttt_tui.classroom.archives.MOST_FILES", 10)


@pytest.mark.parametrize("wrapper", ["", "week0/"])
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"b/big.py": bytes(2 << 20)}, "big.py' was not unpacked: a zip may hold only 1 MB"),
        ({f"b/{number}.py": "" for number in range(11)}, "a zip may hold only 10 files"),
        ({"b/" * 50 + "t.py": ""}, "folders may lie only 40 deep"),
        ({f"b/{'é' * 128}.py": "", "b/old.py": ENGINE}, "File name too long"),
        ({f"b{'x' * 255}.py": ENGINE}, "File name too long"),
        ({"b": "", "b/t.py": ENGINE}, "a file and a folder have the same name"),
        ({"b/t.py": ENGINE, "b": bytes(9999)}, "a file and a folder have the same name"),
        ({"b.zip": zipped({"big.py": bytes(2 << 20)})}, "a zip may hold only 1 MB"),
        ({"b.zip": zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": ""})})})}, "only 3 deep"),
    ],
)
def test_a_bad_member_costs_only_its_own_row(students, small_limits, wrapper, files, cause):
    files = {"a/a.py": ENGINE, **files, "c/c.py": ENGINE}
    data = zipped({wrapper + name: content for name, content in files.items()})
    a, b, c = students({"class.zip": data}, "class.zip").values()
    assert (a, c) == ("a.py", "c.py")
    assert cause in b


def test_a_damaged_member_costs_only_its_own_row(students):
    data = bytearray(zipped({"a.py": ENGINE, "b.py": ENGINE}))
    data[40] ^= 0xFF
    assert students({"class.zip": data}, "class.zip") == {
        "a": "'a.py' was not unpacked: it is damaged, or of a kind that can't be read",
        "b": "b.py",
    }


def test_a_zip_with_a_password_says_so_in_every_row(students):
    data = bytearray(zipped({"a.py": ENGINE, "B.PY": ENGINE}))
    for header in re.finditer(b"PK\1\2", bytes(data)):
        data[header.start() + 8] |= 1  # This flag says that the member is encrypted.
    assert students({"CLASS.ZIP": data}, "CLASS.ZIP") == {
        "a": "'a.py' was not unpacked: it needs a password",
        "B": "'B.PY' was not unpacked: it needs a password",
    }


def test_a_link_to_a_folder_is_named_and_not_followed(tmp_path):
    write_files(tmp_path, {"class/a.py": "(", "other/b.py": "("})
    (tmp_path / "class/b").symlink_to(tmp_path / "other")
    done = check(tmp_path / "class", "--json")
    assert len(done.stdout.splitlines()) == 1
    assert "it is a link to a folder" in done.stderr


def test_a_film_that_is_too_large_costs_no_mark(download, small_limits):
    files = {"a/film.mp4": bytes(2 << 20), "a/game.py": ENGINE, "b/game.py": ENGINE}
    a, _ = download({"class.zip": zipped(files)}, "class.zip").submissions
    assert a.file.name == "game.py"
    assert a.remarks == ("'a/film.mp4' was not unpacked: a zip may hold only 1 MB",)


def test_the_limit_of_a_whole_run_is_named_as_such(students, small_limits):
    work = zipped({"game.py": ENGINE, "data": bytes(1_000_000)})
    found = students(
        {f"class/{name}.zip": work for name in "abcde"}
        | {"class/f.zip": zipped({"game.py": bytes(400_000)})}
    )
    assert found["e"] == "game.py"
    assert "the zips of one run may hold only 5 MB" in found["f"]


def test_an_empty_class_is_refused(students):
    with pytest.raises(UnreadableError, match="holds nobody's work"):
        students({"class/.keep": ""})


def test_the_gradebook_and_the_reports(tmp_path):
    write_files(tmp_path / "class", {"=1+1.py": "", "Élève.py": "(", "张伟/notes.txt": ""})
    done = check("--class", tmp_path / "class", "--csv", "--reports", tmp_path / "reports")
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
    assert "a: also found, and not checked: " in done.stderr


@pytest.mark.parametrize(
    ("names", "ids", "expected"),
    [
        (["team_1_4711_9001_game.py", "team_1_4711_9002_b.py"], {"1", "4711"}, ("team_1", "4711")),
        (["ada_4711_9001_2024_game.py"], {"4711"}, ("ada", "4711")),
        (["ada_4711_9001_2024_game.py", "ada_4711_9002_b.py"], (), ("ada", "4711")),
        (["team_1_4711_text.html"], (), ("team_1", "4711")),
        (["Default group_assignsubmission_file"], (), ("Default group", None)),
    ],
)
def test_a_group_s_name_may_end_in_a_number_or_have_no_id(names, ids, expected):
    [layout, *_] = (each for each in LAYOUTS if each.fits(Path(names[0])))
    [work] = gather(list(map(Path, names)), layout, ids)
    assert (work.student[:2], len(work.entries)) == (expected, len(names))
