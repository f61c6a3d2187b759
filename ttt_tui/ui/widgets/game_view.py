"""The game as every tab shows it: the board, the score panel, the reason, the log and the chart.

A screen sets `scene` and starts `investigate`, an async worker that asks the engine about it.
Each answer goes into the app's `findings`, which the screen watches, and passes on in a new scene.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList, Static
from textual.worker import Worker

from ttt_tui.engine.solver import Solver, Stop, after
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Player, Position
from ttt_tui.play.findings import Finding, Findings, investigate
from ttt_tui.play.review import Turn
from ttt_tui.play.study import Study
from ttt_tui.text.reasons import reason_words
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import rules_words
from ttt_tui.ui.drawing.move_log import MoveLogText
from ttt_tui.ui.drawing.tile import tiles_of
from ttt_tui.ui.screens.tab import report_failure
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.chart import Chart
from ttt_tui.ui.widgets.move_log import MoveLog
from ttt_tui.ui.widgets.scores import ScorePanel, Scores
from ttt_tui.ui.widgets.text import Text
from ttt_tui.ui.widgets.why import WhyPanel

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp

_SECONDS_WHILE_HIDDEN = 8.0
"""With the scores hidden, the engine thinks ahead for this long. It is within a guest's limit."""


class Card(NamedTuple):
    """Words that stand in place of the scores."""

    title: str
    lines: Sequence[Line]
    banner: Span | None = None


class Scene(NamedTuple):
    study: Study
    findings: Findings
    shows_scores: bool = True
    playable: bool = True
    you: Player | None = None
    """Green is good for this player, or else for the one to move."""
    card: Card | None = None
    explained: Game | None = None
    """The Why panel explains this game's last move, and not the one under the cursor."""
    unproven: Collection[Moves] = ()

    @property
    def position(self) -> Position:
        return self.study.game.position


class GameView(Horizontal):
    app: "TttApp"
    scene = var(Scene(Study(), Findings()), init=False, always_update=True)

    def __init__(self, *, arrows: bool = True) -> None:
        super().__init__()
        self.board, self.chart = Board(arrows=arrows), Chart(title="Score")
        self.scores, self.move_log = ScorePanel(classes="panel"), MoveLog(classes="panel")
        self.why = WhyPanel(classes="panel")
        self._banner, self._card = Static(id="banner"), Text(id="card", title="Game")

    def compose(self) -> ComposeResult:
        self.board.add_class("panel")
        self.why.border_title, self.move_log.border_title = "Why", "Log"
        yield Vertical(self.board, self.chart, id="main")
        yield Vertical(self._banner, self._card, self.scores, self.why, self.move_log, id="side")

    def on_mount(self) -> None:
        self.watch(self.board, "cursor", self._show_cursor, init=False)
        self.watch(self.scores, "rows_needed", self.on_resize, init=False)

    def on_resize(self) -> None:
        """The scores take the rows that they need, if the reason and the log can keep theirs."""
        others = [
            (self.why, self.why.styles.height),
            (self.move_log, self.move_log.styles.min_height),
        ]
        kept = sum(int(rows.value) for panel, rows in others if rows and panel.display)
        needed = self.scores.rows_needed + self.scores.styles.gutter.height
        self.scores.styles.height = max(1, min(needed, self.size.height - kept))

    def watch_scene(self, earlier: Scene, scene: Scene) -> None:
        card, rules = scene.card, scene.position.rules
        if rules != earlier.position.rules:
            self.board.centre_cursor(scene.position)
        self.board.playable = scene.playable and not scene.position.finished
        self.set_class(rules.height > 3 or rules.width > 3, "-large-board")
        self._card.display, self._banner.display = bool(card), bool(card and card.banner)
        if card:
            self._card.border_title, self._card.lines = card.title, list(card.lines)
        if card and card.banner:
            self._banner.update(Content(card.banner.text))
            self._banner.set_classes(f"-{card.banner.role}")
        self._show_findings()

    @work(exclusive=True, exit_on_error=False)
    async def investigate(self) -> None:
        study, known = self.scene.study, self.app.findings
        game = study.whole_game
        seconds = None if self.scene.shows_scores else _SECONDS_WHILE_HIDDEN

        def job(solver: Solver, stop: Stop) -> Iterator[Finding]:
            stop = after(seconds, stop)
            yield from investigate(game, study.ply, known, lambda: self.board.cursor, solver, stop)

        def receive(findings: list[Finding]) -> None:
            self.app.findings = self.app.findings.including(findings)

        await self.app.session.thinker.background(job, receive)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        report_failure(event)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_index < len(self.scores.moves):
            self.board.cursor = self.scores.moves[message.option_index]

    def on_option_list_option_selected(self) -> None:
        self.board.action_play()

    def _show_findings(self) -> None:
        scene, study, position = self.scene, self.scene.study, self.scene.position
        findings = scene.findings if scene.shows_scores else Findings()
        viewer = 1 if scene.you in (None, position.turn) else -1
        review = findings.review(study.whole_game)

        tiles = tiles_of(
            position, findings.analysis(position) if scene.shows_scores else None, viewer
        )
        if study.ply:
            last: Turn = review.turns[study.ply - 1]
            tiles[last.cell] = tiles[last.cell]._replace(sign="?" if last.mistake else "•")
        self.board.border_title = rules_words(position.rules)
        self.board.shown = Tiles(position.rules, tiles)

        self.scores.display = scene.shows_scores and not scene.card and bool(position.moves)
        self.scores.border_title = (
            "Your moves" if scene.you is position.turn else f"Moves for {position.turn}"
        )
        self.scores.scores = Scores(position, findings, viewer) if self.scores.display else None
        self.move_log.text = MoveLogText(study.tree, study.game.moves, findings, scene.unproven)
        self.chart.shown = (review, study.ply)
        self.chart.set_class(not scene.shows_scores, "-hidden")
        self._show_cursor()
        self.on_resize()

    def _show_cursor(self) -> None:
        scene, cursor, findings = self.scene, self.board.cursor, self.scene.findings
        self.scores.highlight(cursor)
        game = scene.explained
        if not game and scene.shows_scores:
            game = scene.study.game
            game = game.play(cursor) if cursor in game.position.moves else game
        self.why.set_class(game is None, "-hidden")
        if game and game.moves:
            position, cell = game.positions[-2], game.moves[-1]
            was_played = scene.study.game.until(len(game.moves)) == game
            self.why.reason = reason = findings.reason(position, cell)
            words = Span(reason_words(findings.analysis(position), cell, reason))
            self.why.words = [Span(f"{position.turn}'s " if was_played else "", Role.FAINT), words]
        else:
            self.why.reason, self.why.words = (
                None,
                [Span("Move the cursor to an empty cell.", Role.FAINT)],
            )
