"""One lesson: a step's words, its picture, and the learner's turn."""

from functools import partial
from string import digits
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from ttt_tui.course.in_progress import Course, LessonInProgress, Phase
from ttt_tui.course.pictures import BoardPicture
from ttt_tui.course.words import heading, said_lines, step_dots, term_lines, turn_lines, turn_title
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.learn.lesson_picture import PictureView
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.text import Text

_CHOOSE = "Choose an answer"


class LessonScreen(TabScreen):
    TAB = "lessons"
    HAS_A_STATUS = False
    CSS = stylesheet(__file__, "lessons")
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "highlight(-1)", about=_CHOOSE),
        bind("up", "highlight(-1)", about=_CHOOSE),
        bind("down", "highlight(1)", about=_CHOOSE),
        bind("right", "highlight(1)", "choose", _CHOOSE, shown_as="←↑↓→"),
        Binding("enter,space", "answer", "answer", tooltip="Give the chosen answer"),
        Binding("enter,space", "go_on", "go on", tooltip="Go on"),
        bind("hint", "ask_for_a_hint", "hint", "Hint"),
        bind("undo", "go_back", "back", "Back a step"),
        *(Binding(digit, f"type('{digit}')", show=False) for digit in digits),
        # These two work as everywhere, but the footer leaves them out.
        bind("new_game", "app.new_game", about="New game"),
        bind("friend", "app.friend", about="Play a friend"),
        Binding("escape", "leave", "list", tooltip="Back to the list of lessons"),
    ]

    def __init__(self, course: Course, session: Session) -> None:
        super().__init__(session)
        self.course = course
        self._said = Text(id="said", title="Lesson")
        self._picture = PictureView(session.charset)
        self._turn = Text(id="turn", title="Your turn")
        self._terms = Text(id="terms", title="Words so far")

    @property
    def taking(self) -> LessonInProgress:
        assert self.course.taking, "this screen is only shown while a lesson is open"
        return self.course.taking

    def compose_body(self) -> ComposeResult:
        yield Container(self._said, self._picture, self._turn, self._terms, id="body")

    def on_resize(self) -> None:
        self.call_after_refresh(self.update)

    def show(self) -> None:
        taking = self.taking
        is_a_board = isinstance(taking.picture, BoardPicture)
        self.set_class(is_a_board, "-beside-a-board")
        self._said.border_title = heading(taking.lesson)
        self._said.border_subtitle = step_dots(taking)
        self._said.lines = said_lines(taking)
        self._picture.picture = taking.picture
        self._picture.playable = taking.phase is Phase.ASKING and taking.exercise.is_on_the_board
        self.set_focus(self.query_one(Board) if self._picture.playable else None)
        self._turn.border_title = turn_title(taking)
        in_a_column = is_a_board and not self.has_class("-short")
        self._turn.lines = turn_lines(taking, in_a_column)
        self._terms.lines = term_lines(taking.terms())

    def start_work(self) -> None:
        self._prepare()

    @work(exclusive=True, exit_on_error=False)
    async def _prepare(self) -> None:
        await self.session.thinker.run(self.taking.prepare)

    def legend(self) -> list[Line]:
        return [[Span("Words so far", Role.STRONG)], *term_lines(self.taking.terms())]

    def on_board_played(self, message: Board.Played) -> None:
        self.change(partial(self.taking.answer, CLASSIC.name(message.cell)))

    def on_text_clicked(self, message: Text.Clicked) -> None:
        """A click on a button gives its place."""
        if message.text is not self._turn:
            return
        if self.taking.phase is Phase.ASKING:
            [place] = message.target
            self.change(partial(self.taking.answer, self.taking.exercise.choices[place]))
        else:
            self.action_go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.course.taking is None:
            return False
        is_asking = self.taking.phase is Phase.ASKING
        match action:
            case "highlight" | "answer":
                return is_asking and not self.taking.exercise.is_on_the_board
            case "go_on":
                return not is_asking
            case "next_control":
                return False
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        return self.taking.refusal(action)

    def action_highlight(self, direction: int) -> None:
        self.change(partial(self.taking.highlight, direction))

    def action_answer(self) -> None:
        self.change(self.taking.answer_as_highlighted)

    def action_type(self, digit: str) -> None:
        self.change(partial(self.taking.answer, digit))

    def action_go_on(self) -> None:
        if self.taking.is_at_the_end_of_the_course:
            self.action_leave()
        else:
            self.change(self.taking.go_on)

    def action_go_back(self) -> None:
        self.change(self.taking.go_back)

    def action_ask_for_a_hint(self) -> None:
        self.change(self.taking.ask_for_a_hint)

    def action_leave(self) -> None:
        self.change(self.course.leave_the_lesson)
