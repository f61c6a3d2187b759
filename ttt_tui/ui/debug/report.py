"""The report of `check`, wrapped to the width that it is given."""

import re

from textual.content import Content
from textual.geometry import Size

from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Lines, text_of
from ttt_tui.ui.content import content
from ttt_tui.ui.dialogs.dialog import ReadingDialog
from ttt_tui.ui.widgets.text import Text

_MARGIN = re.compile(r".{0,14} {2}")
"""A line's indent, or the row of a small board that stands to the left of its words."""


class ReportText(Text):
    """A long line goes on under its own words, and so keeps clear of a board beside it."""

    DEFAULT_CSS = "ReportText { text-wrap: nowrap; text-overflow: clip; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wrapped(width))

    def render(self) -> Content:
        return content(self._wrapped(self.size.width))

    def _wrapped(self, width: int) -> Lines:
        rows = []
        for line in self.lines:
            margin = _MARGIN.match(text_of(line))
            rows += wrap(line, width, indent=margin.end() if margin else 0)
        return rows


class ReportDialog(ReadingDialog):
    HEADING = "Full report"
