"""`check --class`, from a download to the marks."""

import csv
import io
import json

import pytest

from tests.checker.checking import ASSIGNMENT, ENGINES, changed, check, write_files, zipped

FIRST_COLUMNS = "engine,passed,verdict,positions,wrong,errors,shortest_loss,first_error"
GRADEBOOK = """\
Student,ID,SIS Login ID,Section,Nim (70),Tic-Tac-Toe (71)
    Points Possible,,,,10.00,25.00
"Lee, Zoë",101,zlee,A,9.50,{}
"Ng, Bo",102,bng,A,,{}
"Ode, Cy",103,code,A,,{}
"""


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_csv_has_marks_ids_and_the_reason_why_perfect_moves_do_not_pass(tmp_path):
    files = {
        "leezoë_101_71_tictactoe.py": "(",
        "ngbo_LATE_102_72_tictactoe-1.py": changed("def initial_state", "def start"),
        "odecy_103_73_Main.java": "",
    }
    write_files(tmp_path, {"class.zip": zipped(files)})
    weights = "minimax=20, initial_state=2.5"
    done = check("--class", "class.zip", "--cs50", "--weights", weights, "--output", "marks.csv")
    assert (done.returncode, done.stdout) == (1, "")
    assert "holds 3 students, in the layout of Canvas" in done.stderr
    assert "The commonest faults\n    1  does not run\n    1  initial_state()" in done.stderr
    text = (tmp_path / "marks.csv").read_text("utf-8")
    assert text.startswith(f"\ufeffstudent,{FIRST_COLUMNS},suspect,diagnosis,")
    rows = rows_of(text)
    columns = ("id", "late", "mark", "minimax", "initial_state")
    assert [[row[name] for name in columns] for row in rows] == [
        ["101", "false", "0", "0", "0"],
        ["102", "true", "80", "20", "0"],
        ["103", "false", "", "", ""],
    ]
    assert (rows[1]["verdict"], rows[1]["passed"]) == ("perfect", "false")
    assert "initial_state() is missing" in rows[1]["faults"]


def test_a_gradebook_among_the_students_is_filled_in(tmp_path):
    files = {
        "leezoe_101_71_game.py": ASSIGNMENT,
        "ngbo_102_72_game.py": "(",
        "odecy_103_text.html": "",
        "gone_104_73_game.py": "(",
        "book.csv": GRADEBOOK.format("", "", ""),
    }
    write_files(tmp_path / "class", files)
    options = ["--gradebook", "class/book.csv", "--column", "tic", "--output", "marks.csv"]
    done = check("--class", "class", "--side", "o", *options)
    assert (tmp_path / "marks.csv").read_text("utf-8") == GRADEBOOK.format("25.00", "0.00", "")
    assert "holds 4 students" in done.stderr
    assert "could not match gone" in done.stderr
    assert "no mark for odecy" in done.stderr


def test_a_script_for_the_first_release_gets_its_columns_and_no_byte_order_mark(tmp_path):
    write_files(tmp_path, {"zoë.py": "("})
    assert check("zoë.py", "--csv").stdout.startswith(f"{FIRST_COLUMNS}\nzoë.py,")
    check("zoë.py", "--csv", "--output", "marks.txt")
    assert (tmp_path / "marks.txt").read_text("utf-8").startswith(f"\ufeff{FIRST_COLUMNS}\n")


def test_the_ending_of_the_output_file_gives_its_form(tmp_path):
    write_files(tmp_path, {"class/zoë.py": "(", "class/bo.py": "("})
    check("--class", "class", "--output", "marks.json")
    lines = (tmp_path / "marks.json").read_text().splitlines()
    assert [json.loads(line)["student"] for line in lines] == ["bo", "zoë"]
    check("--class", "class", "--output", "marks.txt")
    table = (tmp_path / "marks.txt").read_text("utf-8")
    assert table == check("--class", "class").stdout
    assert table.endswith("The commonest faults\n    2  does not run\n")


def test_wide_letters_keep_the_columns_in_line(tmp_path):
    write_files(tmp_path, {"bo.py": "", "张伟.py": ""})
    table = check("--class", ".").stdout
    assert "\nbo       not checked" in table
    assert "\n张伟     not checked" in table


def test_two_named_files_get_a_table(tmp_path):
    write_files(tmp_path, {"a.py": "(", "b.py": "("})
    assert "0 of 2 passed" in check("a.py", "b.py").stdout


def test_a_run_that_finds_nobody_leaves_earlier_results_alone(tmp_path):
    write_files(tmp_path, {"marks.csv": "earlier"})
    for name in ("marks.csv", "new.csv"):
        assert check("--class", "nowhere.zip", "--output", name).returncode == 2
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"marks.csv": "earlier"}


def test_each_student_gets_the_first_adapter_that_fits(tmp_path):
    shapes = ["find_best_move", "flat"]
    files = {f"{shape}.py": (ENGINES / "shapes" / f"{shape}.py").read_text() for shape in shapes}
    write_files(tmp_path, files | {"unknown.py": "def move(): ..."})
    adapters = [word for s in shapes for word in ("--adapter", ENGINES / "adapters" / f"{s}.py")]
    rows = rows_of(check("--class", ".", "--side", "x", "--csv", *adapters).stdout)
    assert [row["verdict"] for row in rows] == ["perfect", "perfect", "not checked"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--weights minimax=5", "goes with --cs50"),
        ("--cs50 --weights minimax", "is no function with points"),
        ("--cs50 --weights minimax=-1", "is no function with points"),
        ("--cs50 --weights minmax=1", "is none of initial_state, player"),
        ("--cs50 --weights winner=1,winner=2", "given twice"),
        ("--column tic", "goes with --gradebook"),
        ("--gradebook book.csv --json", "not with --json"),
        ("--gradebook nowhere.csv", "the gradebook 'nowhere.csv': it can't be read"),
        ("--gradebook book.csv", "give --column one of 'Nim (70)', 'Tic-Tac-Toe (71)'"),
        ("--output nowhere/marks.csv", "give --output another file"),
        ("--output other.zip", "give --output a file such as marks.csv"),
    ],
)
def test_wrong_usage_is_refused_before_any_engine_runs(tmp_path, options, message):
    write_files(tmp_path, {"book.csv": GRADEBOOK, "class.zip": zipped({"a.py": ASSIGNMENT})})
    done = check("--class", "class.zip", *options.split())
    assert done.returncode == 2
    assert message in done.stderr
    assert "holds" not in done.stderr
