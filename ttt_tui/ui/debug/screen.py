"""`ttt-tui debug`: a student's engine, with its mistakes, its own search and its source.

It is in no tab, so only the command line can lead here.
"""

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from ttt_tui.checker.report import ADAPTER, report
from ttt_tui.debugger.advice import Advice, advise, checklist, headline, overall_cause
from ttt_tui.debugger.debugger import Debugger
from ttt_tui.debugger.live_check import EngineMoves
from ttt_tui.game import CLASSIC, printable
from ttt_tui.text.spans import Role, faint
from ttt_tui.ui.debug.report import ReportDialog, ReportText
from ttt_tui.ui.debug.source import SourceView
from ttt_tui.ui.drawing.legend import Sign
from ttt_tui.ui.drawing.picture import small_board
from ttt_tui.ui.frames.inspection import InspectionScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control, Controls
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.panel import panel
from ttt_tui.ui.widgets.text import Text

_SECONDS_BETWEEN_POLLS = 0.1
_CHOOSE = "Choose a call"
_SCROLL = "Scroll the source or the report"
_UNFINISHED = "The report comes when the check is finished."


class DebugScreen(InspectionScreen[Debugger, EngineMoves]):
    CSS = stylesheet(__file__, "debug")
    SIGNS = (
        *InspectionScreen.SIGNS,
        Sign("◂", "the first wrong call: the deepest one whose own calls were right"),
        Sign("…", "a call whose own calls are hidden", Role.FAINT),
    )
    BINDINGS = [
        bind("up", "choose_call(-1)", about=_CHOOSE),
        bind("down", "choose_call(1)", "call", _CHOOSE, shown_as="↑↓"),
        bind("enter,space", "open_call", "open/close", "Show or hide that call's own calls"),
        bind("full_stop", "read_on", "more", "Scroll the advice"),
        bind("pageup", "scroll_source(-1)", about=_SCROLL),
        bind("pagedown", "scroll_source(1)", about=_SCROLL),
    ]

    def __init__(self, debugger: Debugger, session: Session) -> None:
        super().__init__(debugger, debugger.inspection, session)
        self._checklist = Text(id="checklist", title="Your functions")
        self._left = Vertical(self.board, self._checklist, id="left")
        self._banner = Static("Perfect!", id="banner", classes="-win")
        self._heading = Text(id="heading")
        self._calls = Menu(id="outline")
        self._calls.can_focus = False
        self._picture = Text(id="call-board")
        self._words = Text(id="advice")
        self._said = VerticalScroll(
            HorizontalGroup(self._picture, self._words), can_focus=False, id="said"
        )
        self._findings = Vertical(
            self._banner,
            self._heading,
            self._calls,
            self._said,
            id="findings",
            classes="panel",
        )
        self._source = SourceView(id="below", classes="panel")
        self._source.border_subtitle = "checked again at each save"
        self._report = ReportText()
        # A command has no source, so its report takes that place.
        scroll = panel(VerticalScroll(self._report, id="below", can_focus=False), "Report")
        self._below = self._source if debugger.submission.file else scroll

    def compose_body(self) -> ComposeResult:
        yield Container(self._left, self._findings, self.why, self._below, id="body")
        yield Controls(
            *self.controls, Control("Full report", "report"), Control("Check again", "check_again")
        )

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_POLLS, self._poll)
        self.watch(self._said, "show_vertical_scrollbar", self.refresh_bindings)

    def _poll(self) -> None:
        try:
            has_news = self.model.poll()
        except Exception as error:
            failure = f"The checker failed ({type(error).__name__}). The next save tries again."
            self.notify(failure, severity="error", markup=False)
            has_news = True
        if has_news:
            self.workspace.tell("")  # It would hide the news in the status bar.
            self.update()

    def show(self) -> None:
        debugger = self.model
        debugger.follow_the_mistake()
        super().show()
        advice = advise(debugger)
        self.tab_bar.note.lines = [headline(debugger)]
        self._show_the_board()
        self._show_the_calls()
        self._show_advice(advice)
        self._show_the_source(advice)

    def _show_the_board(self) -> None:
        """Until there are moves to show, the list of functions stands in its place."""
        progress = self.model.progress
        has_moves = progress.player is not None
        has_functions = len(progress.functions) > 1
        self._checklist.lines = checklist(progress)
        self._checklist.display = progress.is_a_starter or (
            has_functions and self.has_class("-wide", "-tall")
        )
        self._left.display = has_moves or progress.is_a_starter
        self.set_class(not self._left.display, "-without-a-board")
        self.set_class(progress.is_a_starter, "-starter")
        self.board.display = has_moves
        self.board.border_subtitle = self._key_to_the_cells()
        if not has_moves:
            self.status_bar.status = []
        elif self.focused is None:
            self.action_focus_body()

    def _key_to_the_cells(self) -> str:
        """A Python file knows a cell by its row and column, so its move is given in both ways."""
        wrong = self.inspection.wrong_move
        if not wrong or not self.model.submission.file:
            return ""
        cell = wrong.game.moves[-1]
        return f"{CLASSIC.name(cell)} is {divmod(cell, 3)}"

    def _show_the_calls(self) -> None:
        outline = self.model.outline
        self.set_class(outline is not None, "-with-calls")
        if outline:
            heading, *rows = outline.lines(self._findings.size.width - 1)
            self._heading.lines = [heading]
            self._calls.show([[row] for row in rows])
            self._calls.mark(outline.place)
            self.call_after_refresh(self._calls.scroll_to_highlight)

    def _show_advice(self, advice: Advice | None) -> None:
        self._findings.display = advice is not None
        self.why.display = advice is None
        if advice:
            self._findings.border_title = Content(advice.title)
            self._banner.display = advice.is_good_news
            if self._words.lines != advice.lines:
                self._said.scroll_home(animate=False)
            self._words.lines = advice.lines
            self._picture.display = advice.position is not None
            self._picture.lines = small_board(advice.position) if advice.position else []
        elif wrong := self.inspection.wrong_move:
            self.show_why(wrong, overall_cause(self.model.progress.grade))

    def _show_the_source(self, advice: Advice | None) -> None:
        debugger = self.model
        grade = debugger.progress.grade
        advice = advice or Advice("", [])
        file = advice.file or debugger.submission.file
        if file is None:
            self._report.lines = report(grade) if grade else [[faint(_UNFINISHED)]]
        elif grade and grade.needs_an_adapter:
            self._source.border_title = "An example of an adapter"
            self._source.show(ADAPTER.splitlines(), None)
        else:
            self._source.border_title = Content(printable(file.name))
            self._source.show(debugger.source(file), advice.line, advice.first_line)

    def on_board_played(self, message: Board.Played) -> None:
        if not self.board.display:
            message.prevent_default()

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_list is self._calls and self.model.outline:
            self.model.outline.select(message.option_index)
            self.update()

    def on_option_list_option_selected(self) -> None:
        self.action_open_call()

    def conditions(self) -> dict[str, bool]:
        outline = self.model.outline
        return {
            "choose_call": outline is not None,
            "open_call": outline is not None and bool(outline.call.calls),
            "read_on": self._findings.display and self._said.max_scroll_y > 0,
            **dict.fromkeys(["step", "play_against", "watch", "report"], self.board.display),
        }

    def refusal(self, action: str) -> str | None:
        if action == "report" and not self.model.progress.grade:
            return _UNFINISHED
        return super().refusal(action)

    def action_choose_call(self, step: int) -> None:
        if outline := self.model.outline:
            outline.select(outline.place + step)
            self.update()

    def action_open_call(self) -> None:
        if outline := self.model.outline:
            self.change(outline.open_or_close)

    def action_read_on(self) -> None:
        """From the end of the advice, it goes back to the start."""
        said = self._said
        is_at_the_end = said.scroll_y >= said.max_scroll_y
        said.scroll_to(y=0 if is_at_the_end else said.scroll_y + said.size.height, animate=False)

    def action_scroll_source(self, pages: int) -> None:
        self._below.scroll_relative(y=pages * max(1, self._below.size.height - 1), animate=False)

    def action_report(self) -> None:
        self.action_focus_body()
        if grade := self.model.progress.grade:
            self.app.push_screen(ReportDialog(ReportText(report(grade))))

    def action_check_again(self) -> None:
        self.change(self.model.check_again)
