"""The game as every tab shows it: the board, the score panel, the reason and the log."""

from collections.abc import Collection
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import OptionList, Static

from ttt_tui.game import Cell, Game, Moves, Player, Position
from ttt_tui.play.findings import Findings
from ttt_tui.play.study import Study
from ttt_tui.text.reasons import reason_words
from ttt_tui.text.spans import Line, Lines, Span, faint
from ttt_tui.text.words import rules_words
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.grid import width_needed, width_wanted
from ttt_tui.ui.drawing.move_log import MoveLogText
from ttt_tui.ui.drawing.picture import picture_caption
from ttt_tui.ui.drawing.tile import tiles_of
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.move_log import MoveLog
from ttt_tui.ui.widgets.panel import panel
from ttt_tui.ui.widgets.scores import ScorePanel, Scores
from ttt_tui.ui.widgets.text import Text
from ttt_tui.ui.widgets.why import WhyPanel

_USUAL_SIDE = range(35, 81)
_SIDE_WITHOUT_SCORES = range(35, 49)
_NARROW_SIDE = range(12, 36)
_NARROW_SIDE_WITH_A_CARD = range(18, 36)
"""The widths that the panels beside the board may have."""
_NARROW = 70
_LEAST_FOR_THE_LOG = 5


class Card(NamedTuple):
    """Words that stand in place of the scores."""

    title: str
    lines: Lines
    banner: Span | None = None


class Scene(NamedTuple):
    """All that the view shows."""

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
    players: Line = []
    """Who plays, with the tally, for the board's lower edge."""
    pointer: Cell | None = None
    """The cursor goes here when this changes, as for a hint."""
    welcome: Lines = []
    identity: object = None
    """What tells this game from the next, in which the cursor starts at the centre."""

    @property
    def position(self) -> Position:
        return self.study.game.position

    @property
    def shown_findings(self) -> Findings:
        return self.findings if self.shows_scores else Findings()


