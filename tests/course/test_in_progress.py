import pytest

from tests.store.saving import read
from ttt_tui.course.in_progress import Course, LessonInProgress, Phase
from ttt_tui.course.lesson import LESSONS
from ttt_tui.game.errors import RefusedError
from ttt_tui.store.store import Store


def begin(number, steps_done=None, store=None):
    store = store or Store(None)
    for key, steps in (steps_done or {}).items():
        store.save_lesson(key, steps)
    read(store.lessons)
    return LessonInProgress(LESSONS[number - 1], Course(store))


def answer(taking, rightly):
    while taking.phase is Phase.WATCHING:
        taking.go_on()
    exercise = taking.exercise
    taking.answer(next(c for c in exercise.choices if (c in exercise.answers) == rightly))


def test_the_whole_course_with_right_answers():
    taking = begin(1)
    for lesson in LESSONS:
        assert taking.lesson is lesson
        for _ in lesson.steps:
            assert not taking.progress.is_done(lesson)
            answer(taking, rightly=True)
            taking.go_on()
        assert taking.phase is Phase.ENDED
        assert taking.progress.is_done(lesson)
        taking.go_on()
    assert taking.is_at_the_end_of_the_course
    assert taking.progress.store.steps_done == {lesson.key: len(lesson.steps) for lesson in LESSONS}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_a_wrong_answer_is_explained_and_then_asked_in_another_form(lesson):
    taking = begin(lesson.number)
    for index, step in enumerate(lesson.steps):
        for _ in step.forms:
            asked = taking.exercise
            answer(taking, rightly=False)
            assert not taking.feedback.is_right
            assert taking.feedback.explanation.endswith(".")
            assert taking.picture is taking.feedback.picture
            taking.go_on()
            assert taking.exercise is not asked
            assert (taking.index, taking.progress.steps_done(lesson)) == (index, index)
        answer(taking, rightly=True)
        taking.go_on()
    assert taking.progress.is_done(lesson)


def test_a_lesson_goes_on_after_a_restart_and_stays_done_when_taken_again(tmp_path):
    def take(steps):
        store = Store(tmp_path)
        taking = begin(1, store=store)
        first = taking.index
        for _ in range(steps):
            answer(taking, rightly=True)
            taking.go_on()
        assert store.close(60)
        return first, taking.progress

    take(2)
    assert take(4)[0] == 2
    first, progress = take(1)
    assert first == 0
    assert progress.is_done(LESSONS[0])
    assert take(0)[1].next_lesson is LESSONS[1]


def test_more_stored_steps_than_a_lesson_has_count_as_done():
    taking = begin(1, {"who-won": 99, "a lesson of another version": 3})
    assert taking.index == 0
    assert taking.progress.is_done(LESSONS[0])


def test_going_back_undoes_an_answer_then_a_frame_then_a_step():
    with pytest.raises(RefusedError, match="first step"):
        begin(3).go_back()
    taking = begin(3, {"the-recursion": 2})
    answer(taking, rightly=True)
    taking.go_back()
    assert taking.phase is Phase.ASKING
    taking.go_back()
    assert taking.phase is Phase.WATCHING
    answer(taking, rightly=True)
    taking.go_on()
    taking.go_back()
    assert taking.index == 2
    assert taking.progress.steps_done(taking.lesson) == 3


def test_a_question_can_be_neither_passed_over_nor_answered_twice():
    taking = begin(1, {"who-won": 5})
    with pytest.raises(RefusedError, match="Answer the question"):
        taking.go_on()
    with pytest.raises(RefusedError, match="free cell: a3, b3, c3"):
        taking.answer("a1")
    taking.answer("c3")
    assert "O plays b3 and wins" in taking.feedback.explanation
    with pytest.raises(RefusedError):
        taking.answer("a3")
    assert not taking.progress.is_done(taking.lesson)


def test_a_typed_1_answers_plus_1():
    taking = begin(1)
    while "+1" not in taking.exercise.answers:
        taking.answer(taking.exercise.answers[0])
        taking.go_on()
    taking.answer("1")
    assert taking.feedback.is_right
