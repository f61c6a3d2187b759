"""The Analyze tab: a game as a tree of variations, with every move's score and reason."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.reactive import var

from ttt_tui.engine.opponents import Level
from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Moves
from ttt_tui.game.tree import GameTree
from ttt_tui.play.study import Study, study_note, study_status
from ttt_tui.ui.dialogs.new_game import PlayOnDialog
from ttt_tui.ui.keys import bind
from ttt_tui.ui.screens.game import GameScreen
from ttt_tui.ui.screens.tab import Subject
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import Scene
from ttt_tui.ui.widgets.text import Text

_STEP = "Step back or forth"
_CHOOSE = "Choose among the moves"


class AnalyzeScreen(GameScreen):
    TAB = "analyze"
    CAN_PRACTISE: ClassVar[bool] = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "try_again", "try again", tooltip="On a mistake: try again"),
        bind("left", "step(-1)", "back", _STEP),
        bind("right", "step(1)", "on", _STEP),
        bind("undo", "step(-1)", about=_STEP),
        bind("redo", "step(1)", about=_STEP),
        Binding("home", "step(-99)", show=False, tooltip="The start or the end"),
        Binding("end", "step(99)", show=False, tooltip="The start or the end"),
        bind("up", "choose(-1)", about=_CHOOSE),
        bind("down", "choose(1)", about=_CHOOSE),
        Binding("escape", "main_line", "main line", tooltip="Return to the main line"),
        bind("hint", "best_move", "best move", "Hint: play the best move"),
        bind("play_from_here", "play_from_here", "play on", "Play on from here"),
        bind("copy", "copy", "copy", "Copy this line of play"),
    ]

    study = var(Study(), init=False)

    def __init__(self) -> None:
        super().__init__(analyzes=True)
        self._opened: Subject | None = None
        self.seeks_the_decisive_move = False
        """It goes there once that move is proven, unless the user has done something first."""

    def on_mount(self) -> None:
        self.watch(self.app, "subject", self._open, init=False)
        self.watch(self.app, "findings", self._seek, init=False)

    def on_screen_resume(self) -> None:
        self._open()

    def _open(self) -> None:
        if self.is_active:
            self.open_subject()
            self._seek()

    def open_subject(self) -> None:
        if (subject := self.app.subject) and subject != self._opened:
            study = Study.at_the_end(subject.match.tree)
            self._opened = subject
            self.seeks_the_decisive_move = subject.moves is None
            self.study = study if subject.moves is None else study.go_to(subject.moves)

    def _seek(self) -> None:
        if self.is_active and self.seeks_the_decisive_move:
            moves = self.study.deciding_moves(self.app.findings)
            if moves is not None:
                self.go_to(moves)

    def watch_study(self, earlier: Study, study: Study) -> None:
        self.restart()
        if (cell := study.cell_to_show(earlier, self.app.findings)) is not None:
            self.view.board.cursor = cell

    def show(self) -> None:
        findings = self.app.findings
        mistake = self.study.mistake(findings) if self.CAN_PRACTISE else None
        unproven = self._opened.match.unproven if self._opened else ()
        self.view.scene = Scene(self.study, findings, unproven=unproven)
        self.view.board.enter_left_at = mistake.cell if mistake else None
        self.status_bar.status = study_status(self.study, findings)
        self.tab_bar.note.lines = [[study_note(self.study, findings)]]

    def go_to(self, moves: Moves) -> None:
        """Moves that are new to the tree are saved with its game."""
        self.seeks_the_decisive_move = False
        if self._opened and self.study.tree.branch_through(moves) is None:
            if self._opened.match.id == self.app.game.match.id:
                self.app.change_game(partial(self.app.game.add_variation, moves))
            else:
                self.app.session.store.save_variation(self._opened.match, moves)
        self.study = self.study.go_to(moves)

    def vary(self, cell: Cell) -> None:
        """Raises `ImpossibleError` for an illegal move."""
        self.go_to(self.study.game.play(cell).moves)

    def on_board_played(self, message: Board.Played) -> None:
        self.app.request(partial(self.vary, message.cell))

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.go_to(message.target)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "main_line":  # On the main line, Escape belongs to the app.
            return not self.study.on_the_main_line
        if action == "try_again":
            return self.view.board.enter_left_at is not None
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        if action == "play_from_here" and not self.CAN_PRACTISE:
            return "Playing on is off in a room."
        if action in ("play_from_here", "best_move") and self.study.game.position.finished:
            return "The game ends here. Step back first."
        return None

    def action_step(self, plies: int) -> None:
        self.seeks_the_decisive_move = False
        self.study = self.study.step(plies)

    def action_choose(self, step: int) -> None:
        self.seeks_the_decisive_move = False
        board = self.view.board
        if moves := self.view.scores.moves:
            row = moves.index(board.cursor) + step if board.cursor in moves else 0
            board.cursor = moves[max(0, min(row, len(moves) - 1))]

    def action_main_line(self) -> None:
        self.go_to(self.study.main_line_moves)

    def action_best_move(self) -> None:
        if (cell := self.app.findings.next_best_move(self.study.game)) is None:
            self.app.notice = "No best move is proven yet."
        else:
            self.vary(cell)

    def action_try_again(self) -> None:
        if mistake := self.study.mistake(self.app.findings):
            self._practise(self.study.before(mistake), Level.PERFECT, coached=True)

    def action_play_from_here(self) -> None:
        def chosen(level: Level | None) -> None:
            if level:
                self._practise(self.study.tree.with_main(self.study.game), level, coached=False)

        dialog = PlayOnDialog(self.study.game.position, self.app.game.match.seats.level)
        self.app.push_screen(dialog, chosen)

    def _practise(self, tree: GameTree, level: Level, coached: bool) -> None:
        self.app.play(partial(self.app.game.practise, tree, level, coached))

    def action_copy(self) -> None:
        self.copy_game(self.study.whole_game)
