"""What the screens that show a game share: the view, and the worker that proves its scores."""

from collections.abc import Iterator

from textual import work
from textual.app import ComposeResult
from textual.widget import Widget

from ttt_tui.engine.solver import Solver, Stop, after
from ttt_tui.play.findings import Finding, investigate
from ttt_tui.play.games import review_command
from ttt_tui.play.review_words import MISTAKE, SLOWER, UNPROVEN
from ttt_tui.text.spans import Role
from ttt_tui.text.words import PENDING
from ttt_tui.ui.clipboard import copy
from ttt_tui.ui.drawing.legend import SCORE_NOTES, SCORE_SIGNS, Sign
from ttt_tui.ui.frames.tab import M, TabScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.game_view import GameView

_SECONDS_WHILE_HIDDEN = 8.0
"""With the scores hidden, the engine thinks ahead for this long. It is within a guest's limit."""


class GameScreen(TabScreen[M]):
    """A subclass's `show` sets `view.scene`. Each answer of the engine then calls `show` again."""

    AUTO_FOCUS = "Board"
    SIGNS = (
        *SCORE_SIGNS,
        Sign(PENDING, "not yet proven", Role.FAINT),
        Sign("■", "what sets a draw apart"),
        Sign("•", "the last move"),
        Sign("X¹", "a line's first move, in Why", Role.X),
        Sign(MISTAKE, "a mistake", Role.LOSS),
        Sign(SLOWER, "a win, but not the fastest", Role.FAINT),
        Sign(UNPROVEN, "played without a proof", Role.FAINT),
    )
    NOTES = SCORE_NOTES

    def __init__(
        self, model: M, session: Session, *on_the_card: Widget, analyzes: bool = False
    ) -> None:
        super().__init__(model, session)
        self.view = GameView(*on_the_card, analyzes=analyzes)

    def compose_body(self) -> ComposeResult:
        yield self.view

    async def do_work(self) -> None:
        self.investigate()

    @work(exclusive=True, group="investigate", exit_on_error=False)
    async def investigate(self) -> None:
        """Ask the engine about the scene, in a thread, and keep each answer as it comes."""
        scene = self.view.scene
        board = self.view.board
        known = self.workspace.findings
        seconds = None if scene.shows_scores else _SECONDS_WHILE_HIDDEN

        def job(solver: Solver, stop: Stop) -> Iterator[Finding]:
            game = scene.study.whole_game
            stop = after(seconds, stop)
            return investigate(game, scene.study.ply, known, lambda: board.cursor, solver, stop)

        def receive(findings: list[Finding]) -> None:
            self.workspace.findings = self.workspace.findings.including(findings)
            self.hear_the_engine()

        await self.session.thinker.background(job, receive)

    def hear_the_engine(self) -> None:
        self.update()

    def action_copy(self) -> None:
        copy(self, review_command(self.view.scene.study.whole_game))
