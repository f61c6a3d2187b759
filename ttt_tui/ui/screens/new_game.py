"""The new-game dialog."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from ttt_tui.engine.opponents import Level
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import SIDES, Rules
from ttt_tui.play.boards import NAMED_BOARDS
from ttt_tui.play.match import Side
from ttt_tui.play.settings import Setup
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import rules_words
from ttt_tui.ui.screens.menu import MenuScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import Keys

_SIDES = {Side.X: "X", Side.O: "O", Side.BOTH: "both sides", Side.NONE: "nobody: watch"}
_LEVELS = {
    Level.EASY: "Easy takes a win when it sees one, and never blocks on purpose.",
    Level.MEDIUM: "Medium takes a win and blocks a threat, but sees no fork coming.",
    Level.HARD: "Hard makes and stops forks, but misses deeper traps.",
    Level.PERFECT: "Perfect plays a proven best move. On 3×3 it cannot lose.",
}
_RESULTS = {0: "Best play draws.", 1: "Whoever begins can force a win."}


class Question(NamedTuple):
    label: str
    answers: dict[str, Setup]
    """Each answer, with the setup that it would give."""


def _seat_questions(setup: Setup) -> list[Question]:
    start, seats = setup
    sides = {words: Setup(start, seats._replace(side=side)) for side, words in _SIDES.items()}
    levels = {str(level): Setup(start, seats._replace(level=level)) for level in Level}
    firsts = {str(player): Setup(start._replace(turn=player), seats) for player in Player}
    return [Question("You play", sides), Question("Engine", levels), Question("Who begins", firsts)]


def rules_questions(setup: Setup) -> list[Question]:
    rules = setup.start.rules

    def under(changed: Rules) -> Setup:
        fitted = changed._replace(k=min(changed.k, max(changed.width, changed.height)))
        return setup._replace(start=Position(fitted, turn=setup.start.turn))

    named = {board.name: under(each) for each, board in NAMED_BOARDS.items()}
    longest = max(rules.width, rules.height)
    endings = {"wins": False, "loses": True}
    return [
        Question("Board", named if rules in NAMED_BOARDS else {"your own": setup, **named}),
        Question("Width", {str(n): under(rules._replace(width=n)) for n in SIDES}),
        Question("Height", {str(n): under(rules._replace(height=n)) for n in SIDES}),
        Question("In a row", {str(n): under(rules._replace(k=n)) for n in SIDES if n <= longest}),
        Question("A line", {w: under(rules._replace(misere=m)) for w, m in endings.items()}),
    ]


class NewGameScreen(MenuScreen[Setup]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "change(-1)", id="left"),
        Binding("right,l", "change(1)", id="right"),
    ]

    def __init__(self, session: Session, setup: Setup) -> None:
        super().__init__(session)
        self.setup = setup

    def questions(self) -> list[Question]:
        return _seat_questions(self.setup) + rules_questions(self.setup)

    def heading(self) -> tuple[Line, Line]:
        return [Span("New game", Role.STRONG)], []

    def items(self) -> list[Line]:
        show: Callable[[Question], Line] = self._all if self.app.size.width >= 78 else self._one
        return [[Span(f"{each.label:<12}"), *show(each)] for each in self.questions()]

    def below(self) -> list[Line]:
        engine_plays = self.setup.seats.side is not Side.BOTH
        return [[], [Span(_LEVELS[self.setup.seats.level], Role.FAINT)]] if engine_plays else []

    def status(self) -> Line:
        rules = self.setup.start.rules
        known = _RESULTS[NAMED_BOARDS[rules].score] if rules in NAMED_BOARDS else ""
        return [Span(f"{rules_words(rules)}. ", Role.STRONG), Span(known)]

    def keys(self) -> Keys:
        return [("enter", "start"), ("←→", "change"), ("↑↓", "choose")]

    def action_change(self, step: int) -> None:
        setups = list(self.questions()[self.cursor].answers.values())
        self.setup = setups[(setups.index(self.setup) + step) % len(setups)]
        self.show()

    def clicked(self) -> None:
        self.action_change(1)

    def action_enter(self) -> None:
        self.dismiss(self.setup)

    def _all(self, question: Question) -> Line:
        return [
            Span(f"[{words}]", Role.ACCENT)
            if setup == self.setup
            else Span(f" {words} ", Role.FAINT)
            for words, setup in question.answers.items()
        ]

    def _one(self, question: Question) -> Line:
        words = next(words for words, setup in question.answers.items() if setup == self.setup)
        return [Span(f"‹ {words} ›", Role.ACCENT)]
