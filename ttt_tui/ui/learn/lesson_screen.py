"""One lesson: a step's words, its picture, and the learner's turn."""

from string import digits

from textual.app import ComposeResult
from textual.containers import Container

from ttt_tui.course.in_progress import Course, LessonInProgress, Phase
from ttt_tui.course.pictures import BoardPicture
from ttt_tui.course.words import heading, said_lines, step_dots, term_lines, turn_lines, turn_title
from ttt_tui.game import CLASSIC
from ttt_tui.text.spans import Lines, strong
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.learn.lesson_picture import PictureView
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.text import Text

_CHOOSE = "Choose an answer"


class LessonScreen(TabScreen[Course]):
    HAS_A_STATUS = False
    CSS = stylesheet(__file__, "lessons")
    BINDINGS = [
        bind("left", "request('highlight', -1)", about=_CHOOSE),
        bind("up", "request('highlight', -1)", about=_CHOOSE),
        bind("down", "request('highlight', 1)", about=_CHOOSE),
        bind("right", "request('highlight', 1)", "choose", _CHOOSE, shown_as="←↑↓→"),
        bind("enter,space", "request('answer_as_highlighted')", "answer", "Give the chosen answer"),
        bind("enter,space", "go_on", "go on", "Go on"),
        bind("hint", "request('ask_for_a_hint')", "hint", "Hint"),
        bind("undo", "request('go_back')", "back", "Back a step"),
        *(bind(digit, f"request('answer', '{digit}')") for digit in digits),
        # These two work as everywhere, but the footer leaves them out.
        bind("new_game", "app.new_game", about="New game"),
        bind("friend", "app.friend", about="Play a friend"),
        bind("escape", "leave", "list", "Back to the list of lessons"),
    ]

    @property
    def taking(self) -> LessonInProgress:
        assert self.model.taking, "this screen is only shown while a lesson is open"
        return self.model.taking

    receiver = taking

    def compose_body(self) -> ComposeResult:
        self._said = Text(id="said", title="Lesson")
        self._picture = PictureView()
        self._turn = Text(id="turn", title="Your turn")
        self._terms = Text(id="terms", title="Words so far")
        yield Container(self._said, self._picture, self._turn, self._terms, id="body")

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

    async def do_work(self) -> None:
        await self.session.thinker.run(self.taking.prepare)

    def legend(self) -> Lines:
        return [[strong("Words so far")], *term_lines(self.taking.terms())]

    def on_board_played(self, message: Board.Played) -> None:
        self.change(self.taking.answer, CLASSIC.name(message.cell))

    def on_text_clicked(self, message: Text.Clicked) -> None:
        """A click on a button gives its place."""
        if message.text is not self._turn:
            return
        if self.taking.phase is Phase.ASKING:
            [place] = message.target
            self.change(self.taking.answer, self.taking.exercise.choices[place])
        else:
            self.action_go_on()

    def conditions(self) -> dict[str, bool]:
        is_asking = self.taking.phase is Phase.ASKING
        has_choices = is_asking and not self.taking.exercise.is_on_the_board
        return {
            "highlight": has_choices,
            "answer_as_highlighted": has_choices,
            "go_on": not is_asking,
            "next_control": False,
        }

    def action_go_on(self) -> None:
        if self.taking.is_at_the_end_of_the_course:
            self.action_leave()
        else:
            self.change(self.taking.go_on)

    def action_leave(self) -> None:
        self.change(self.model.leave_the_lesson)
