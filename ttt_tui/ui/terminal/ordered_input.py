"""An app that handles each key, paste and click to its end before it looks at the next.

Textual would pass them through several queues, where a later one can overtake an earlier one. Over
a slow link they arrive together, and the wrong cell would be played.
"""

import asyncio
import time
from typing import NamedTuple

from textual import events
from textual.app import App
from textual.binding import ActiveBinding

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


class _Press(NamedTuple):
    place: object
    """The key, or where the pointer was."""
    target: object
    time: float

    def is_stray(self, first: "_Press", seconds: float) -> bool:
        """The second half of a double press must not act on what the first half brought up."""
        is_a_double = self.place == first.place and self.time - first.time < seconds
        return is_a_double and self.target != first.target


class OrderedInputApp(App[None], inherit_bindings=False):
    DOUBLE_PRESS_SECONDS = 0.2
    _last_key = _first_click = _Press(None, None, 0)
    _is_dropping = False

    def before_input(self, event: events.Event) -> None:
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
            self.before_input(event)
        if not (isinstance(event, events.MouseEvent) and self._is_a_stray_click(event)):
            await super().on_event(event)
        await self._until_handled()  # A click in the footer queues a key.

    async def _handle_key(self, key: events.Key) -> None:
        await self._until_handled()
        active = self.screen.active_bindings.get(key.key)
        press = _Press(key.key, active and (active.node, active.binding.action), key.time)
        if key.key in ("enter", "space") and press.is_stray(
            self._last_key, self.DOUBLE_PRESS_SECONDS
        ):
            return
        self._last_key = press
        self.app_focus = True
        self.before_input(key)
        if key.key == "ctrl+c":  # It quits even where a field or a dialog has a use for it.
            await self.action_quit()
        elif active is None:
            await super().on_event(key)
        elif active.enabled:
            await self.run_action(active.binding.action, active.node)
        else:
            self.refuse(active)

    def _is_a_stray_click(self, event: events.MouseEvent) -> bool:
        """The footer makes its keys anew, so a key is known by its action."""
        widget = next((each for each, _ in self.screen.get_widgets_at(*event.offset)), None)
        press = _Press(event.offset, getattr(widget, "action", None) or widget, event.time)
        if isinstance(event, events.MouseDown):
            self._is_dropping = press.is_stray(self._first_click, self.CLICK_CHAIN_TIME_THRESHOLD)
            self._first_click = self._first_click if self._is_dropping else press
        return self._is_dropping

    async def _until_handled(self) -> None:
        """Wait until the screen in front is mounted, and none of its widgets has a message left."""
        deadline = time.monotonic() + _LONGEST_WAIT
        quiet_turns = 0
        while quiet_turns < 2 and time.monotonic() < deadline:
            nodes = self.screen.walk_children(with_self=True)
            busy = any(node.is_running and node.message_queue_size for node in nodes)
            quiet_turns = 0 if busy or not self.screen.is_mounted else quiet_turns + 1
            await asyncio.sleep(0)
