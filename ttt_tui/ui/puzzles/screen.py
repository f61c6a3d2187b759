"""One puzzle after another, each played to its end."""

import asyncio

from ttt_tui.game import Game, GameTree
from ttt_tui.play.games import review_command
from ttt_tui.play.study import Study
from ttt_tui.puzzles.maker import NoPuzzleError
from ttt_tui.puzzles.menu import PuzzleMenu
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, Solving
from ttt_tui.puzzles.words import progress_line, solving_banner, solving_lines, solving_status
from ttt_tui.text.spans import Span
from ttt_tui.text.words import sentence
from ttt_tui.ui.clipboard import copy
from ttt_tui.ui.frames.game import GameScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import Card, Scene

_MAKING = "Making a puzzle…"


class PuzzleScreen(GameScreen[PuzzleMenu]):
    BINDINGS = [
        bind("enter,space", "finish", "back to the lists"),
        bind("enter,space", "request('put_away')", "next puzzle"),
        bind("hint", "request('ask_for_a_hint')", "hint", "Hint: the idea, then the move"),
        bind("undo", "request('undo')", "undo", "Undo, back to your turn"),
        bind("copy", "copy", about="Copy this puzzle"),
        bind("escape", "leave", "back", "Back to the lists"),
    ]

    _waiting_words = _MAKING

    @property
    def solving(self) -> Solving:
        assert self.model.solving, "this screen is only shown while a puzzle is open"
        return self.model.solving

    receiver = solving

    def show(self) -> None:
        solving = self.solving
        attempt = solving.attempt
        hint = solving.hint(self.workspace.findings)
        waiting = [Span(self._waiting_words)]
        title = "Puzzle" if solving.source is BY_LEVEL else solving.source.title
        card = Card(title, [waiting])
        if attempt:
            card = Card(title, solving_lines(solving, attempt), solving_banner(attempt))
        self.view.scene = Scene(
            Study.at_the_end(GameTree(solving.game)),
            self.workspace.findings,
            shows_scores=False,
            playable=attempt is not None and not attempt.over,
            card=card,
            explained=solving.explained_move(self.workspace.findings),
            pointer=hint.cell if hint else None,
            identity=attempt and attempt.puzzle,
        )
        self.status_bar.status = solving_status(solving, attempt, hint) if attempt else waiting
        self.tab_bar.note.lines = [progress_line(solving.source, solving.practice)]

    async def do_work(self) -> None:
        """Do what is not the player's to do: make a puzzle, judge a move, or reply."""
        solving = self.solving
        session = self.session
        if solving.attempt is None:
            await self._begin_the_next()
        elif attempt := await session.thinker.answer(solving.next_step):
            if not solving.is_being_judged:
                self.investigate()
                await asyncio.sleep(session.pace if attempt.wrong_ply else session.pace / 3)
            self.change(solving.advance, attempt)
        else:
            self.investigate()
            await session.thinker.run(solving.prepare)

    async def _begin_the_next(self) -> None:
        try:
            puzzle = await self.session.thinker.run(self.solving.find)
        except NoPuzzleError as error:
            remedy = " Escape leads to the choice of board." if error.advice else ""
            self._waiting_words = sentence(error.cause) + remedy
            self.update()
        else:
            self.change(self.solving.begin, puzzle)

    def on_board_played(self, message: Board.Played) -> None:
        self.change(self.solving.play, message.cell)

    def conditions(self) -> dict[str, bool]:
        is_over = bool(self.solving.attempt and self.solving.attempt.over)
        return {"finish": is_over and self.solving.source is DAILY, "put_away": is_over}

    def action_finish(self) -> None:
        self._waiting_words = _MAKING
        self.change(self.model.leave_the_puzzle)

    action_leave = action_finish

    def action_copy(self) -> None:
        copy(self, review_command(Game(self.solving.game.start)))
