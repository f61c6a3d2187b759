"""No file of a teacher's or a student's is lost to what `check` writes."""

import os
import signal
import sys

import pytest

from tests.checker.checking import check, sleeper, sleepers, write_files
from tests.command import run
from tests.terminal import Terminal

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")
BOOK = "Student,ID,Section,Game (71)\n Points Possible,,,10\nAda,101,A,{}\nBo,102,A,{}\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(folder):
    return {file.name: file.read_text("utf-8") for file in folder.iterdir() if file.is_file()}


def test_an_earlier_file_is_kept_only_if_it_differs(tmp_path):
    write_files(tmp_path, {"class/ada.py": "(", "marks.csv": "first", "marks.1.csv": "older"})
    options = ["--class", "class", "--output", "marks.csv", "--reports", "reports"]
    assert "is kept as 'marks.2.csv'" in check(*options).stderr
    files = texts(tmp_path)
    assert (files["marks.1.csv"], files["marks.2.csv"]) == ("older", "first")
    assert "kept" not in check(*options).stderr
    assert texts(tmp_path) == files

    report = texts(tmp_path / "reports")["ada.txt"]
    write_files(tmp_path, {"reports/ada.txt": f"Well tried.\n{report}"})
    assert "kept 1 earlier report with another text, as in" in check(*options).stderr
    assert texts(tmp_path / "reports") == {"ada.txt": report, "ada.1.txt": f"Well tried.\n{report}"}


@pytest.mark.parametrize(
    "words",
    [
        "--class class --reports class",
        "--class class --reports class/new/reports",
        "--class class --output class/eve.java",
        "--class class --output other/../class/marks.csv",
        "class --output class/dana.txt",
        "--class . --output marks.csv",
    ],
)
def test_an_output_inside_the_work_is_refused(tmp_path, words):
    files = {"ada.py": "(", "dana.txt": "mine", "eve.java": "mine"}
    write_files(tmp_path / "class", files)
    done = check(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "a place outside it" in done.stderr
    assert texts(tmp_path / "class") == files
    assert sorted(os.listdir(tmp_path / "class")) == sorted(files)


@posix
def test_a_link_into_the_work_and_a_file_that_a_command_names_are_refused_too(tmp_path):
    write_files(tmp_path, {"class/eve.sh": "mine"})
    (tmp_path / "marks.csv").symlink_to("class/eve.sh")
    assert "outside it" in check("--class", "class", "--output", "marks.csv").stderr
    assert "outside it" in check("--command", "sh class/eve.sh", "--output", "marks.csv").stderr


def test_a_namesake_from_a_later_run_gets_a_report_of_their_own(tmp_path):
    write_files(tmp_path, {"first/ngbo_101_1_a.py": "(", "late/ngbo_LATE_102_2_a.py": "(("})
    for download in ("first", "late", "first", "late"):
        assert "kept" not in check("--class", download, "--reports", "reports").stderr
    assert {name: text.splitlines()[0] for name, text in texts(tmp_path / "reports").items()} == {
        "ngbo.txt": "Student: ngbo, id 101",
        "ngbo (102).txt": "Student: ngbo, id 102",
    }


def test_late_work_is_added_to_a_filled_gradebook(tmp_path):
    write_files(tmp_path, {"late/bo_LATE_102_2_a.py": "(", "marks.csv": BOOK.format("9", "4")})
    done = check("--class", "late", "--gradebook", "marks.csv", "--output", "marks.csv")
    assert "replaced 4 by 0.00 for Bo\n" in done.stderr
    assert texts(tmp_path) == {
        "marks.csv": BOOK.format("9", "0.00"),
        "marks.1.csv": BOOK.format("9", "4"),
    }


def with_a_disk_that_takes(size):
    import resource

    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # Python would cut its caches short.
    }


@posix
def test_a_full_disk_leaves_the_gradebook_whole(tmp_path):
    book = BOOK.format("", "") + "".join(f"S{n},{n},A,\n" for n in range(200, 600))
    write_files(tmp_path, {"class/ada_101_1_a.py": "(", "export.csv": book})
    options = ["--class", "class", "--gradebook", "export.csv", "--output", "export.csv"]
    done = run("check", *options, **with_a_disk_that_takes(2000))
    assert done.returncode == 2
    assert "can't write to 'export.csv'" in done.stderr
    assert texts(tmp_path) == {"export.csv": book}


@posix
def test_a_full_disk_leaves_no_part_of_a_starter(tmp_path):
    done = run("debug", "--starter", "mine.py", **with_a_disk_that_takes(100))
    assert (done.returncode, texts(tmp_path)) == (2, {})


@posix
def test_a_private_file_stays_private_and_a_device_is_written_to(tmp_path):
    write_files(tmp_path, {"ada.py": "(", "marks.csv": "earlier"})
    (tmp_path / "marks.csv").chmod(0o600)
    check("ada.py", "--output", "marks.csv")
    assert (tmp_path / "marks.csv").stat().st_mode & 0o777 == 0o600
    assert "does not run" in run("check", "ada.py", "--output", "/dev/stdout").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("earlier", [{}, {"marks.csv": "whole"}])
def test_ctrl_c_keeps_the_finished_students_and_never_replaces_a_whole_file(tmp_path, earlier):
    endless = f"def minimax(board):\n  {sleeper(tmp_path)}\n  while True: pass"
    write_files(tmp_path, {"class/a.py": "(", "class/b.py": endless} | earlier)
    options = ["--output", "marks.csv", "--reports", "reports"]
    with Terminal("check", "--class", "class", *options) as terminal:
        terminal.wait_until(lambda: sleepers(tmp_path))
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_for_exit() == 130
        assert "1 engine not checked" in terminal.text
    files = texts(tmp_path)
    rows = files.pop("marks.partial.csv" if earlier else "marks.csv").splitlines()
    assert [row.split(",")[0] for row in rows] == ["student", "a"]
    assert files == earlier
    assert [*texts(tmp_path / "reports")] == ["a.txt"]
