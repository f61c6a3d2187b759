"""The first part of the Learn tab: the list of lessons, with a preview of the chosen one."""

import asyncio
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.events import Mount
from textual.widgets import OptionList

from ttt_tui.course.in_progress import CourseProgress, LessonInProgress
from ttt_tui.course.lesson import LESSONS, Lesson
from ttt_tui.course.words import DONE_SIGN, about_lines, lesson_row
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.drawing.legend import Sign, legend_lines
from ttt_tui.ui.screens.lesson import LessonScreen
from ttt_tui.ui.screens.tab import TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.lesson_picture import PictureView
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.text import Text

_SECONDS_FOR_THE_STORE = 1
_INDENT = 5


class LessonMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "start", tooltip="Start")]


class LessonsScreen(TabScreen):
    TAB = "lessons"
    CSS = stylesheet("lessons")
    AUTO_FOCUS = "LessonMenu"

    def __init__(self, lesson: Lesson | None = None) -> None:
        """A `lesson` is begun at once."""
        super().__init__()
        self.progress = CourseProgress({}, self.app.session.store.save_lesson)
        self._begins_with = lesson
        self._menu = LessonMenu(classes="panel")
        self._about = Text(id="about", title="About")
        self._preview = PictureView(self.app.session.charset, preview=True)

    def compose_body(self) -> ComposeResult:
        yield Container(self._menu, self._preview, self._about, id="body")

    @on(Mount)
    async def _read_the_progress(self) -> None:
        """Keys wait for this, so that a lesson always goes on from where it was left."""
        store = self.app.session.store
        reading = asyncio.wrap_future(store.lessons())
        await asyncio.wait([reading], timeout=_SECONDS_FOR_THE_STORE)
        if reading.done():
            self.progress = CourseProgress(reading.result(), store.save_lesson)
        self._show_the_list()
        self._mark(self.progress.next_lesson)
        if self._begins_with:
            self._start(self._begins_with)

    def show(self) -> None:
        self._show_the_list()
        lesson = LESSONS[self._menu.highlighted or 0]
        self._about.border_title = lesson.title
        self._about.lines = about_lines(lesson, self.progress, self._is_tall)
        self._preview.picture = lesson.cover
        self.status_bar.status = [Span(self._status())]

    def _status(self) -> str:
        if self.size.width < 80 or self.size.height < 24:
            return "The lessons fit best in 80×24 or more."
        if self.app.studied:
            return "Enter starts a lesson. Press t again for the search of your game's position."
        return "Enter, or a click on the marked row, starts it."

    def _show_the_list(self) -> None:
        done = sum(map(self.progress.is_done, LESSONS))
        rows = [[lesson_row(lesson, self.progress)] for lesson in LESSONS]
        if self._is_tall:
            for row, lesson in zip(rows, LESSONS, strict=True):
                row += self._summary_lines(lesson)
        self._menu.show(rows)
        self._menu.border_title = f"Minimax in {len(LESSONS)} lessons"
        self._menu.border_subtitle = f"{done} done" if done else None

    @property
    def _is_tall(self) -> bool:
        return self.has_class("-tall")

    def _summary_lines(self, lesson: Lesson) -> list[Line]:
        """The summary is indented under its title. Spare rows go between the lessons."""
        width = self._menu.size.width - 1
        lines = wrap([Span(" " * _INDENT), Span(lesson.summary)], width, _INDENT)
        rows = self._menu.size.height // len(LESSONS) - 1
        return lines + [[]] * (rows - len(lines))

    def on_resize(self) -> None:
        self.call_after_refresh(self.update)

    def _mark(self, lesson: Lesson) -> None:
        self._menu.highlighted = lesson.number - 1

    def _start(self, lesson: Lesson) -> None:
        """Afterwards the list marks the lesson that was left, which may be a later one."""
        taking = LessonInProgress(lesson, self.progress)
        self.app.push_screen(LessonScreen(taking), lambda _: self._mark(taking.lesson))

    def legend(self) -> list[Line]:
        has_ticks = any(map(self.progress.is_done, LESSONS))
        return legend_lines([Sign(DONE_SIGN, "a lesson that you have done", Role.WIN)] * has_ticks)

    def on_option_list_option_highlighted(self) -> None:
        self.update()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self._start(LESSONS[message.option_index])
