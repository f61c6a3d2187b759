"""The Analyze tab: a game as a tree of variations, with every move's score and reason."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.reactive import var

from ttt_tui.engine.opponents import Level
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import InputError
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Position
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.review import Turn
from ttt_tui.play.status import study_note, study_status
from ttt_tui.play.study import Study
from ttt_tui.text.words import sentence
from ttt_tui.ui.dialogs.new_game import PlayOnDialog
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.widgets.bars import KeyBar, StatusBar, TabBar
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import GameView, Scene
from ttt_tui.ui.widgets.text import Text

_STEP, _CHOOSE = "Step back or forth", "Choose among the moves"


class AnalyzeScreen(TabScreen):
    TAB = "analyze"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,u", "step(-1)", "back", tooltip=_STEP),
        Binding("right,l,r", "step(1)", "on", tooltip=_STEP),
        Binding("home", "step(-99)", show=False, tooltip="The start or the end"),
        Binding("end", "step(99)", show=False, tooltip="The start or the end"),
        Binding("up,k", "choose(-1)", show=False, tooltip=_CHOOSE),
        Binding("down,j", "choose(1)", show=False, tooltip=_CHOOSE),
        Binding("escape", "main_line", "main line", tooltip="Return to the main line"),
        Binding("i", "best_move", "best", tooltip="Step along the best line"),
        Binding("z", "play_on", "play on", tooltip="Play on from here"),
        Binding("y", "copy", "copy", tooltip="Copy this line of play"),
    ]

    study = var(Study(), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._tabs, self._status = TabBar(self.TAB), StatusBar()
        self._view = GameView(arrows=False)
        self._opened: Subject | None = None
        self.seeks_the_decisive_move = False

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self._view
        yield self._status
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "subject", self.on_screen_resume, init=False)
        self.watch(self.app, "findings", self._findings_changed, init=False)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.open_subject()
            self._findings_changed()
            self._view.investigate()

    def open_subject(self) -> None:
        if (subject := self.app.subject) and subject != self._opened:
            self._opened, self.seeks_the_decisive_move = subject, subject.moves is None
            study = Study.at_the_end(subject.match.tree)
            self.study = study if subject.moves is None else study.go_to(subject.moves)

    def _findings_changed(self) -> None:
        decisive = self.app.findings.review(self.study.tree.main).decisive
        if decisive and self.seeks_the_decisive_move:
            self.go_to(self.study.tree.main.moves[: decisive.ply])
            self._view.board.cursor = decisive.cell
        self._show()

    def watch_study(self, earlier: Study, study: Study) -> None:
        """After a step back the cursor shows the move that was made, and else the last move."""
        self._show()
        if (
            study.ply < len(study.branch)
            and study.game.play(study.branch[study.ply]) == earlier.game
        ):
            self._view.board.cursor = study.branch[study.ply]
        elif study.game.last_move is not None:
            self._view.board.cursor = study.game.last_move
        if self.is_active:
            self._view.investigate()

    def _show(self) -> None:
        if self.is_active:
            self._view.scene = Scene(
                self.study,
                self.app.findings,
                unproven=self._opened.match.unproven if self._opened else (),
            )
            self._status.status = study_status(self.study, self.app.findings, self.can_play_on)
            self._tabs.note.lines = [study_note(self.study, self.app.findings)]
            self.refresh_bindings()

    @property
    def can_play_on(self) -> bool:
        return True

    def go_to(self, moves: Moves) -> None:
        """Moves that are new to the tree are saved with its game."""
        self.seeks_the_decisive_move = False
        if self._opened and self.study.tree.branch_through(moves) is None:
            if self._opened.match.id == self.app.match.id:
                self.app.match = self.app.match.with_help().with_variation(moves)
            else:
                self.app.session.store.save_variation(self._opened.match, moves)
        self.study = self.study.go_to(moves)

    def vary(self, cell: Cell) -> None:
        self.go_to(self.study.game.play(cell).moves)

    def action_step(self, plies: int) -> None:
        self.seeks_the_decisive_move = False
        self.study = self.study.step(plies)

    def on_board_played(self, message: Board.Played) -> None:
        game = self.study.game
        if message.cell == game.last_move and self.can_play_on:
            before = self.app.findings.analysis(game.positions[-2])
            if Turn(len(game.moves), message.cell, before).mistake:
                self._practise(game.until(-1), Level.PERFECT, coached=True)
                return
        try:
            self.vary(message.cell)
        except InputError as error:
            self.app.notice = sentence(error.cause)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.go_to(message.target)

    def position_to_study(self) -> Position:
        return self.app.findings.review(self.study.game).position_to_study

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "main_line":  # On the main line, Escape belongs to the app.
            return not self.study.on_the_main_line
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        if action == "play_on" and not self.can_play_on:
            return "Playing on is off in a room."
        if action in ("play_on", "best_move") and self.study.game.position.finished:
            return "The game ends here. Step back first."
        return None

    def action_choose(self, step: int) -> None:
        self.seeks_the_decisive_move = False
        board, moves = self._view.board, self._view.scores.moves
        if moves and self.study.game.position.moves:
            row = moves.index(board.cursor) + step if board.cursor in moves else 0
            board.cursor = moves[max(0, min(row, len(moves) - 1))]

    def action_main_line(self) -> None:
        self.go_to(self.study.main_line_moves)

    def action_best_move(self) -> None:
        if (cell := self.app.findings.next_best_move(self.study.game)) is None:
            self.app.notice = "No best move is proven yet."
        else:
            self.vary(cell)

    def action_play_on(self) -> None:
        def chosen(level: Level | None) -> None:
            if level:
                self._practise(self.study.game, level, coached=False)

        self.app.push_screen(
            PlayOnDialog(self.study.game.position, self.app.match.seats.level), chosen
        )

    def _practise(self, game: Game, level: Level, coached: bool) -> None:
        seats = Seats(Side(game.position.turn.lower()), level)
        self.app.play(self.app.match.practise(self.study.tree.with_main(game), seats, coached))

    def action_copy(self) -> None:
        self.copy_game(self.study.whole_game)
