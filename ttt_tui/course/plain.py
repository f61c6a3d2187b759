"""The course, line by line."""

from contextlib import suppress
from functools import partial
from string import ascii_lowercase
from textwrap import fill

from ttt_tui.approximations.explanations import estimate_words
from ttt_tui.console.streams import Dialogue
from ttt_tui.course.in_progress import Course, LessonInProgress, Phase
from ttt_tui.course.lesson import LESSONS, Form, Lesson, lesson_numbered
from ttt_tui.course.pictures import BoardPicture, Picture, TreePicture
from ttt_tui.course.words import feedback_line, heading, lesson_row, term_lines
from ttt_tui.engine.analysis import Analysis
from ttt_tui.explorer.code import stack_lines
from ttt_tui.explorer.diagram import Diagram
from ttt_tui.explorer.trees import BoardTree
from ttt_tui.game import CLASSIC, parse_cell
from ttt_tui.text.board import scored_board
from ttt_tui.text.spans import Lines, Span, text_of

_WIDTH = 78
_HEIGHT = 20
_TYPED_SIGNS = str.maketrans({"−": "-", "∞": "inf", "+": "", " ": ""})


class PlainCourse:
    def __init__(self, progress: Course, dialogue: Dialogue) -> None:
        self._progress = progress
        self._dialogue = dialogue
        self._say = dialogue.say

    def run(self, lesson: Lesson | None) -> None:
        """Take one lesson. Without one, offer the list until the learner leaves."""
        self._say("Type an answer or its letter. You can also type hint, words or quit.")
        with suppress(EOFError):
            if lesson:
                self._take(lesson)
            while lesson is None:
                self._take(self._choose())

    def _choose(self) -> Lesson:
        rows = [text_of(lesson_row(lesson, self._progress)) for lesson in LESSONS]
        self._say("\n".join(["", *rows]))
        usual = str(self._progress.next_lesson.number)
        prompt = f"Which lesson? Enter takes {usual}: "
        return self._dialogue.take_an_answer(prompt, lambda word: lesson_numbered(word or usual))

    def _take(self, lesson: Lesson) -> None:
        taking = LessonInProgress(lesson, self._progress)
        self._say(f"\nLesson {heading(lesson)}")
        while taking.phase is not Phase.ENDED:
            if taking.phase is Phase.ASKING:
                step = f"Step {taking.index + 1} of {len(lesson.steps)}."
                self._say(f"\n{_step_text(step, taking.form)}")
                while taking.feedback is None:
                    self._dialogue.take_an_answer("Your answer: ", partial(self._obey, taking))
                self._say(text_of(feedback_line(taking.feedback)))
                self._say(_picture_text(taking.feedback.picture))
            taking.go_on()
        self._say(f"\n{_ending_text(lesson)}")

    def _obey(self, taking: LessonInProgress, word: str) -> None:
        if word in ("i", "hint"):
            self._say(taking.form.hint)
        elif word in ("?", "help", "words"):
            self._say("\n".join(map(text_of, term_lines(taking.terms()))))
        elif taking.exercise.is_on_the_board:
            taking.answer(CLASSIC.name(parse_cell(word, CLASSIC)))
        else:
            taking.answer(_choice_meant(word, taking.exercise.choices))


def lesson_text(lesson: Lesson) -> str:
    """A lesson to read or to print, with the answers last."""
    parts = [f"Lesson {heading(lesson)}"]
    answers = ["Answers"]
    for number, step in enumerate(lesson.steps, start=1):
        form = step.forms[0]
        parts.append(_step_text(f"Step {number}.", form))
        answers.append(f"Step {number}: {' or '.join(form.exercise.answers)}")
    return "\n\n".join([*parts, _ending_text(lesson), "\n".join(answers)])


def _ending_text(lesson: Lesson) -> str:
    return "\n\n".join(fill(paragraph, _WIDTH) for paragraph in lesson.ending)


def _choice_meant(word: str, choices: list[str]) -> str:
    """A choice is given by its letter, or typed out, where `-inf` will do for −∞."""
    spellings = dict(zip(ascii_lowercase, choices, strict=False))
    spellings |= {choice.lower().translate(_TYPED_SIGNS): choice for choice in choices}
    return spellings.get(word.translate(_TYPED_SIGNS), word)


def _step_text(title: str, form: Form) -> str:
    exercise = form.exercise
    rows = [fill(f"{title} {form.say}", _WIDTH)]
    rows += [f"- {frame.moment.narration()}" for frame in exercise.frames]
    rows += ["", _picture_text(exercise.picture), "", exercise.question]
    if not exercise.is_on_the_board:
        lettered = zip(ascii_lowercase, exercise.choices, strict=False)
        rows.append("   ".join(f"({letter}) {choice}" for letter, choice in lettered))
    return "\n".join(rows)


def _picture_text(picture: Picture) -> str:
    lines = _board_lines(picture) if isinstance(picture, BoardPicture) else _tree_lines(picture)
    return "\n".join(text_of(line).rstrip() for line in lines).strip("\n")


def _board_lines(picture: BoardPicture) -> Lines:
    grid = scored_board(picture.scores or Analysis(picture.position, {}))
    estimates = picture.estimates.items()
    listed = ", ".join(f"{CLASSIC.name(cell)} {estimate_words(value)}" for cell, value in estimates)
    return [[Span(f"{picture.title}:")], *grid, [Span(listed)]]


def _tree_lines(picture: TreePicture) -> Lines:
    moment, viewing, panels = picture
    rows_for_a_level = 4 if isinstance(moment.tree, BoardTree) else 3
    lines = Diagram(moment, viewing, _WIDTH, rows_for_a_level * (moment.tree.height + 1)).lines()
    if "code" in panels:
        lines += [[], *picture.code(_WIDTH, _HEIGHT)]
    if "calls" in panels:
        lines += [[], [Span("Calls:")], *stack_lines(moment, viewing, _WIDTH, _HEIGHT)]
    return lines
