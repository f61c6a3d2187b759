"""An app that obeys each key, paste and click before it looks at the next.

Textual would pass them through several queues, where a later one can overtake an earlier one. Over
a slow link they arrive together, and the wrong cell would be played.

So no widget or screen is sent a `Key` or a `Paste`, and an `on_key` would never be called. A screen
has its bindings, `take_key` and `take_paste`.
"""

import asyncio

from textual.events import Event, Key, MouseDown, MouseUp, Paste
from textual.widget import AwaitMount

from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.styled_app import StyledApp


class OrderlyApp(StyledApp, inherit_bindings=False):
    async def on_event(self, event: Event) -> None:
        if not isinstance(event, Key | Paste | MouseDown | MouseUp) or event.is_forwarded:
            await super().on_event(event)
        elif self.return_code is None:  # What comes after a quit is not for us.
            await self._obey(event)

    async def _obey(self, event: Key | Paste | MouseDown | MouseUp) -> None:
        while not self.screen.is_mounted:  # The key before has opened it.
            await AwaitMount(self.screen, [self.screen])
        screen = self.screen
        assert isinstance(screen, BaseScreen)
        self.app_focus = True  # Whatever the terminal last reported. A field gets its focus back.
        if not isinstance(event, MouseUp):
            screen.clear_notice()
        if isinstance(event, Key):
            if not screen.take_key(event):
                await self._run_binding(event.key)
        elif isinstance(event, Paste):
            screen.take_paste(event.text)
        else:
            await super().on_event(event)
            nodes = screen.walk_children(with_self=True)
            while any(node.is_running and node.message_queue_size for node in nodes):
                await asyncio.sleep(0)  # The click is still on its way up to the screen.

    async def _run_binding(self, key: str) -> None:
        if not await self._check_bindings(key, priority=True):
            await self._check_bindings(key, priority=False)
