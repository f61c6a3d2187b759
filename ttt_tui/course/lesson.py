"""The lessons, read from their files. `lessons/README.md` describes the format."""

import tomllib
from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from ttt_tui.course.exercises import KINDS
from ttt_tui.course.exercises.boards import read_board
from ttt_tui.course.exercises.exercise import Exercise
from ttt_tui.course.pictures import Picture
from ttt_tui.game import UnreadableError, quoted


class Form:
    """One way to put a step: its words, and the fields from which its exercise is made."""

    def __init__(self, say: str, hint: str, ask: str, question: str = "", **fields: Any) -> None:
        self.say = _paragraph(say)
        self.hint = _paragraph(hint)
        if "board" in fields:
            fields["board"] = read_board(fields["board"])
        self._make = partial(KINDS[ask], **fields)
        self._question = question

    @cached_property
    def exercise(self) -> Exercise:
        """It is made when it is first needed, since one of them trains a net."""
        exercise = self._make()
        return exercise._replace(question=self._question or exercise.question)


class Step(NamedTuple):
    forms: list[Form]
    """A wrong answer leads to the next form, and from the last back to the first."""
    terms: Mapping[str, str]
    """The words that this step is the first to use, each with its meaning."""


class Lesson(NamedTuple):
    number: int
    key: str
    """Its name in the store. It leaves out the number, so that lessons can be reordered."""
    title: str
    summary: str
    steps: list[Step]
    ending: list[str]
    """The paragraphs that close it."""

    @property
    def cover(self) -> Picture:
        """The picture that stands for it in the list: that of its first step."""
        return self.steps[0].forms[0].exercise.picture


def _paragraph(text: str) -> str:
    return " ".join(text.split())


def _read_step(fields: dict[str, Any]) -> Step:
    """Each entry of `again` is another form, and lists only the fields in which it differs."""
    terms = fields.pop("terms", {})
    changes: list[dict[str, Any]] = [{}, *fields.pop("again", [])]
    return Step([Form(**fields | changed) for changed in changes], terms)


def _read_lesson(number: int, file: Path) -> Lesson:
    fields = tomllib.loads(file.read_text(encoding="utf-8"))
    return Lesson(
        number,
        key=file.stem.partition("-")[2],
        title=fields["title"],
        summary=_paragraph(fields["summary"]),
        steps=list(map(_read_step, fields["steps"])),
        ending=list(map(_paragraph, fields["ending"].split("\n\n"))),
    )


_FILES = sorted(Path(__file__).with_name("lessons").glob("*.toml"))
LESSONS = [_read_lesson(number, file) for number, file in enumerate(_FILES, start=1)]
"""They are read at import, since a visitor's process opens no file."""


def lesson_numbered(text: str) -> Lesson:
    for lesson in LESSONS:
        if text.strip() == str(lesson.number):
            return lesson
    raise UnreadableError(f"there is no lesson {quoted(text)}: give 1 to {len(LESSONS)}")
