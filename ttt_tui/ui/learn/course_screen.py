"""The first part of the Learn tab: the list of lessons, with a preview of the chosen one."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import OptionList

from ttt_tui.course.in_progress import Course
from ttt_tui.course.lesson import LESSONS, Lesson
from ttt_tui.course.words import DONE_SIGN, about_lines, lesson_row
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Lines, Role, Span
from ttt_tui.ui.drawing.legend import Sign
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.learn.lesson_picture import PictureView
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.text import Text

_INDENT = 5


class LessonMenu(Menu):
    BINDINGS = [bind("enter", "select", "start", "Start")]


class LessonsScreen(TabScreen[Course]):
    CSS = stylesheet(__file__, "lessons")
    AUTO_FOCUS = "LessonMenu"
    SIGNS = [Sign(DONE_SIGN, "a lesson that you have done", Role.WIN)]

    def compose_body(self) -> ComposeResult:
        self._menu = LessonMenu(classes="panel")
        self._about = Text(id="about", title="About")
        self._preview = PictureView(preview=True)
        yield Container(self._menu, self._preview, self._about, id="body")

    def show(self) -> None:
        self._show_the_list()
        lesson = self.model.marked or self.model.next_lesson
        self._menu.mark(lesson.number - 1)
        self._about.border_title = lesson.title
        self._about.lines = about_lines(lesson, self.model, self._is_tall)
        self._preview.picture = lesson.cover
        self.status_bar.status = [Span(self._status())]

    def _status(self) -> str:
        if self.workspace.position_for_learn:
            return "Enter starts a lesson. Press t again for the search of your game's position."
        return "Enter, or a click on the marked row, starts it."

    def _show_the_list(self) -> None:
        done = sum(map(self.model.is_done, LESSONS))
        rows = [[lesson_row(lesson, self.model)] for lesson in LESSONS]
        if self._is_tall:
            for row, lesson in zip(rows, LESSONS, strict=True):
                row += self._summary_lines(lesson)
        self._menu.show(rows)
        self._menu.border_title = f"Minimax in {len(LESSONS)} lessons"
        self._menu.border_subtitle = f"{done} done" if done else None

    @property
    def _is_tall(self) -> bool:
        return self.has_class("-tall")

    def _summary_lines(self, lesson: Lesson) -> Lines:
        """The summary is indented under its title. Spare rows go between the lessons."""
        width = self._menu.size.width - 1
        lines = wrap([Span(" " * _INDENT), Span(lesson.summary)], width, _INDENT)
        rows = self._menu.size.height // len(LESSONS) - 1
        return lines + [[]] * (rows - len(lines))

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self.model.marked = LESSONS[message.option_index]
        self.update()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.change(self.model.begin, LESSONS[message.option_index])
