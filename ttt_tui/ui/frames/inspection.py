"""What the screens that look at a fallible player share: the board, its keys and its controls."""

import asyncio
from functools import partial
from typing import ClassVar, Generic

from textual import work
from textual.binding import BindingType

from ttt_tui.engine.engine import table_for
from ttt_tui.game.position import Player
from ttt_tui.game.rules import CLASSIC
from ttt_tui.play.inspection import Activity, Inspection, P, WrongMove
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.drawing.legend import SCORE_NOTES, SCORE_SIGNS, Sign, legend_lines
from ttt_tui.ui.drawing.picture import picture_caption
from ttt_tui.ui.drawing.tile import Tile, tiles_of
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.controls import Control
from ttt_tui.ui.widgets.why import WhyPanel

_STEP = "Its previous or next mistake"


class InspectionScreen(TabScreen, Generic[P]):
    """A subclass composes `board`, `why` and `controls` among its own widgets.

    The board has a cursor only in a game. Otherwise the arrows step through the mistakes.
    """

    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)", about=_STEP),
        bind("right", "step(1)", "mistakes", _STEP, shown_as="←→"),
        bind("play_from_here", "play_from_here", "play it", "Play against it from here"),
        bind("undo", "undo", "undo", "Undo, back to your turn"),
        bind("rematch", "rematch", "rematch", "Rematch, with the sides changed"),
    ]

    def __init__(self, inspection: Inspection[P], session: Session) -> None:
        super().__init__(session)
        self.inspection = inspection
        self.board = Board(session.charset)
        self.board.add_class("panel")
        self.why = WhyPanel(session.charset)
        self.controls = [
            Control("Next mistake", "next_mistake"),
            Control("Play against it", "play_against"),
            Control("Watch it lose", "watch"),
        ]

    def show(self) -> None:
        inspection = self.inspection
        is_a_game = inspection.activity is Activity.PLAYING
        self.board.playable = is_a_game and not inspection.game.position.finished
        self.board.border_title = inspection.title
        self.board.shown = Tiles(CLASSIC, self.tiles())
        self.status_bar.status = inspection.status

    def tiles(self) -> list[Tile]:
        """The proven scores, with signs for the player's move and for its mistake in a game."""
        inspection = self.inspection
        game = inspection.game
        viewer = -1 if game.position.turn is inspection.its_side else 1
        tiles = tiles_of(game.position, table_for(CLASSIC).look_up(game.position), viewer)
        if game.last_move is not None:
            tiles[game.last_move] = tiles[game.last_move]._replace(sign="•")
        if (cell := inspection.its_move) is not None:
            tiles[cell] = tiles[cell]._replace(is_chosen=True)
        if wrong := inspection.wrong_move:
            cell = wrong.game.moves[-1]
            tiles[cell] = tiles[cell]._replace(sign="?" if tiles[cell].mark else "")
        return tiles

    def show_why(self, wrong: WrongMove, cause: str = "") -> None:
        """Say why the player chose a move, where that is known, and show why the move is bad."""
        words = f"{cause} {wrong.words}".strip()
        caption = picture_caption(wrong.reason, wrong.game, self.inspection.game)
        self.why.show(wrong.reason, [Span(words)], caption)

    def signs(self) -> list[Sign]:
        """The signs that are on the board."""
        tiles = self.board.shown.tiles
        corners = {tile.sign for tile in tiles}
        signs = {
            **dict.fromkeys(SCORE_SIGNS, any(tile.value for tile in tiles)),
            Sign("▸", "on the board: the move that it plays"): any(t.is_chosen for t in tiles),
            Sign("?", "its latest mistake in this game", Role.LOSS): "?" in corners,
            Sign("•", "the last move"): "•" in corners,
        }
        return [sign for sign, is_shown in signs.items() if is_shown and self.board.display]

    def legend(self) -> list[Line]:
        mistake = "A mistake is a move with a lower score than the best. A slower win is none."
        return legend_lines(self.signs(), [SCORE_NOTES[0], mistake] if self.board.display else [])

    def start_work(self) -> None:
        self._play_the_next_move()

    @work(exclusive=True, group="watch")
    async def _play_the_next_move(self) -> None:
        if self.inspection.can_advance:
            await asyncio.sleep(1.5 * self.session.pace)
            self.change(self.inspection.advance)

    def on_resize(self) -> None:
        self.call_after_refresh(self.update)

    def on_board_played(self, message: Board.Played) -> None:
        self.change(partial(self.inspection.play, message.cell))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_mistake" and self.has_class("-narrow"):
            return False  # There is no room for its button, and the arrows do the same.
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        return self.inspection.refusal("step" if action == "next_mistake" else action)

    def action_step(self, steps: int) -> None:
        self.change(partial(self.inspection.step, steps))

    def action_next_mistake(self) -> None:
        self.action_step(1)
        self.focus_body()

    def action_play_against(self) -> None:
        self.change(partial(self.inspection.play_against, Player.X))
        self.board.centre_cursor(self.inspection.game.position)
        self.focus_body()

    def action_play_from_here(self) -> None:
        self.change(self.inspection.play_from_here)
        self.board.centre_cursor(self.inspection.game.position)

    def action_watch(self) -> None:
        self.change(self.inspection.watch)
        self.focus_body()

    def action_rematch(self) -> None:
        self.change(self.inspection.rematch)

    def action_undo(self) -> None:
        self.change(self.inspection.undo)
