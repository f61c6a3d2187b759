"""The Learn tab's approximations: four methods train, and the solved game shows their mistakes."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from ttt_tui.approximations.explanations import estimate_words
from ttt_tui.approximations.measure import Checkpoint
from ttt_tui.approximations.methods import METHODS
from ttt_tui.approximations.training import Trainings
from ttt_tui.approximations.words import comparison_rows, curve_lines, progress_words
from ttt_tui.play.in_progress import WITHHELD
from ttt_tui.play.inspection import Activity
from ttt_tui.text.layout import width_of
from ttt_tui.text.spans import Lines, Role, Span, Tint, faint, paragraph
from ttt_tui.ui.drawing.legend import Sign
from ttt_tui.ui.drawing.tile import Tile
from ttt_tui.ui.frames.inspection import InspectionScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Tiles
from ttt_tui.ui.widgets.controls import Controls
from ttt_tui.ui.widgets.text import FittedText, Text

_CHOOSE = "Choose a method"
_WITHOUT_A_MISTAKE = {
    Activity.BROWSING: "≈ is its estimate of a score, and ▸ its move. "
    "Press → for its simplest mistake, or click on cells to try a position.",
    Activity.PLAYING: "It has made no mistake in this game. If it makes one, this will say why.",
    Activity.WATCHING: "This is a shortest game that it loses. Can you spot its mistake?",
}


class ApproximateScreen(InspectionScreen[Trainings, Checkpoint]):
    CSS = stylesheet(__file__, "approximations")
    SIGNS = (
        *InspectionScreen.SIGNS,
        Sign("≈", "its estimate of a score, which proves nothing", Role.ESTIMATE),
    )
    BINDINGS = [
        bind("up", "next_method(-1)", about=_CHOOSE),
        bind("down", "next_method(1)", "method", _CHOOSE, shown_as="↑↓"),
    ]

    def __init__(self, trainings: Trainings, session: Session) -> None:
        super().__init__(trainings, session.workspace.inspection, session)
        self._table = FittedText(id="methods", title="Wrong moves in 4,520 positions")
        self._about = Text(id="idea")
        self._curve = FittedText(id="curve")
        self._panel = Vertical(self._about, self._curve, id="method", classes="panel")

    def compose_body(self) -> ComposeResult:
        with Container(id="body"):
            yield Vertical(self.board, self.why, id="position")
            yield Vertical(self._table, self._panel, id="training")
        yield Controls(*self.controls)

    def show(self) -> None:
        self.inspection.update(self.model.chosen.latest)
        super().show()
        self._show_the_method()
        self._table.draw = lambda width, _: self._table_lines(width)
        self._explain()
        if self.workspace.withholds_scores:
            self.why.show(None, [Span(WITHHELD)])
            self.board.shown = Tiles.of(self.inspection.game.position)
            self.status_bar.status = []

    def tiles(self) -> list[Tile]:
        tiles = super().tiles()
        checkpoint = self.inspection.player
        if checkpoint and (opinion := checkpoint.opinions.get(self.inspection.game.position)):
            for cell, estimate in opinion.estimates.items():
                tiles[cell].estimate = estimate_words(estimate)
        return tiles

    def _explain(self) -> None:
        """Only a large window has room for the move's reason, after the method's."""
        checkpoint = self.inspection.player
        wrong = self.inspection.wrong_move
        if not checkpoint or not wrong:
            self.why.show(None, [faint(_WITHOUT_A_MISTAKE[self.inspection.activity])])
            return
        cause = checkpoint.explain(wrong.game.positions[-2])
        if self.has_class("-wide", "-tall"):
            self.show_why(wrong, cause)
        else:
            self.why.show(None, [Span(cause)])

    def _show_the_method(self) -> None:
        training = self.model.chosen
        method = METHODS[self.model.method]
        self._panel.border_title = method.title
        self._panel.border_subtitle = progress_words(training)
        self._about.lines = paragraph(f"It {method.idea}.")
        self._curve.draw = partial(curve_lines, training)

    def _table_lines(self, width: int) -> Lines:
        """A click on a method's row chooses it."""
        rows = comparison_rows(self.model.latest, width)
        for place, name in enumerate(METHODS):
            row = rows[place + 1]
            tint = Tint.MARKED if name == self.model.method else Tint.NONE
            padding = Span(" " * (width - width_of(row)))
            rows[place + 1] = [s._replace(tint=tint, target=(place,)) for s in [*row, padding]]
        return rows

    async def do_work(self) -> None:
        training = self.session.thinker.stream(self.model.advance, lambda _: self.update())
        await asyncio.gather(super().do_work(), training)

    def _choose(self, method: str) -> None:
        if method != self.model.method:
            self.model.method = method
            self.change(self.inspection.replace, self.model.chosen.latest)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self._choose(list(METHODS)[message.target[0]])

    def action_next_method(self, step: int) -> None:
        names = list(METHODS)
        self._choose(names[(names.index(self.model.method) + step) % len(names)])
