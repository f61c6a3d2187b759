"""Progress through the puzzles by theme, and the record against each level."""

import asyncio
from collections import Counter

from ttt_tui.engine.opponents import Level
from ttt_tui.play.practice import ROUND, Practice
from ttt_tui.play.puzzles import Theme
from ttt_tui.play.store.rows import Record
from ttt_tui.text.layout import meter
from ttt_tui.text.puzzles import THEME_NAMES
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.screens.menu import MenuScreen
from ttt_tui.ui.screens.puzzle import PuzzleScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import Keys

_BAR = 20
_THEMES = list(Theme)


class ProgressScreen(MenuScreen[None]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.practice = Practice({}, session.seed)
        self._record: Record = Counter()

    def heading(self) -> tuple[Line, Line]:
        return [Span("Puzzles", Role.STRONG)], [Span("from easy to hard", Role.FAINT)]

    def items(self) -> list[Line]:
        themes = list(map(self._theme_line, Theme))
        # Where the record does not fit below the list, the list scrolls on into it.
        return themes + self._record_lines() if self.app.size.height < 18 else themes

    def below(self) -> list[Line]:
        if len(self.items()) > len(Theme):
            return []
        return [[Span("  "), *line] for line in self._record_lines()]

    def status(self) -> Line:
        return [Span(f"{ROUND} right answers lead to the next theme. Missed puzzles come back.")]

    def keys(self) -> Keys:
        return [("enter", "practise"), ("↑↓", "choose")]

    def on_mount(self) -> None:
        self.start_work(self._load)

    async def _load(self) -> None:
        store = self.session.store
        results, record = store.results(), store.record()
        self.practice.recall(await asyncio.wrap_future(results))
        self._record = await asyncio.wrap_future(record)
        self.cursor = self.cursor or _THEMES.index(self.practice.easiest_open_theme)
        self.show()

    def on_screen_resume(self) -> None:
        self.show()

    def action_enter(self) -> None:
        if self.cursor < len(_THEMES):
            self.practice.begin(_THEMES[self.cursor])
            self.app.push_screen(PuzzleScreen(self.session, self.practice))

    def _theme_line(self, theme: Theme) -> Line:
        solved, missed, total = self.practice.progress(theme)
        line = [Span(f"{THEME_NAMES[theme]:<15}", Role.STRONG)]
        if self.app.size.width >= 70:
            line += meter(solved, total, _BAR)
        return [
            *line,
            Span(f"{solved:>3} of {total:<4}"),
            Span(f"{missed} missed" if missed else "", Role.LOSS),
        ]

    def _record_lines(self) -> list[Line]:
        lines: list[Line] = [[], [Span(f"{'Your games':<13}  won drawn  lost", Role.FAINT)]]
        for level in Level:
            counts = "".join(f"{self._record[level, score]:>5} " for score in (1, 0, -1))
            lines.append([Span(f"{f'vs {level}':<13}", Role.STRONG), Span(counts)])
        return lines
