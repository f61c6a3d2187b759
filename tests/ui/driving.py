"""Runs the app under Textual's pilot, and reads its screen as text."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events

from tests.command import PATIENCE
from ttt_tui.engine.opponents import Level
from ttt_tui.game.tree import GameTree
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.settings import Settings
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options
from ttt_tui.store.store import Store
from ttt_tui.ui.app import TttApp
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import GameView
from ttt_tui.workspace.workspace import Workspace

LOST = {"moves": "1 2 5 9 7 4 3", "side": "o"}
"""A game that O lost with its first move."""

_NAMES = {"?": "question_mark", "!": "exclamation_mark", "=": "equals_sign", ".": "full_stop"}
_NAMES |= {"+": "plus", "-": "minus"}


def key_event(key):
    return events.Key(_NAMES.get(key, key), key if len(key) == 1 else None)


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.workspace = pilot.app.workspace

    @property
    def screen(self):
        return self.app.screen

    @property
    def match(self):
        return self.workspace.game.match

    @property
    def lines(self):
        self.screen._on_timer_update()
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def position(self):
        return self.screen.query_one(GameView).scene.position

    @property
    def board(self):
        return "/".join(self.position.rows)

    @property
    def cursor(self):
        return self.screen.query_one(Board).cursor

    def words_in(self, selector):
        """A panel's text as one line, whatever its wrapping."""
        x, y, width, height = self.screen.query_one(selector).content_region
        return " ".join(
            " ".join(line[x : x + width] for line in self.lines[y : y + height]).split()
        )

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, at this screen:\n{self.text}"
            await asyncio.sleep(0.005)

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def settle(self):
        """Wait until no worker runs, no message is left, and the screen has been laid out."""
        deadline = time.monotonic() + PATIENCE
        quiet_turns = 0
        while quiet_turns < 6:
            assert time.monotonic() < deadline, f"still busy, at this screen:\n{self.text}"
            is_paused = self.app.session.thinker.is_paused
            is_working = not is_paused and any(not w.is_finished for w in self.app.workers)
            await asyncio.sleep(0.002 if is_working or self.app._batch_count else 0)
            quiet_turns = 0 if is_working or self._has_more_to_do() else quiet_turns + 1

    def _has_more_to_do(self):
        screen = self.screen
        if screen._layout_required or screen._callbacks or screen._scroll_required:
            screen._on_timer_update()
            screen.check_idle()
            return True
        nodes = (self.app, *screen.walk_children(with_self=True))
        is_busy = any(not node.is_mounted or node.message_queue_size for node in nodes[1:])
        return is_busy or self.app.message_queue_size or self.app._batch_count

    async def send(self, *messages):
        """As over a slow link: all of them arrive before the first is handled."""
        done = []
        for message in messages:
            self.app.post_message(message)
        self.app.call_later(done.append, True)
        await self.until(lambda: done or not self.app.is_running)

    async def press_at_once(self, keys):
        await self.send(*map(key_event, keys.split()))

    async def press(self, keys):
        """Press keys, as in `"u left enter"`, and let the engine finish after each."""
        for key in keys.split():
            await self.send(key_event(key))
            await self.settle()

    def open_tab(self, name):
        self.workspace.do(lambda: self.workspace.open_tab(name))

    async def paste(self, text):
        await self.send(events.Paste(text))
        await self.settle()

    async def click(self, words, times=1):
        """Click on the first place where some words stand, as a terminal would report it."""
        y, line = next(((y, line) for y, line in enumerate(self.lines) if words in line), (0, ""))
        assert line, f"no {words!r} in:\n{self.text}"
        await self.click_at(line.index(words) + len(words) // 2, y, times)

    async def click_at(self, x, y, times=1):
        self.app.CLICK_CHAIN_TIME_THRESHOLD = 0
        for _ in range(times):
            kinds = (events.MouseDown, events.MouseUp)
            await self.send(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds))
            await self.settle()
            self.app.CLICK_CHAIN_TIME_THRESHOLD = PATIENCE


@asynccontextmanager
async def showing(workspace, size=(80, 24), settle=True, thinker=None, **options):
    session = Session(workspace, **{"pace": 0} | options)
    session.thinker = thinker or session.thinker
    app = TttApp(session)
    app.DOUBLE_PRESS_SECONDS = 0  # A test's keys are quicker than anyone's.
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        if settle:
            await user.settle()
        yield user
        # A real exit stops the timers before it closes the screens, and `run_test` alone does not.
        app.exit()
        async with asyncio.timeout(PATIENCE):
            while app.is_running:
                await asyncio.sleep(0)
    workspace.store.close(PATIENCE)


def running(store=None, match=None, settings=None, tab="play", prepare=None, **options):
    """The app on a workspace of its own, which `prepare` may set up as a command would."""
    workspace = Workspace(
        store or Store(None),
        match,
        seed=options.pop("seed", 1),
        is_a_guest=options.pop("guest", False),
        lobby=options.pop("lobby", None),
    )
    workspace.game.settings = settings or Settings(welcomed=True)
    workspace.notice = options.pop("notice", "")
    workspace.save()
    workspace.show(tab)
    if prepare:
        prepare(workspace)
    return showing(workspace, **options)


def playing(position=None, moves="", side="x", level="perfect", rules=None, **options):
    """The Play tab. `rules` holds the reader's options, such as `size`."""
    game = read_game(position, moves, Options(**rules or {}))
    return running(match=Match(GameTree(game), Seats(Side(side), Level(level)), seed=1), **options)


def resumed(home, tab="play", **options):
    """The app as it starts again, with what the last run has saved in a folder."""
    workspace = Workspace(Store(home), seed=1)
    workspace.recall(resume=True)
    workspace.show(tab)
    return showing(workspace, **options)
