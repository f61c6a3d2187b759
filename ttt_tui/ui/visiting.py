"""What the app does about friends: the ways to play one, and the news from a room."""

import socket
from functools import partial
from typing import TYPE_CHECKING

from ttt_tui.game.errors import RefusedError
from ttt_tui.play.match import Side
from ttt_tui.play.settings import Setup
from ttt_tui.rooms.lobby import Lobby
from ttt_tui.rooms.view import News, RoomAction, RoomView
from ttt_tui.ui.dialogs.friend import FriendDialog, RoomDialog
from ttt_tui.ui.tabs import TABS, TabRecord

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp


def listen_to_the_lobby(app: "TttApp", lobby: Lobby) -> None:
    lobby.on_news = lambda news: app.call_later(_hear, app, news)
    if lobby.wanted:
        lobby.join(*lobby.wanted)


def offer_to_play_a_friend(app: "TttApp") -> None:
    session = app.session
    lobby = session.lobby
    rules = app.game.match.position.rules

    def chosen(setup: Setup | None) -> None:
        if setup and lobby and setup.seats.side is not Side.BOTH:
            lobby.make(setup.start)
        elif setup:
            app.play(partial(app.game.begin, app.game.match.next_game(*setup)))

    if lobby:
        app.push_screen(RoomDialog(rules, session.charset, lobby.find), chosen)
    else:  # A guest is at another computer than the one that runs the game.
        host = "HOST" if session.guest else socket.gethostname()
        app.push_screen(FriendDialog(rules, session.charset, host), chosen)


def check_tab(tab: TabRecord, room: RoomView) -> None:
    """Raises `RefusedError` for a tab that this visitor may not open just now."""
    if tab.screen_in_a_room is None:
        raise RefusedError("That is off in a room. Leave it first, in the Play tab.")
    action = RoomAction.REVIEW if tab.name == "analyze" else RoomAction.SEE_SCORES
    if tab.name != "play" and (reason := room.refusal(action)):
        raise RefusedError(reason)


def _hear(app: "TttApp", news: News) -> None:
    if isinstance(news, str):
        if isinstance(app.screen, RoomDialog):
            app.screen.show_fault(news)
        else:
            app.notice = news
        return
    earlier = app.room
    app.room = news
    # A new room, seat or game leaves no review, tree or dialog open.
    if news is None or not earlier or earlier.you != news.you or earlier.finished > news.finished:
        while app.screen.is_modal:
            app.pop_screen()
        app.show_tab(TABS["play"])
