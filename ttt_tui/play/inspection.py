"""A look at a fallible player: its mistakes one by one, a game against it, and a game it loses.

A fallible player is one that may err on 3x3, such as an approximation or a student's engine. It is
known here only by the moves that it gave, and by the judgement of them.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from ttt_tui.engine.engine import solved, table_for
from ttt_tui.engine.evidence import find_evidence
from ttt_tui.engine.judgement import Judgement, right_moves
from ttt_tui.engine.reasons import Reason, explain
from ttt_tui.engine.solver import never
from ttt_tui.game import CLASSIC, Cell, Game, ImpossibleError, Player, Position
from ttt_tui.text.reasons import reason_words
from ttt_tui.text.spans import Line, Span, bad, strong
from ttt_tui.text.words import result_words, value_words


class FalliblePlayer(Protocol):
    @property
    def moves(self) -> Mapping[Position, Cell]:
        """Its move in each position where it has given one."""

    @property
    def judgement(self) -> Judgement: ...


P = TypeVar("P", bound=FalliblePlayer)


class WrongMove(NamedTuple):
    """A move that lowers the score, as the last move of a game."""

    game: Game
    reason: Reason
    words: str
    """The reason, as a sentence."""


class Activity(Enum):
    BROWSING = auto()  # The user moves for both sides, and sees what the player would do.
    PLAYING = auto()  # The player answers each of the user's moves.
    WATCHING = auto()  # A shortest game that the player loses is shown, move by move.


class Inspection(Generic[P]):
    """The game on the board, and what is being done with the player."""

    def __init__(self) -> None:
        self.player: P | None = None
        """The player on show. A game goes on with the one that began it."""
        self.game = Game()
        self.activity = Activity.BROWSING
        self.its_side: Player | None = None
        """The player's side, while playing or watching."""
        self._newest: P | None = None

    def update(self, player: P | None) -> None:
        """Take a later state of the same player, which has trained or answered more."""
        self._newest = player
        if self.activity is Activity.BROWSING or self._awaits_its_move:
            self.player = player
            self._let_it_answer()

    def replace(self, player: P | None) -> None:
        """Take another player, which ends any game. The position stays on the board."""
        self._newest = player
        self._begin(Activity.BROWSING, self.game)

    # Its mistakes

    @property
    def mistakes(self) -> list[Position]:
        """Where its move is wrong, or it fails to give one. The simplest come first."""
        # It may also crash in a finished position, which has no right move.
        faults = self.player.judgement.faults if self.player else {}
        return [position for position in {**right_moves(), **faults} if self._errs_at(position)]

    @property
    def mistake(self) -> Position | None:
        """The mistake under discussion: the position on the board, or its latest in this game."""
        its_turns = [at for at in self.game.positions if at.turn is self.its_side]
        candidates = its_turns if self.its_side else [self.game.position]
        return next(filter(self._errs_at, reversed(candidates)), None)

    @property
    def wrong_move(self) -> WrongMove | None:
        """Its move at the mistake under discussion, if it gave one."""
        position = self.mistake
        if not self.player or not position or position not in self.player.judgement.wrong:
            return None
        cell = self.player.moves[position]
        table = table_for(CLASSIC)
        truth = table.look_up(position)
        evidence = find_evidence(position, cell, truth.moves[cell], table, never)
        reason = explain(truth, cell, evidence)
        game = self.game.until(self.game.positions.index(position)).play(cell)
        return WrongMove(game, reason, reason_words(truth, cell, reason))

    def step(self, steps: int = 1) -> None:
        """Go to the next mistake, or with -1 to the previous one. From a game, to its mistake."""
        was_browsing = self.activity is Activity.BROWSING
        current = self.mistake
        self._begin(Activity.BROWSING, self.game)
        if not (mistakes := self.mistakes):
            return
        if current in mistakes:
            index = mistakes.index(current) + (steps if was_browsing else 0)
        else:
            index = 0 if steps > 0 else -1
        self.game = Game(mistakes[index % len(mistakes)])

    # A game against it

    def play_against(self, your_side: Player = Player.X) -> None:
        self._begin(Activity.PLAYING, Game(), your_side.other)

    def play_from_here(self) -> None:
        """Play on from the board. At a mistake it moves first, so that the user can punish it."""
        position = self.game.position
        its_side = position.turn if self._errs_at(position) else position.turn.other
        self._begin(Activity.PLAYING, Game(position), its_side)

    def rematch(self) -> None:
        """Begin another game, with the side that the player had."""
        self.play_against(self.its_side or Player.X)

    def play(self, cell: Cell) -> None:
        """Make the user's move, or raise `ImpossibleError`. Watching turns into playing."""
        if self._is_its_turn:
            raise ImpossibleError(f"it is not your turn: it has {self.its_side}")
        self._go_on_from(self.game.play(cell))

    def undo(self) -> None:
        """Take back the user's last move, with the player's answer. Watching turns into playing."""
        if (plies := self._before_your_last_move) is not None:
            self._go_on_from(self.game.until(plies))

    # A game that it loses

    def watch(self) -> None:
        """Set up a shortest game that it loses, for `advance` to play out."""
        if self._newest and (loss := self._newest.judgement.shortest_loss):
            self._begin(Activity.WATCHING, Game(), Game(moves=loss).position.turn)

    @property
    def can_advance(self) -> bool:
        return self.activity is Activity.WATCHING and not self.game.position.finished

    def advance(self) -> None:
        """Play the next move of the game that is being watched."""
        if self.can_advance and self.player and (loss := self.player.judgement.shortest_loss):
            self.game = self.game.play(loss[len(self.game.moves)])

    # What to show

    def refusal(self, request: str) -> str | None:
        """Why the method of that name would do nothing just now, or `None` if it would."""
        if request == "undo" and self._before_your_last_move is None:
            return "There is nothing to undo."
        if request == "rematch" and self.activity is not Activity.PLAYING:
            return "You are not playing against it."
        if request == "play_from_here" and self.activity is Activity.PLAYING:
            return "You are playing against it already."
        if request == "play_from_here" and self.game.position.finished:
            return "This game is over."
        if request not in ("step", "play_against", "play_from_here", "watch"):
            return None
        if self._newest is None:
            return "It has given no move yet."
        judgement = self._newest.judgement
        if request == "step" and not (judgement.wrong or judgement.faults):
            return "As it stands, it makes no mistake."
        if request == "watch" and not judgement.shortest_loss:
            return "As it stands, no game from the empty board beats it."
        return None

    @property
    def its_move(self) -> Cell | None:
        """What it would play on the board, unless the move is for its opponent to make."""
        if self.player and (self.activity is Activity.BROWSING or self._is_its_turn):
            return self.player.moves.get(self.game.position)
        return None

    @property
    def title(self) -> str:
        """As in "Mistake 3 of 282"."""
        if self.its_side and self.activity is Activity.PLAYING:
            return f"You have {self.its_side.other}, it has {self.its_side}"
        if self.activity is Activity.WATCHING:
            return f"It loses as {self.its_side}"
        if mistake := self.mistake:
            mistakes = self.mistakes
            return f"Mistake {mistakes.index(mistake) + 1:,} of {len(mistakes):,}"
        return "Try any position"

    @property
    def status(self) -> Line:
        """Whose move it is or how the game ended, and then the mistake, if there is one."""
        position = self.game.position
        if position.finished:
            line = [strong(f"{result_words(position)} ")]
        elif self.activity is Activity.PLAYING and not self._is_its_turn:
            line = [strong("Your move. ")]
        else:
            line = [strong(f"{position.turn} to move. ")]
        if self.player and (mistake := self.mistake):
            line.append(bad(mistake_words(self.player, mistake, mistake != position)))
        elif (move := self.its_move) is not None:
            line.append(Span(f"It plays {CLASSIC.name(move)}, which is right."))
        elif self._awaits_its_move:
            line.append(Span("It has given no answer here yet."))
        return line

    @property
    def _is_its_turn(self) -> bool:
        position = self.game.position
        return position.turn is self.its_side and not position.finished

    @property
    def _awaits_its_move(self) -> bool:
        return self.activity is Activity.PLAYING and self._is_its_turn

    @property
    def _before_your_last_move(self) -> int | None:
        """How many moves came before the last one that was not the player's."""
        turns = enumerate(self.game.positions[:-1])
        return max((plies for plies, at in turns if at.turn is not self.its_side), default=None)

    def _errs_at(self, position: Position) -> bool:
        if self.player is None:
            return False
        judgement = self.player.judgement
        return position in judgement.wrong or position in judgement.faults

    def _begin(self, activity: Activity, game: Game, its_side: Player | None = None) -> None:
        self.player = self._newest
        self.activity = activity
        self.game = game
        self.its_side = its_side
        self._let_it_answer()

    def _go_on_from(self, game: Game) -> None:
        self.game = game
        if self.activity is Activity.WATCHING:
            self.activity = Activity.PLAYING
        self._let_it_answer()

    def _let_it_answer(self) -> None:
        if self._awaits_its_move and (move := self.its_move) is not None:
            self.game = self.game.play(move)


def mistake_words(player: FalliblePlayer, position: Position, is_past: bool = False) -> str:
    """As in "It plays b2, which draws; a3 wins in 2.", for a position where the player errs."""
    if position in player.judgement.faults:
        return "It fails to give a move."
    truth = solved(position)
    move = player.moves[position]
    result = value_words(truth.moves[move])
    better = f"{CLASSIC.name(truth.ranked[0])} {value_words(truth.value)}"
    if is_past:
        return f"It made a mistake: {CLASSIC.name(move)} {result}, but {better}."
    return f"It plays {CLASSIC.name(move)}, which {result}; {better}."