class GameView(Horizontal):
    scene = var(Scene(Study(), Findings()), init=False, always_update=True)

    def __init__(self, *on_the_card: Widget, analyzes: bool = False) -> None:
        """A view that `analyzes` leaves the arrow keys to its screen."""
        super().__init__()
        self.board = panel(Board(arrows=not analyzes))
        self.scores = ScorePanel(classes="panel")
        self.why = WhyPanel(classes="panel")
        self.move_log = panel(MoveLog(), "Log")
        self._lists_scores = True
        self._banner = Static(id="banner")
        self._card_words = Text()
        self._card = VerticalGroup(self._card_words, *on_the_card, id="card", classes="panel")
        self._welcome = Text(id="welcome", title="Welcome")
        self._side = Vertical(
            self._banner, self._card, self.scores, self._welcome, self.why, self.move_log, id="side"
        )

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._side

    def on_mount(self) -> None:
        self.watch(self.board, "cursor", self._show_cursor, init=False)

    def on_resize(self) -> None:
        self._share_the_space()

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.option_index < len(self.scores.moves):
            self.board.cursor = self.scores.moves[message.option_index]

    def on_option_list_option_selected(self) -> None:
        self.board.action_play()

    def watch_scene(self, earlier: Scene, scene: Scene) -> None:
        rules = scene.position.rules
        if rules != earlier.position.rules or scene.identity != earlier.identity:
            self.board.centre_cursor(scene.position)
        if scene.pointer is not None and scene.pointer != earlier.pointer:
            self.board.cursor = scene.pointer
        if not scene.position.finished:  # The board stays where it is when a game ends.
            self._lists_scores = scene.shows_scores
        self.set_class(rules.size > 9, "-large-board")
        self.set_class(bool(scene.welcome), "-welcoming")
        self._welcome.lines = scene.welcome
        self._show_board()
        self._show_card()
        self._show_scores()
        self._show_the_log()
        self._show_cursor()
        self._share_the_space()

    def _show_board(self) -> None:
        scene = self.scene
        position = scene.position
        findings = scene.shown_findings
        analysis = findings.analysis(position) if scene.shows_scores else None
        tiles = tiles_of(position, analysis, self._viewer)
        if last := scene.study.last_turn(findings):
            tiles[last.cell].sign = "•"
        if mistake := scene.study.mistake(findings):
            tiles[mistake.cell].sign = "?"
        self.board.playable = scene.playable and not position.finished
        self.board.border_title = rules_words(position.rules)
        self.board.border_subtitle = content([scene.players])
        self.board.shown = Tiles(position.rules, tiles)

    def _show_card(self) -> None:
        card = self.scene.card
        self._card.display = card is not None
        self._banner.display = bool(card and card.banner)
        if card:
            self._card.border_title = Content(card.title)
            self._card_words.lines = card.lines
        if card and card.banner:
            self._banner.update(Content(card.banner.text))
            self._banner.set_classes(f"-{card.banner.role}")

    def _show_scores(self) -> None:
        scene = self.scene
        position = scene.position
        is_shown = scene.shows_scores and not scene.card and bool(position.moves)
        is_yours = scene.you is position.turn
        self.scores.display = is_shown
        self.scores.border_title = "Your moves" if is_yours else f"Moves for {position.turn}"
        self.scores.scores = Scores(position, scene.findings, self._viewer) if is_shown else None

    def _show_the_log(self) -> None:
        scene = self.scene
        study = scene.study
        self.move_log.text = MoveLogText(
            study.tree, study.game.moves, scene.shown_findings, scene.unproven
        )

    def _show_cursor(self) -> None:
        """Mark the cursor's row in the scores, and give its reason."""
        scene = self.scene
        cursor = self.board.cursor
        shown = scene.study.game
        self.scores.highlight(cursor)
        game = scene.explained
        if game is None and scene.shows_scores:
            game = shown.play(cursor) if cursor in shown.position.moves else shown
        self.why.set_class(game is None, "-hidden")
        if game is None or not game.moves:
            self.why.show(None, [faint("Move the cursor to an empty cell.")])
            return
        position = game.positions[-2]
        cell = game.moves[-1]
        reason = scene.findings.reason(position, cell)
        was_played = shown.until(len(game.moves)) == game
        words = [
            faint(f"{position.turn}'s " if was_played else ""),
            Span(reason_words(scene.findings.analysis(position), cell, reason)),
        ]
        self.why.show(reason, words, picture_caption(reason, game, shown))

    @property
    def _viewer(self) -> int:
        return 1 if self.scene.you in (None, self.scene.position.turn) else -1

    def _share_the_space(self) -> None:
        """The board takes the width that it can use, and the scores the rows that they need."""
        width, height = self.size
        rules = self.scene.position.rules
        border = self.board.styles.gutter.width
        wanted = width_wanted(rules, height - border) + border
        widths = _USUAL_SIDE if self._lists_scores else _SIDE_WITHOUT_SCORES
        if width < _NARROW:
            widths = _NARROW_SIDE_WITH_A_CARD if self.scene.card else _NARROW_SIDE
        side = max(widths[0], min(width - wanted, widths[-1]))
        self._side.styles.width = max(0, min(side, width - width_needed(rules) - border))
        log = min(self.move_log.rows_needed + 2, max(_LEAST_FOR_THE_LOG, height // 4))
        self.move_log.styles.min_height = log
        # In a tall window the picture in Why takes the rows that are left. Otherwise the log does.
        has_a_picture = self.why.display and self.screen.has_class("-tall")
        self.move_log.styles.height = log if has_a_picture else "1fr"
        others = [each for each in (self._welcome, self.why, self.move_log) if each.display]
        kept = sum(int(rows.value) for each in others if (rows := each.styles.min_height))
        needed = len(self.scores.moves) + self.scores.styles.gutter.height
        self.scores.styles.height = max(1, min(needed, height - kept))
