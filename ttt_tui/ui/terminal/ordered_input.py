"""An app that handles each key, paste and click to its end before it looks at the next.

Textual would pass them through several queues, where a later one can overtake an earlier one. Over
a slow link they arrive together, and the wrong cell would be played.
"""

import asyncio
import time

from textual import events
from textual.app import App
from textual.binding import ActiveBinding
from textual.screen import Screen

_LONGEST_WAIT = 2.0

# Textual's drivers for Windows and the browser name these keys of the keypad apart.
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "equal": ("equals_sign", "="),
    "decimal": ("full_stop", "."),
    "divide": ("slash", "/"),
}


def usual_keys(key: events.Key) -> list[events.Key]:
    """The keys that the app sees for one that a terminal sent, the same on every terminal."""
    if key.key in _KEYPAD:
        name, character = _KEYPAD[key.key]
        return [events.Key(name, key.character or character)]
    # They also take Escape and a quick key for Alt and that key.
    if key.key.startswith("alt+") and key.character:
        return [events.Key("escape", None), events.Key(key.character, key.character)]
    return [key]


class OrderedInputApp(App[None], inherit_bindings=False):
    _last_press: tuple[events.MouseDown, Screen[object]] | None = None

    def before_input(self) -> None:
        """Called before each key or click is handled."""

    def refuse(self, binding: ActiveBinding) -> None:
        """Called for a key whose action is disabled."""

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste | events.MouseDown | events.MouseUp):
            await super().on_event(event)
        # An event that has bubbled back up is spent, and so is one that comes after a quit.
        elif event.is_forwarded or self.return_code is not None:
            return
        elif isinstance(event, events.Key):
            for key in usual_keys(event):
                await self._handle_key(key)
        else:
            await self._handle_click_or_paste(event)

    async def _handle_click_or_paste(self, event: events.Event) -> None:
        await self._until_handled()
        self.app_focus = True
        if not isinstance(event, events.MouseUp):
            self.before_input()
        if not self._is_a_stray_second_click(event):
            await super().on_event(event)
        await self._until_handled()  # A click in the footer queues a key.

    async def _handle_key(self, key: events.Key) -> None:
        await self._until_handled()
        self.app_focus = True
        self.before_input()
        if key.key == "ctrl+c":  # It quits even where a field or a dialog has a use for it.
            await self.action_quit()
        elif (active := self.screen.active_bindings.get(key.key)) is None:
            await super().on_event(key)
        elif active.enabled:
            await self.run_action(active.binding.action, active.node)
        else:
            self.refuse(active)

    def _is_a_stray_second_click(self, event: events.Event) -> bool:
        """The second half of a double click must not land on a screen that the first opened."""
        if not isinstance(event, events.MouseDown | events.MouseUp):
            return False
        if self._last_press:
            press, screen = self._last_press
            is_quick = event.time - press.time < self.CLICK_CHAIN_TIME_THRESHOLD
            if is_quick and event.offset == press.offset and screen is not self.screen:
                return True
        if isinstance(event, events.MouseDown):
            self._last_press = (event, self.screen)
        return False

    async def _until_handled(self) -> None:
        """Wait until the screen in front is mounted, and none of its widgets has a message left."""
        deadline = time.monotonic() + _LONGEST_WAIT
        quiet_turns = 0
        while quiet_turns < 2 and time.monotonic() < deadline:
            nodes = self.screen.walk_children(with_self=True)
            busy = any(node.is_running and node.message_queue_size for node in nodes)
            quiet_turns = 0 if busy or not self.screen.is_mounted else quiet_turns + 1
            await asyncio.sleep(0)
