import pytest

from tests.command import run
from ttt_tui.console.streams import Dialogue
from ttt_tui.course.in_progress import Course
from ttt_tui.course.lesson import LESSONS
from ttt_tui.course.plain import PlainCourse, lesson_text
from ttt_tui.store.store import Store


def converse(lesson, typed):
    said = []
    answers = iter(typed)
    progress = Course(Store(None))
    dialogue = Dialogue(said.append, lambda prompt: next(answers, None), interactive=False)
    PlainCourse(progress, dialogue).run(lesson)
    return "\n".join(said), progress


def test_a_pipe_gets_a_line_for_each_lesson():
    lines = run("lessons").stdout.splitlines()
    assert lines == [f"{lesson.number}. {lesson.title}" for lesson in LESSONS]


def test_a_pipe_gets_a_lesson_s_text_with_the_answers_last():
    done = run("lessons", "4", "--ascii")
    assert done.stdout.isascii()
    assert done.stdout.startswith("Lesson 4/")
    assert done.stdout.endswith("Step 7: 8\nStep 8: 10\n")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_a_lesson_s_text_has_every_question(lesson):
    text = lesson_text(lesson)
    assert all(step.forms[0].exercise.question in text for step in lesson.steps)


def test_a_lesson_that_does_not_exist():
    done = run("lessons", "99")
    assert done.returncode == 2
    assert f"there is no lesson '99': give 1 to {len(LESSONS)}" in done.stderr


def test_the_plain_command_takes_letters_words_and_cells():
    done = run("lessons", "1", "--plain", stdin="a\nx\nhint\nA draw\nd\n1\n-1\nb9\na1\n7\n")
    assert done.returncode == 0
    assert "No. It is O, not X." in done.stdout
    assert done.stdout.count("Right.") == 6
    assert "Look for a line first." in done.stdout
    assert "There is no cell b9" in done.stdout
    assert "Choose a free cell: a3, b3, c3." in done.stdout
    assert "The next lesson" in done.stdout


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_every_lesson_line_by_line_with_a_wrong_answer_before_each_right_one(lesson):
    typed = []
    for first, second, *_ in (step.forms for step in lesson.steps):
        typed.append(next(c for c in first.exercise.choices if c not in first.exercise.answers))
        typed.append(second.exercise.answers[0].replace("−", "-"))
    said, progress = converse(lesson, typed)
    assert said.count("\nNo. ") == said.count("\nRight. ") == len(lesson.steps)
    assert progress.is_done(lesson)


def test_the_plain_list_leads_from_one_lesson_to_the_next():
    first = [step.forms[0].exercise.answers[0] for step in LESSONS[0].steps]
    said, _ = converse(None, ["nine", "", *first, "", "words"])
    assert "There is no lesson 'nine'" in said
    assert "✓ 1. Who won?" in said
    assert "Lesson 2/" in said
    assert "node: a position in a tree" in said
