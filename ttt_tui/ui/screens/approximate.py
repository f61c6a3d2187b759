"""The Learn tab's approximations: four methods train, and the solved game shows their errors."""

import asyncio
import random
from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.reactive import var

from ttt_tui.approximations.explanations import estimate_words
from ttt_tui.approximations.measure import Checkpoint
from ttt_tui.approximations.measure import TrainingPlan as Run
from ttt_tui.approximations.methods import METHODS
from ttt_tui.approximations.training import Training
from ttt_tui.approximations.words import comparison_rows
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.solver import Stop
from ttt_tui.game.errors import InputError
from ttt_tui.game.game import Game
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.tree import GameTree
from ttt_tui.play.inspection import mistake_words
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.text.spans import Line, Role, Span, Tint
from ttt_tui.text.words import result_words, sentence
from ttt_tui.ui.drawing.tile import tiles_of
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.curve import Curve
from ttt_tui.ui.widgets.text import Text


class ApproximateScreen(TabScreen):
    TAB = "approximations"
    CSS = stylesheet("learn")
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "method", "method", tooltip="The next method"),
        Binding("i", "next_mistake", "mistake", tooltip="Its next mistake"),
        Binding("z", "play_against", "play it", tooltip="Play against it, as it stands"),
        Binding("w", "watch_a_loss", "beat it", tooltip="Watch a game that beats it"),
        Binding("r", "pause", "pause", tooltip="Pause or resume the training"),
        Binding("s", "stop", "retrain", tooltip="Train it afresh"),
        Binding("u", "undo", show=False, tooltip="Undo"),
        Binding("plus,equals_sign", "width(2)", show=False, tooltip="A wider net"),
        Binding("minus", "width(0.5)", show=False, tooltip="A narrower net"),
    ]

    method = var("td", init=False)
    game = var(Game(), init=False)
    paused = var(False, init=False)

    def __init__(self, runs: Sequence[Run] = ()) -> None:
        super().__init__()
        self._asked_for = {run.method: run for run in runs}
        self.set_reactive(ApproximateScreen.method, runs[0].method if len(runs) == 1 else "td")
        self.trainings: dict[str, Training] = {}
        self._opponent: Checkpoint | None = None
        """The model that answers each move, as it stood when the game began."""
        self._loser: Player | None = None
        """The model's side, while a game that beats it is shown."""
        self._board = Board(self.app.session.charset)
        self._curve = Curve(classes="panel")
        self._table = Text(id="methods", title="Against the solved game, in 4,520 positions")

    def compose_body(self) -> ComposeResult:
        self._board.add_class("panel")
        self._board.border_title = "Proven score, and ≈ its estimate"
        yield Horizontal(self._board, self._curve, id="body")
        yield self._table

    def on_mount(self) -> None:
        seed = random.randrange(10**6) if self.app.session.seed is None else self.app.session.seed
        self.trainings = {n: Training(self._asked_for.get(n, Run(n, seed=seed))) for n in METHODS}
        self.watch(self, "game", self._show, init=False)
        for name in ("method", "paused"):
            self.watch(self, name, self.on_screen_resume, init=False)

    def on_screen_resume(self) -> None:
        self._show()
        self._train()

    def on_resize(self) -> None:
        self._show()

    @property
    def _checkpoint(self) -> Checkpoint | None:
        return self._opponent or self.trainings[self.method].latest

    @work(exclusive=True, exit_on_error=False)
    async def _train(self) -> None:
        """The method on show goes first. The others follow, to fill the table."""
        order = [] if self.paused else [self.trainings[self.method], *self.trainings.values()]

        def job(stop: Stop) -> Iterator[Checkpoint]:
            for training in order:
                yield from training.advance(stop)

        await self.app.session.thinker.stream(job, lambda _: self._show())
        self._show()

    def _show(self) -> None:
        training, position, checkpoint = (
            self.trainings[self.method],
            self.game.position,
            self._checkpoint,
        )
        tiles = tiles_of(position, table_for(CLASSIC).look_up(position))
        if checkpoint and (opinion := checkpoint.opinions.get(position)):
            for cell, estimate in opinion.estimates.items():
                choice = "▸" if cell == opinion.move else ""
                tiles[cell] = tiles[cell]._replace(estimate=choice + estimate_words(estimate))
        self._board.shown, self._board.playable = Tiles(CLASSIC, tiles), not position.finished
        state = "done" if training.done else "paused" if self.paused else "training…"
        width = f"{training.plan.width} units · " if self.method == "net" else ""
        self._curve.border_title = f"Wrong moves, by {METHODS[self.method].unit}"
        self._curve.border_subtitle = width + state
        self._curve.points = (training.plan, training.curve)
        latest = {name: each.latest for name, each in self.trainings.items() if each.latest}
        rows = comparison_rows(latest, self.app.size.width)
        for row, name in enumerate(METHODS, 1):
            tint = Tint.MARKED if name == self.method else Tint.NONE
            rows[row] = [span._replace(tint=tint, target=(row - 1,)) for span in rows[row]]
        self._table.lines, self.status_bar.status = rows, self._words()
        self.refresh_bindings()

    def _words(self) -> Line:
        position, checkpoint = self.game.position, self._checkpoint
        its_side = [Span(f"It has {self._loser}. ", Role.STRONG)] if self._loser else []
        if position.finished:
            return [*its_side, Span(result_words(position), Role.STRONG)]
        if self._loser is position.turn.other:
            return [*its_side, Span(f"{position.turn} plays to beat it.")]
        if self._opponent:
            return [Span("Your move. ", Role.STRONG), Span("z again lets it begin.")]
        if checkpoint and position in checkpoint.judgement.wrong:
            return [*its_side, Span(mistake_words(checkpoint, position))]
        return [*its_side, Span(f"{position.turn} to move." if checkpoint else "Training…")]

    def _set_up(self, game: Game, opponent: Checkpoint | None = None) -> None:
        self.workers.cancel_group(self, "watch")
        self._opponent, self._loser, self.game = opponent, None, game
        self._show()

    def on_board_played(self, message: Board.Played) -> None:
        try:
            game = self.game.play(message.cell)
        except InputError as error:
            self.app.notice = sentence(error.cause)
            return
        if self._opponent and not game.position.finished:
            game = game.play(self._opponent.opinions[game.position].move)
        self._set_up(game, self._opponent)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self._switch_to(list(METHODS)[message.target[0]])

    def _switch_to(self, method: str) -> None:
        self._set_up(self.game)
        self.method = method

    def ask_for_a_subject(self) -> Subject:
        return Subject(Match(GameTree(self.game), Seats(Side.BOTH), practice=True), self.game.moves)

    def refusal(self, action: str) -> str | None:
        checkpoint = self._checkpoint if self.trainings else None
        if action in ("next_mistake", "play_against", "watch_a_loss") and not checkpoint:
            return "It has no checkpoint yet."
        if action == "next_mistake" and checkpoint and not checkpoint.judgement.wrong:
            return "As it stands, it makes no mistake."
        if action == "watch_a_loss" and checkpoint and not checkpoint.judgement.shortest_loss:
            return "As it stands, no game from the empty board beats it."
        return "Only the net has a width." if action == "width" and self.method != "net" else None

    def action_method(self) -> None:
        names = list(METHODS)
        self._switch_to(names[(names.index(self.method) + 1) % len(names)])

    def action_next_mistake(self) -> None:
        if checkpoint := self._checkpoint:
            wrong, shown = list(checkpoint.judgement.wrong)[::-1], self.game.position
            position = wrong[(wrong.index(shown) + 1) % len(wrong) if shown in wrong else 0]
            self._set_up(Game(position))
            self._board.cursor = checkpoint.judgement.wrong[position]

    def action_play_against(self) -> None:
        """Each press begins a game, and the two sides take turns to begin."""
        it_begins = self._opponent is not None and self.game.position.turn is Position().turn
        self._opponent = None
        if checkpoint := self._checkpoint:
            first = (checkpoint.opinions[Position()].move,) if it_begins else ()
            self._set_up(Game(moves=first), checkpoint)

    def action_watch_a_loss(self) -> None:
        if (checkpoint := self._checkpoint) and checkpoint.judgement.shortest_loss:
            self._set_up(Game())
            self._replay(Game(moves=checkpoint.judgement.shortest_loss))

    @work(exclusive=True, group="watch")
    async def _replay(self, game: Game) -> None:
        self._loser = game.position.turn
        self._show()
        for plies in range(1, len(game.moves) + 1):
            await asyncio.sleep(1.5 * self.app.session.pace)
            self.game = game.until(plies)

    def action_undo(self) -> None:
        plies = len(self.game.moves) - (2 if self._opponent else 1)
        self._set_up(self.game.until(plies) if plies >= 0 else Game(), self._opponent)

    def action_pause(self) -> None:
        self.paused = not self.paused

    def action_stop(self) -> None:
        training = self.trainings[self.method]
        self._restart(training.plan._replace(seed=training.plan.seed + 1))

    def action_width(self, factor: float) -> None:
        run = self.trainings[self.method].plan
        self._restart(run._replace(width=max(1, min(int(run.width * factor), 256))))

    def _restart(self, run: Run) -> None:
        self._set_up(self.game)
        self.trainings[run.method], self.paused = Training(run), False
        self.on_screen_resume()
