"""What the app does for a visitor to a server: the way into a room, and the news from it."""

from typing import TYPE_CHECKING

from ttt_tui.game.errors import RefusedError
from ttt_tui.game.position import Position
from ttt_tui.play.settings import Setup
from ttt_tui.rooms.lobby import Lobby
from ttt_tui.rooms.view import News, RoomAction, RoomView
from ttt_tui.ui.dialogs.new_game import FriendDialog
from ttt_tui.ui.tabs import TABS, TabRecord

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp


def listen_to_the_lobby(app: "TttApp", lobby: Lobby) -> None:
    lobby.on_news = lambda news: app.call_later(_hear, app, news)
    if lobby.wanted:
        lobby.join(*lobby.wanted)


def offer_to_play_a_friend(app: "TttApp") -> None:
    if (lobby := app.session.lobby) is None:
        app.notice = "To play a friend, run 'ttt-tui serve' and both connect to it with ssh."
        return

    def chosen(setup: Setup | None) -> None:
        if setup:
            lobby.make(setup.start)

    setup = Setup(Position(app.game.match.position.rules))
    app.push_screen(FriendDialog(setup, app.session.charset), chosen)


def check_tab(tab: TabRecord, room: RoomView) -> None:
    """Raises `RefusedError` for a tab that this visitor may not open just now."""
    if tab.screen_in_a_room is None:
        raise RefusedError("That is off in a room. Leave it first, in the Play tab.")
    action = RoomAction.REVIEW if tab.name == "analyze" else RoomAction.SEE_SCORES
    if tab.name != "play" and (reason := room.refusal(action)):
        raise RefusedError(reason)


def _hear(app: "TttApp", news: News) -> None:
    if isinstance(news, str):
        app.notice = news
        return
    earlier = app.room
    app.room = news
    # A new room, seat or game leaves no review, tree or dialog open.
    if news is None or not earlier or earlier.you != news.you or earlier.finished > news.finished:
        while app.screen.is_modal:
            app.pop_screen()
        app.show_tab(TABS["play"])
