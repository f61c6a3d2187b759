"""The course as one learner has it: the steps that are done, and the lesson being taken."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Protocol

from ttt_tui.course.exercises.exercise import Exercise, Feedback
from ttt_tui.course.lesson import LESSONS, Form, Lesson
from ttt_tui.course.pictures import Picture, TreePicture
from ttt_tui.engine.solver import Stop
from ttt_tui.game import RefusedError


class LessonStore(Protocol):
    @property
    def steps_done(self) -> Mapping[str, int]:
        """By each lesson's key."""

    def save_lesson(self, key: str, steps_done: int) -> None:
        """Taking a lesson again does not undo it."""


class Course:
    def __init__(self, store: LessonStore) -> None:
        self.store = store
        self.taking: LessonInProgress | None = None
        self.marked: Lesson | None = None
        """The lesson that the learner has chosen in the list, or has opened last."""

    def begin(self, lesson: Lesson) -> None:
        self.taking = LessonInProgress(lesson, self)

    def leave_the_lesson(self) -> None:
        self.taking = None

    def steps_done(self, lesson: Lesson) -> int:
        return min(self.store.steps_done.get(lesson.key, 0), len(lesson.steps))

    def is_done(self, lesson: Lesson) -> bool:
        return self.steps_done(lesson) == len(lesson.steps)

    @property
    def next_lesson(self) -> Lesson:
        """The first that is not done, or else the first of all."""
        return next((lesson for lesson in LESSONS if not self.is_done(lesson)), LESSONS[0])


class Phase(Enum):
    WATCHING = auto()  # A search is shown step by step, up to the question.
    ASKING = auto()
    ANSWERED = auto()
    ENDED = auto()


class LessonInProgress:
    """A lesson goes on from the first step that is not done. One that is done starts again."""

    def __init__(self, lesson: Lesson, progress: Course) -> None:
        self.progress = progress
        self._open(lesson)

    def _open(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.progress.marked = lesson
        self._begin(self.progress.steps_done(lesson) % len(lesson.steps))

    def _begin(self, index: int, wrong_answers: int = 0) -> None:
        self.index = index
        """Which step is shown, counted from 0."""
        self.wrong_answers = wrong_answers
        self.frame = 0
        self.highlighted: int | None = None
        """Which of the choices Enter would give. At first it is none, so as to suggest none."""
        self.shows_the_hint = False
        self.feedback: Feedback | None = None
        self._has_ended = False

    @property
    def form(self) -> Form:
        forms = self.lesson.steps[self.index].forms
        return forms[self.wrong_answers % len(forms)]

    @property
    def exercise(self) -> Exercise:
        return self.form.exercise

    @property
    def phase(self) -> Phase:
        if self._has_ended:
            return Phase.ENDED
        if self.feedback:
            return Phase.ANSWERED
        return Phase.WATCHING if self.frame < len(self.exercise.frames) else Phase.ASKING

    @property
    def picture(self) -> Picture:
        if self.phase is Phase.WATCHING:
            return self.exercise.frames[self.frame]
        picture = (self.feedback or self.exercise).picture
        if self._has_ended and isinstance(picture, TreePicture):
            return picture._replace(panels=())  # The closing words need their room.
        return picture

    @property
    def following_lesson(self) -> Lesson | None:
        return next(iter(LESSONS[self.lesson.number :]), None)

    @property
    def is_at_the_end_of_the_course(self) -> bool:
        return self.phase is Phase.ENDED and self.following_lesson is None

    def prepare(self, stop: Stop) -> None:
        """Make the lesson's exercises ahead of time. Another thread may do this."""
        for step in self.lesson.steps:
            if not stop():
                _ = step.forms[0].exercise

    def terms(self) -> dict[str, str]:
        """The words that the course has explained up to this step, the latest first."""
        steps = [step for lesson in LESSONS[: self.lesson.number - 1] for step in lesson.steps]
        steps += self.lesson.steps[: self.index + 1]
        return {term: meaning for step in reversed(steps) for term, meaning in step.terms.items()}

    def highlight(self, direction: int) -> None:
        """The first step forwards leads to the first choice, and the first one back to the last."""
        unchosen = -1 if direction > 0 else 0
        start = unchosen if self.highlighted is None else self.highlighted
        self.highlighted = (start + direction) % len(self.exercise.choices)

    def answer_as_highlighted(self) -> None:
        if self.highlighted is None:
            raise RefusedError("First choose an answer with the arrow keys, or click one.")
        self.answer(self.exercise.choices[self.highlighted])

    def answer(self, choice: str) -> None:
        """Raises `RefusedError` if no question is waiting, or for what is none of its choices."""
        exercise = self.exercise
        if self.phase is not Phase.ASKING:
            raise RefusedError("Press Enter to go on.")
        choice = f"+{choice}" if f"+{choice}" in exercise.feedback else choice
        if choice not in exercise.feedback:
            what = "a free cell" if exercise.is_on_the_board else "one of the answers"
            raise RefusedError(f"Choose {what}: {', '.join(exercise.choices)}.")
        self.feedback = exercise.feedback[choice]
        self.shows_the_hint = False
        if self.feedback.is_right:
            self.progress.store.save_lesson(self.lesson.key, self.index + 1)

    def go_on(self) -> None:
        """To the next frame, to another form of a missed step, or to the next step or lesson."""
        if self.phase is Phase.WATCHING:
            self.frame += 1
        elif self.feedback is None:
            raise RefusedError("Answer the question first.")
        elif not self.feedback.is_right:
            self._begin(self.index, self.wrong_answers + 1)
        elif self.index + 1 < len(self.lesson.steps):
            self._begin(self.index + 1)
        elif not self._has_ended:
            self._has_ended = True
        elif self.following_lesson:
            self._open(self.following_lesson)

    def go_back(self) -> None:
        """To the question that was just answered, or else to the frame or the step before."""
        if reason := self.refusal("go_back"):
            raise RefusedError(reason)
        if self.feedback:
            self.feedback = None
            self._has_ended = False
        elif self.frame:
            self.frame -= 1
        else:
            self._begin(self.index - 1)

    def ask_for_a_hint(self) -> None:
        """A hint costs nothing. Asking again puts it away."""
        if reason := self.refusal("ask_for_a_hint"):
            raise RefusedError(reason)
        self.shows_the_hint = not self.shows_the_hint

    def refusal(self, action: str) -> str | None:
        """Why the method of that name can't be called just now."""
        if action == "go_back" and not (self.index or self.frame or self.feedback):
            return "This is the lesson's first step."
        if action == "ask_for_a_hint" and self.phase is not Phase.ASKING:
            return "There is no question just now. Press Enter to go on."
        return None
