"""The Analyze tab: a game as a tree of variations, with every move's score and reason."""

from functools import partial

from ttt_tui.play.analysis_board import AnalysisBoard
from ttt_tui.play.findings import Findings
from ttt_tui.play.in_progress import WITHHELD
from ttt_tui.play.study import study_note, study_status
from ttt_tui.text.spans import paragraph
from ttt_tui.ui.frames.game import GameScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import Card, Scene
from ttt_tui.ui.widgets.text import Text

_STEP = "Step back or forth"
_CHOOSE = "Choose among the moves"


class AnalyzeScreen(GameScreen[AnalysisBoard]):
    BINDINGS = [
        bind("enter,space", "try_again", "try again", "On a mistake: try again"),
        bind("left", "request('step', -1)", "back", _STEP),
        bind("right", "request('step', 1)", "on", _STEP),
        bind("undo", "request('step', -1)", about=_STEP),
        bind("redo", "request('step', 1)", about=_STEP),
        bind("home", "request('step', -99)", about="The start or the end"),
        bind("end", "request('step', 99)", about="The start or the end"),
        bind("up", "choose(-1)", about=_CHOOSE),
        bind("down", "choose(1)", about=_CHOOSE),
        bind("escape", "main_line", "main line", "Return to the main line"),
        bind("hint", "best_move", "best move", "Hint: play the best move"),
        bind("play_from_here", "play_from_here", "play on", "Play on from here"),
        bind("copy", "copy", "copy", "Copy this line of play"),
    ]

    def __init__(self, board: AnalysisBoard, session: Session) -> None:
        super().__init__(board, session, analyzes=True)

    @property
    def _findings(self) -> Findings:
        return Findings() if self.workspace.withholds_scores else self.workspace.findings

    def show(self) -> None:
        board = self.model
        study = board.study
        earlier = self.view.scene.study
        findings = self._findings
        is_withheld = self.workspace.withholds_scores
        mistake = study.mistake(findings) if board.can_practise else None
        self.view.scene = Scene(
            study,
            findings,
            shows_scores=not is_withheld,
            card=Card("Scores", paragraph(WITHHELD)) if is_withheld else None,
            unproven=board.subject.match.unproven if board.subject else (),
        )
        if study != earlier and (cell := study.cell_to_show(earlier, findings)) is not None:
            self.view.board.cursor = cell
        self.view.board.enter_left_at = mistake.cell if mistake else None
        self.status_bar.status = [] if is_withheld else study_status(study, findings)
        self.tab_bar.note.lines = [[study_note(study, self.workspace.findings)]]

    def hear_the_engine(self) -> None:
        if self.model.move_to_seek(self.workspace.findings) is None:
            self.update()
        else:
            self.change(self.model.seek, self.workspace.findings)

    def on_board_played(self, message: Board.Played) -> None:
        self.change(self.model.vary, message.cell)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.change(self.model.go_to, message.target)

    def conditions(self) -> dict[str, bool]:
        """On the main line, Escape belongs to the app."""
        return {
            "main_line": not self.model.study.on_the_main_line,
            "try_again": self.view.board.enter_left_at is not None,
        }

    def refusal(self, action: str) -> str | None:
        if action == "best_move" and self.workspace.withholds_scores:
            return WITHHELD
        return self.model.refusal(action)

    def action_choose(self, step: int) -> None:
        self.model.stay()
        board = self.view.board
        if moves := self.view.scores.moves:
            row = moves.index(board.cursor) + step if board.cursor in moves else 0
            board.cursor = moves[max(0, min(row, len(moves) - 1))]

    def action_main_line(self) -> None:
        self.change(self.model.go_to, self.model.study.main_line_moves)

    def action_best_move(self) -> None:
        self.change(self.model.play_the_best_move, self._findings)

    def action_try_again(self) -> None:
        study = self.model.study
        if mistake := study.mistake(self._findings):
            self.change(partial(self.workspace.practise, study.before(mistake), coached=True))

    def action_play_from_here(self) -> None:
        study = self.model.study
        self.change(self.workspace.practise, study.tree.with_main(study.game))
