"""A game in progress: whose move it is, hints, the coach, and what counts as help.

The full screen and the line-by-line game both play through this one model.
"""

from dataclasses import replace
from typing import Any

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Choice
from ttt_tui.game import Cell, Game, Moves, Position, RefusedError
from ttt_tui.game.threats import safe_cells
from ttt_tui.play.confirmation import Confirmation
from ttt_tui.play.findings import Findings
from ttt_tui.play.hints import Hint, hint_for
from ttt_tui.play.ladder import Challenge, begin_challenge, can_still_count
from ttt_tui.play.match import Match, Side
from ttt_tui.play.review import Turn
from ttt_tui.play.settings import Settings, Setup

WITHHELD = "The scores are hidden here, since this position is in your challenge."
_HELP_WARNING = "With help, your challenge will not count for the ladder. Ask again to go on."


class GameInProgress:
    """A request that is not possible raises an `InputError` that says why, and changes nothing.

    The model never searches. A front end asks the engine, and passes the answers in.
    """

    def __init__(self, match: Match, settings: Settings) -> None:
        self.match = match
        self.settings = settings
        self.call: Turn | None = None
        """The move that the coach has stopped the game for."""
        self.paused = False
        """Whether a game of the engine against itself stands still."""
        self._hints = 0
        self.confirmation = Confirmation()

    # What the player sees, and who has something to do.

    @property
    def real_match(self) -> Match:
        """The game that counts: this one, or the one that a practice game has interrupted."""
        return self.match.interrupted or self.match

    def withholds(self, position: Position) -> bool:
        """Whether a position's scores stay hidden, since they would spoil a challenge."""
        return can_still_count(self.real_match) and self.real_match.is_helped_by(position)

    @property
    def coached(self) -> bool:
        is_wanted = self.match.coached or self.settings.coach
        return is_wanted and not self.withholds(self.match.position)

    @property
    def shows_scores(self) -> bool:
        if self.match.over:
            return True
        return self.settings.scores and not self.coached and not self.withholds(self.match.position)

    @property
    def shows_the_welcome(self) -> bool:
        return not self.settings.welcomed and self.shows_scores and not self.match.has_moves

    @property
    def is_watched(self) -> bool:
        return self.match.seats.side is Side.NONE

    @property
    def coach_waits_for(self) -> Position | None:
        """The position that the coach needs an analysis of, to judge the last move."""
        return self.match.game.positions[-2] if self.match.is_held and not self.call else None

    @property
    def engine_may_move(self) -> bool:
        return self.match.engine_to_move and not self.match.is_held and not self.paused

    def hint(self, findings: Findings) -> Hint | None:
        """The hint that has been asked for in this position, if any."""
        return hint_for(findings, self.match.position, self._hints) if self._hints else None

    def explained_move(self, findings: Findings) -> Game | None:
        """The game up to the move whose reason matters most just now, if one does."""
        game = self.match.game
        if self.call:  # The reason for a missed win would give the win away.
            return game if self.call.before != 1 else None
        if self.match.over:
            decisive = findings.review(game).decisive
            return game.until(decisive.ply) if decisive else None
        hint = self.hint(findings)
        if hint and hint.cell is not None and not self.shows_scores:
            return game.play(hint.cell)
        return None

    def refusal(self, request: str) -> str | None:
        """Why the method of that name can't be called just now, or `None` if it can."""
        match = self.match
        is_for_help = request in ("ask_for_a_hint", "switch_scores", "switch_coach")
        if is_for_help and match.practice and self.withholds(match.position):
            return WITHHELD
        if request in ("play", "ask_for_a_hint") or (request == "switch_scores" and match.is_held):
            return self._why_it_is_not_your_move()
        if request == "rematch" and not match.over:
            return "This game is not over. Press n for a new one."
        if request == "undo" and match.undo() is None:
            return "There is nothing to undo."
        if request == "redo" and match.redo() is None:
            return "There is nothing to redo."
        if request == "end_as_a_draw" and (match.position.finished or not match.position.dead):
            return "That is for a game in which nobody can win any more."
        if request == "switch_scores" and match.over:
            return "Once a game has ended, its scores are shown."
        return None

    # Moves.

    def play(self, cell: Cell) -> None:
        """Make a person's move."""
        self._check("play")
        mover = self.match.position.turn
        helped = self.match.with_help() if self.shows_scores or self.coached else self.match
        match = helped.play(cell)
        ends_well = match.position.finished and match.position.winner is not mover.other
        if self.coached and not ends_well:
            match = replace(match, held_at=match.game.moves)
        self.change_settings(welcomed=True)
        self._go_to(match)

    def play_for_the_engine(self, choice: Choice) -> None:
        self._go_to(self.match.play(choice.cell, choice.unproven))

    def undo(self) -> None:
        self._check("undo")
        self.ask_for_help("undo")
        self._go_to(self.match.undo() or self.match)
        self.paused = self.is_watched

    def redo(self) -> None:
        self._check("redo")
        self._go_to(self.match.redo() or self.match)

    def end_as_a_draw(self) -> None:
        self._check("end_as_a_draw")
        self._go_to(self.match.end_as_a_draw())

    def switch_pause(self) -> None:
        self.paused = not self.paused

    def add_variation(self, moves: Moves) -> None:
        self.match = self.match.with_variation(moves)

    # The coach.

    def tell_the_coach(self, analysis: Analysis) -> None:
        """The coach calls the last move, or lets it pass. What is not proven passes."""
        if analysis.position != self.coach_waits_for:
            return
        game = self.match.game
        turn = Turn(len(game.moves), game.moves[-1], analysis)
        gives_up_early = game.position.finished and safe_cells(turn.position, turn.position.turn)
        if turn.mistake or gives_up_early:
            self.call = turn
        else:
            self.play_on()

    def play_on(self) -> None:
        """Let a move that the coach holds stand."""
        self._go_to(replace(self.match, held_at=()))

    # Help.

    def ask_for_help(self, action: object, match: Match | None = None) -> None:
        """Mark this game, or another, as helped. A challenge first gets a warning."""
        match = match or self.match
        if can_still_count(match):
            self.confirmation.confirm_by_repeating(_HELP_WARNING, action, match.id, match.game)
        if match.id == self.match.id:
            self.match = self.match.with_help()
        elif match.id == self.real_match.id:
            self.match = replace(self.match, interrupted=self.real_match.with_help())

    def note_scores_of(self, position: Position) -> None:
        """A position's scores are on show, unless they are withheld."""
        if self.real_match.is_helped_by(position) and not self.withholds(position):
            self.ask_for_help("scores", self.real_match)

    def ask_for_a_hint(self) -> None:
        """The first hint in a position gives the idea, and the second gives the move."""
        self._check("ask_for_a_hint")
        self.ask_for_help("hint")
        self._hints += 1

    def switch_scores(self) -> None:
        self._check("switch_scores")
        self._choose_help(scores=not self.shows_scores, coach=False)

    def switch_coach(self) -> None:
        self._check("switch_coach")
        self._choose_help(scores=self.settings.scores, coach=not self.coached)

    # Other games.

    def begin(self, match: Match) -> None:
        """Set this game aside for another, new or saved."""
        self._go_to(match)
        self.paused = False

    def change_settings(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)

    def new_game(self, setup: Setup) -> None:
        self.change_settings(setup=setup)
        self.begin(self.match.next_game(*setup))

    @property
    def next_setup(self) -> Setup:
        """What a new game starts from, unless something else is chosen."""
        match = self.real_match
        if match.practice or match.challenge:
            return self.settings.setup
        return Setup(match.game.start.cleared, match.seats)

    def rematch(self) -> None:
        self.begin(self.match.rematch())

    def take_on(self, challenge: Challenge) -> None:
        self.begin(begin_challenge(self.match, challenge))

    def _choose_help(self, scores: bool, coach: bool) -> None:
        if (scores and not self.shows_scores) or coach:
            self.ask_for_help("coach" if coach else "scores")
        self.change_settings(scores=scores, coach=coach)
        self.match = replace(self.match, coached=False)
        if self.match.is_held:
            self.play_on()

    def _why_it_is_not_your_move(self) -> str | None:
        if self.match.is_held:
            return "Take your move back, or play on." if self.call else "The coach is looking."
        if self.match.position.finished:
            return "The game is over."
        return "It is not your move." if self.match.engine_to_move else None

    def _check(self, request: str) -> None:
        if reason := self.refusal(request):
            raise RefusedError(reason)

    def _go_to(self, match: Match) -> None:
        self.match = match
        self.call = None
        self._hints = 0
