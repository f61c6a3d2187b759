"""What the screens that look at a fallible player share: the board, its keys and its controls."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar, Generic

from ttt_tui.engine.engine import solved
from ttt_tui.game import CLASSIC
from ttt_tui.play.inspection import Activity, Inspection, P, WrongMove
from ttt_tui.text.spans import Role, Span
from ttt_tui.ui.drawing.legend import SCORE_NOTES, SCORE_SIGNS, Sign
from ttt_tui.ui.drawing.picture import picture_caption
from ttt_tui.ui.drawing.tile import Tile, tiles_of
from ttt_tui.ui.frames.tab import M, TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.controls import Control
from ttt_tui.ui.widgets.panel import panel
from ttt_tui.ui.widgets.why import WhyPanel

_STEP = "Its previous or next mistake"


class InspectionScreen(TabScreen[M], Generic[M, P]):
    """A subclass composes `board`, `why` and `controls` among its own widgets.

    The board has a cursor only in a game. Otherwise the arrows step through the mistakes.
    """

    AUTO_FOCUS = "Board"
    SIGNS: ClassVar[Sequence[Sign]] = (
        *SCORE_SIGNS,
        Sign("▸", "on the board: the move that it plays"),
        Sign("?", "its latest mistake in this game", Role.LOSS),
        Sign("•", "the last move"),
    )
    NOTES = (
        SCORE_NOTES[0],
        "A mistake is a move with a lower score than the best. A slower win is none.",
    )
    BINDINGS = [
        bind("left", "request('step', -1)", about=_STEP),
        bind("right", "request('step', 1)", "mistakes", _STEP, shown_as="←→"),
        bind("play_from_here", "request('play_from_here')", "play it", "Play against it from here"),
        bind("undo", "request('undo')", "undo", "Undo, back to your turn"),
        bind("rematch", "request('rematch')", "rematch", "Rematch, with the sides changed"),
    ]

    def __init__(self, model: M, inspection: Inspection[P], session: Session) -> None:
        super().__init__(model, session)
        self.inspection = inspection
        self.board = panel(Board())
        self.why = WhyPanel(classes="panel")
        self.controls = [
            Control("Next mistake", "request('step')"),
            Control("Play against it", "request('play_against')"),
            Control("Watch it lose", "request('watch')"),
        ]

    @property
    def receiver(self) -> Inspection[P]:
        return self.inspection

    def show(self) -> None:
        inspection = self.inspection
        is_a_game = inspection.activity is Activity.PLAYING
        if is_a_game and not self.board.playable:
            self.board.centre_cursor(inspection.game.position)
        self.board.playable = is_a_game and not inspection.game.position.finished
        self.board.border_title = inspection.title
        self.board.shown = Tiles(CLASSIC, self.tiles())
        self.status_bar.status = inspection.status

    def tiles(self) -> list[Tile]:
        """The proven scores, with signs for the player's move and for its mistake in a game."""
        inspection = self.inspection
        game = inspection.game
        viewer = -1 if game.position.turn is inspection.its_side else 1
        tiles = tiles_of(game.position, solved(game.position), viewer)
        if game.last_move is not None:
            tiles[game.last_move].sign = "•"
        if (cell := inspection.its_move) is not None:
            tiles[cell].is_chosen = True
        if wrong := inspection.wrong_move:
            tile = tiles[wrong.game.moves[-1]]
            tile.sign = "?" if tile.mark else ""
        return tiles

    def show_why(self, wrong: WrongMove, cause: str = "") -> None:
        """Say why the player chose a move, where that is known, and show why the move is bad."""
        words = f"{cause} {wrong.words}".strip()
        caption = picture_caption(wrong.reason, wrong.game, self.inspection.game)
        self.why.show(wrong.reason, [Span(words)], caption)

    async def do_work(self) -> None:
        if self.inspection.can_advance:
            await asyncio.sleep(1.5 * self.session.pace)
            self.change(self.inspection.advance)

    def on_board_played(self, message: Board.Played) -> None:
        self.change(self.inspection.play, message.cell)

    def action_request(self, name: str, *arguments: object) -> None:
        super().action_request(name, *arguments)
        self.action_focus_body()
