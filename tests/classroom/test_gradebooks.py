"""Marks go into an exported gradebook, and nothing else in it changes."""

import csv
import io
import random
from types import SimpleNamespace

import pytest

from ttt_tui.checker.submissions import Student, Submission
from ttt_tui.classroom.gradebooks import Gradebook
from ttt_tui.game.errors import UnreadableError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Nim (70),Tic-Tac-Toe (71),Current Score,Total (2026)
,,,,,,Manual Posting,,
    Points Possible,,,,,10.00,25.00,(read only),(read only)
"Lee, Zoë",101,007,zlee,A,9.50,{},95.00,
"Ng, Bo",102,101,bng,A,,{},,
"Ng, Bo",103,s3,bng2,"A, B",EX,{},,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade",Feedback\r
"Participant 11","Zoë Lee",zoe@example.edu,Submitted,Reds,{},20.00,"Said ""hi"",\r\nthen left"\r
"Participant 12","Bo Ng",bo@example.edu,"Submitted - 2 hours late",Blues,{},20.00,\r
"Participant 13","Cy Ode",cy@example.edu,"No submission",Blues,{},20.00,\r
"""
GERMAN_MOODLE = """\
ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Bewertung kann geändert werden"
Teilnehmer/in11,"Zoë Lee",Abgegeben,{},"20,00",Ja
"""
MOODLE_COURSE = """\
"First name","Last name","ID number","Assignment: Nim (Real)","Course total (Real)"
Zoë,Lee,007,{},-
"""
EMPTY = ("", "", "")


def grade(name, id=None, system=None, mark=80.0, email=None):
    submission = Submission(name, student=name, author=Student(name, id, system, email=email))
    reason = {None: "it is Java", 0: "SyntaxError"}.get(mark)
    return SimpleNamespace(submission=submission, mark=mark, out_of=100, reason=reason)


@pytest.fixture
def fill(tmp_path):
    def fill(text, *grades, column=None, encoding="utf-8"):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        messages = []
        data = Gradebook(tmp_path / "book.csv", column).filled(grades, messages.append)
        return data.decode(encoding), messages

    return fill


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("column", ["tic", "Tic-Tac-Toe", "Tic-Tac-Toe (71)", "71"])
def test_canvas_is_matched_by_id_and_scaled(fill, column, encoding):
    grades = [
        grade("leezoe", "101", "Canvas", 97.5),
        grade("ngbo", "102", "Canvas", None),
        grade("ngbo", "103", "Canvas", 0),
        grade("Bo Ng", "104", "Canvas"),
    ]
    text, messages = fill(CANVAS.format(*EMPTY), *grades, column=column, encoding=encoding)
    assert text == CANVAS.format("24.38", "", "0.00")
    assert messages == [
        "no mark for ngbo, who was not checked: it is Java",
        "0 for ngbo, whose engine does not run: SyntaxError",
        "could not match Bo Ng with a row of their own; their mark is 20.00",
        "filled in 2 of 3 rows of 'Tic-Tac-Toe (71)', out of 25.00",
    ]


def test_only_the_mark_of_a_student_who_was_checked_is_replaced(fill):
    marks = {"101": 100, "102": None, "103": 100}
    grades = [grade("x", id, "Canvas", mark) for id, mark in marks.items()]
    text, messages = fill(CANVAS.format("3", "17", "EX"), *grades, column="tic")
    assert text == CANVAS.format("25.00", "17", "EX")
    assert "replaced 3 by 25.00 for Lee, Zoë" in messages
    assert "left EX as it is for Ng, Bo" in messages
    assert sum(message.startswith("replaced") for message in messages) == 1


@pytest.mark.parametrize(
    ("student", "row"),
    [
        (grade("zoe_lee"), 0),
        (grade("BNG2"), 2),
        (grade("103"), 2),
        (grade("Bo Ng", "101", "Gradescope"), 1),
        (grade("Bo Ng", "bng2", "Blackboard"), 2),
        (grade("Bo Ng"), None),
        (grade("101"), None),
        (grade("Lee"), None),
        (grade("Cy Ode", "102", "Moodle"), None),
        (grade("anon_a1B2c", "a1B2c", "anonymous Canvas"), None),
    ],
)
def test_other_downloads_are_matched_only_beyond_doubt(fill, student, row):
    text, _ = fill(CANVAS.format(*EMPTY), student, column="tic")
    assert text == CANVAS.format(*("20.00" if index == row else "" for index in range(3)))


def test_ids_that_pandas_wrote_as_decimals_still_match(fill):
    book = CANVAS.replace('",101,', '",101.0,')
    text, _ = fill(book.format(*EMPTY), grade("leezoe", "101", "Canvas"), column="tic")
    assert text == book.format("20.00", "", "")


def test_two_claims_to_one_row_are_both_listed(fill):
    text, messages = fill(CANVAS.format(*EMPTY), grade("zlee"), grade("Zoe Lee"), column="tic")
    assert text == CANVAS.format(*EMPTY)
    assert sum(message.startswith("could not match") for message in messages) == 2


@pytest.mark.parametrize(
    ("student", "marks"),
    [
        (grade("Bo Ng", "12", "Moodle"), ("", "16.00", "")),
        (grade("Participant", "12", "Moodle"), ("", "16.00", "")),
        (grade("Blues", "11", "Moodle"), ("", "16.00", "16.00")),
        (grade("Blues-Bo Ng", "12", "Moodle"), ("", "16.00", "")),
        (grade("Greens", "11", "Moodle"), EMPTY),
        (grade("Z. Lee", "9", "Gradescope", email="Zoe@example.edu"), ("16.00", "", "")),
    ],
)
def test_a_grading_worksheet_from_moodle(fill, student, marks):
    assert fill(MOODLE.format(*EMPTY), student)[0] == MOODLE.format(*marks)


def test_a_worksheet_that_excel_has_saved_in_another_encoding_still_matches(fill):
    book = MOODLE.removeprefix("\ufeff")
    text, _ = fill(book.format(*EMPTY), grade("Zoë Lee", "11", "Moodle"), encoding="cp1252")
    assert text == book.format("16.00", "", "")


def test_a_login_that_spells_the_name_of_a_namesake_does_not_take_their_mark(fill):
    book = MOODLE.replace("Cy Ode", "Bo Ng").replace("bo@example.edu", "bo.ng")
    text, _ = fill(book.format(*EMPTY), grade("Bo Ng", "13", "Moodle"))
    assert text == book.format("", "", "16.00")


def test_a_locale_keeps_its_words_delimiter_and_decimal_comma(fill):
    text, _ = fill(GERMAN_MOODLE.format(""), grade("Zoë Lee", "11", "Moodle"))
    assert text == GERMAN_MOODLE.format('"16,00"')
    canvas = CANVAS.replace(",", ";").replace(".", ",")
    text, _ = fill(canvas.format(*EMPTY), grade("leezoe", "101", "Canvas"), column="tic")
    assert text == canvas.format("20,00", "", "")


def test_moodles_export_of_a_course_has_no_points_and_that_is_said(fill):
    text, messages = fill(MOODLE_COURSE.format("-"), grade("Zoë Lee", "11", "Moodle"))
    assert text == MOODLE_COURSE.format("80.00")
    assert "so the marks are out of 100" in messages[0]


@pytest.mark.parametrize("seed", range(20))
def test_any_text_in_the_other_cells_is_kept(fill, seed):
    chance = random.Random(seed)
    quoting = chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    delimiter = chance.choice(",;\t")
    notes = ["".join(chance.choices('a é",;\t\r\n', k=chance.randrange(6))) for _ in range(5)]

    def written(mark):
        file = io.StringIO()
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerow(["Student", "ID", "Notes", "Game (1)"])
        writer.writerows([["Points Possible", "", "", "10.0"], []])
        writer.writerows([note, id, note, mark] for id, note in enumerate(notes))
        return file.getvalue()

    text, _ = fill(written(""), *(grade("x", str(id), "Canvas") for id in range(5)))
    assert text == written("8.00")


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (CANVAS, None, r"several assignments; give --column one of 'Nim \(70\)', 'Tic[^,]*$"),
        (CANVAS.replace("read only", "nur lesen"), "total", "no assignment like 'total'"),
        (CANVAS, "chess", "no assignment like 'chess'; give --column one of"),
        (CANVAS.replace("25.00", "0.00"), "tic", "give the assignment a number of points"),
        (CANVAS.replace("bng2,", ""), "tic", "row 6 has 8 cells, but the header has 9"),
        (MOODLE.replace("20.00", '"Pass\nFail"'), None, "no export from Canvas or Moodle"),
        (CANVAS.replace(",ID,", ",Number,"), "tic", "column ID and row Points Possible"),
        ("name,mark\nBo,3\n", None, "no export from Canvas or Moodle"),
        ("", None, "no export from Canvas or Moodle"),
        ("PK\3\4\0", None, "save it as CSV"),
    ],
)
def test_what_is_in_doubt_is_refused(fill, text, column, message):
    with pytest.raises(UnreadableError, match=message):
        fill(text.format(*EMPTY), column=column)


def test_a_word_in_the_place_of_a_grade_is_replaced_and_listed(fill):
    text, messages = fill(MOODLE.format("#N/A", "", ""), grade("Zoë Lee", "11", "Moodle"))
    assert text == MOODLE.format("16.00", "", "")
    assert messages[0] == "replaced #N/A by 16.00 for Zoë Lee"


def test_a_students_row_is_never_taken_for_the_header(fill):
    rows = "".join(f"Teilnehmer/in{id},Bo,Abgegeben,3,20,Ja\n" for id in (12, 13))
    with pytest.raises(UnreadableError, match="no export from Canvas or Moodle"):
        fill(GERMAN_MOODLE.format("krank") + rows)


def test_moodle_s_locked_row_is_left_and_a_0_is_listed(fill):
    zoe = grade("Zoë Lee", "11", "Moodle", mark=0)
    locked = GERMAN_MOODLE.replace(",Ja", ",Nein").format("")
    text, messages = fill(locked, zoe)
    assert (text, "whose grade can't be changed" in messages[1]) == (locked, True)
    assert "enter 0 for Zoë Lee by hand" in fill(GERMAN_MOODLE.format(""), zoe)[1][1]


def rearranged(text, change):
    csv.writer(file := io.StringIO()).writerows(
        change(list(csv.reader(io.StringIO(text.lstrip("\ufeff")))))
    )
    return file.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [[title.upper() for title in rows[0]], *rows[1:]],
        lambda rows: [*rows, ["Total", *[""] * (len(rows[0]) - 1)]],
    ],
    ids=["reordered", "capitals", "total"],
)
@pytest.mark.parametrize(
    ("text", "id", "system", "mark"),
    [(CANVAS, "101", "Canvas", "20.00"), (MOODLE, "11", "Moodle", "16.00")],
)
def test_a_gradebook_from_a_spreadsheet_is_filled(fill, change, text, id, system, mark):
    column = "tic" if system == "Canvas" else None
    filled, _ = fill(
        rearranged(text.format(*EMPTY), change), grade("Zoë Lee", id, system), column=column
    )
    assert filled == rearranged(text.format(mark, "", ""), change)


@pytest.mark.parametrize("line", ["sep=,", "Marks for week 3,,,,,,,,"])
def test_a_line_above_the_header_is_named(fill, line):
    with pytest.raises(UnreadableError, match="delete what stands above row 2"):
        fill(f"{line}\n{CANVAS.format(*EMPTY)}", column="tic")


@pytest.mark.parametrize("line", [",,,,,Marks,,", "a,b,c,d,e,f,g,h"])
def test_a_row_of_titles_above_a_worksheet_is_not_taken_for_its_header(fill, line):
    with pytest.raises(UnreadableError, match="delete what stands above row 2"):
        fill(f"{line}\n{MOODLE[1:].format(*EMPTY)}")
