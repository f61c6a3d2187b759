"""The app as a visitor to a server has it, with the rooms in this process and no network."""

from contextlib import asynccontextmanager

from tests.rooms.members import Member
from tests.ui.driving import playing
from ttt_tui.rooms.lobby import Lobby


@asynccontextmanager
async def visiting(rooms, wanted=None, name="ada", **options):
    member = Member(rooms, name)
    lobby = Lobby(lambda request: rooms.handle(member, request), wanted)
    member.tell = lambda news: lobby.on_news(news)
    async with playing(lobby=lobby, guest=True, **options) as user:
        yield user
