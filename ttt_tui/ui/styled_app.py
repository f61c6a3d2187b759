"""An app that keeps to the colours and the characters that its terminal can show."""

import os
from collections.abc import Sequence

from rich.segment import Segment
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter, NoColor

from ttt_tui.text.charset import STAND_INS, Charset
from ttt_tui.ui.palette import Palette, detect_palette, theme_of
from ttt_tui.ui.patching_app import PatchingApp


class _StandIns(LineFilter):
    def __init__(self, charset: Charset) -> None:
        super().__init__()
        self._table = STAND_INS[charset]

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=segment.text.translate(self._table)) for segment in segments]


class StyledApp(PatchingApp, inherit_bindings=False):
    def __init__(self, charset: Charset, light: bool, driver: type[Driver] | None = None) -> None:
        super().__init__(driver, ansi_color=True)
        self.charset = charset
        self.palette = detect_palette(os.environ, self.console.color_system)
        self._line_filters: list[LineFilter] = [NoColor()] if self.palette is Palette.NONE else []
        if charset is not Charset.UNICODE:
            self._line_filters.append(_StandIns(charset))
        self.use_theme(light)

    @property
    def has_themes(self) -> bool:
        return self.palette in (Palette.DARK, Palette.LIGHT)

    def use_theme(self, light: bool) -> None:
        if self.has_themes:
            self.palette = Palette.LIGHT if light else Palette.DARK
        self.register_theme(theme_of(self.palette))
        self.theme = self.palette.value

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters
