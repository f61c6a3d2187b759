"""An app that can send a widget's changed rows straight to the terminal.

For any change, however small, Textual's compositor cuts up the lines of every widget nearby. That
would be half of what a key costs, and the cost of a key decides how many visitors a server holds.
Widgets side by side on the screen in front need no composing.
"""

import asyncio
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

_SECONDS_BETWEEN_PATCHES = 1 / 60


class _Patch(CompositorUpdate):
    def __init__(self, pieces: list[tuple[Offset, Strip]]) -> None:
        self._pieces = pieces

    def render_segments(self, console: Console) -> str:
        """Each jump of the cursor goes inside a segment, so a style can run on across it."""
        segments = []
        for (x, y), (first, *rest) in self._pieces:
            segments += [Segment(f"\x1b[{y + 1};{x + 1}H{first.text}", first.style), *rest]
        return Strip(Segment.simplify(segments)).render(console)


class PatchingApp(App[None], inherit_bindings=False):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._stale_rows: dict[Widget, set[int]] = {}
        self._patched_at = 0.0

    def repaint(self, widget: Widget, rows: Iterable[int]) -> None:
        """Have some of a widget's rows sent again. All that one key changes goes in one patch."""
        if not self._stale_rows:
            self._patch_when_due()
        self._stale_rows.setdefault(widget, set()).update(rows)

    def _patch_when_due(self) -> None:
        due = self._patched_at + _SECONDS_BETWEEN_PATCHES
        asyncio.get_running_loop().call_at(due, self._patch)

    def _patch(self) -> None:
        self._patched_at = asyncio.get_running_loop().time()
        if not self.is_running or not self.screen_stack:
            return
        if self._batch_count:  # Textual would drop the patch.
            self._patch_when_due()
            return
        stale, self._stale_rows = self._stale_rows, {}
        pieces = []
        for widget, rows in stale.items():
            if widget.children:
                widget.refresh()  # A patch would paint over the children.
            else:
                pieces += self._pieces(widget, rows)
        if pieces:
            self._display(self.screen, _Patch(pieces))  # type: ignore[arg-type]

    def _pieces(self, widget: Widget, rows: set[int]) -> list[tuple[Offset, Strip]]:
        """What can be seen of those rows, each with its place on the screen."""
        try:
            place = self.screen.find_widget(widget)
        except NoWidget:  # It is hidden, and will be painted whole when it is shown.
            return []
        seen = place.visible_region
        crop = seen.translate(-place.region.offset)
        return [
            (Offset(seen.x, seen.y + index), strip)
            for index, strip in enumerate(widget.render_lines(crop) if seen else ())
            if crop.y + index in rows
        ]
