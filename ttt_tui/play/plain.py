"""The game line by line, for screen readers, pipes and dumb terminals."""

from collections.abc import Callable

from ttt_tui.console.streams import Dialogue
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Solver, after, final_analysis
from ttt_tui.game import USUAL, Cell, Game, Numbering, Position, move_number, parse_cell
from ttt_tui.play.findings import findings_at
from ttt_tui.play.games import seat_names
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.match import THINKING_SECONDS, Match
from ttt_tui.play.review import review_game
from ttt_tui.play.review_words import judgement, summary
from ttt_tui.play.status import call_words, versus
from ttt_tui.text.analysis import move_lines
from ttt_tui.text.board import board_words, simple_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import text_of
from ttt_tui.text.words import result_words, rules_words

_COMMANDS = "board, scores, hint, coach, why, review, undo, redo, new, help or quit"


class PlainGame:
    def __init__(
        self,
        game: GameInProgress,
        solver: Solver,
        dialogue: Dialogue,
        *,
        seconds: float = THINKING_SECONDS,
        numbering: Numbering = USUAL,
    ) -> None:
        self._game = game
        self._solver = solver
        self._dialogue = dialogue
        self._say = dialogue.say
        self._seconds = seconds
        self._numbering = numbering

    @property
    def _match(self) -> Match:
        return self._game.match

    def run(self, save: Callable[[], None] = lambda: None) -> None:
        """Play until the game ends, or for a person until they leave."""
        sides = text_of(versus(seat_names(self._match.seats), None))
        self._say(f"Tic-tac-toe, {rules_words(self._match.position.rules)}. {sides}.")
        self._help()
        while True:
            if position := self._game.coach_waits_for:
                self._game.tell_the_coach(self._analyze(position))
            save()
            self._show()
            if self._game.engine_may_move:
                self._engine_move()
                continue
            stays = self._dialogue.interactive and not self._game.is_watched
            if self._match.over and not stays:
                return
            before = self._place
            try:
                while self._place == before:
                    self._dialogue.take_an_answer(self._prompt, self._obey)
            except EOFError:
                return

    def _show(self) -> None:
        position = self._match.position
        self._say("\n".join(["", *simple_board(position)]))
        if self._game.call:
            self._say(call_words(self._game.call))
        elif self._match.over:
            tally = text_of(versus(seat_names(self._match.seats), self._match.tally))
            self._say(f"{result_words(position)}\nTally: {tally}")
        else:
            if position.dead:
                self._say("Nobody can win any more.")
            if self._game.shows_scores:
                self._say_scores()

    def _engine_move(self) -> None:
        position = self._match.position
        choice = self._match.engines_choice(self._seconds, self._solver)
        self._game.play_for_the_engine(choice)
        note = " (unproven)" if choice.unproven else ""
        self._say(f"{position.turn} plays {position.rules.name(choice.cell)}{note}.")

    @property
    def _place(self) -> tuple[int, Game, bool]:
        return self._match.id, self._match.game, self._match.is_held

    @property
    def _prompt(self) -> str:
        if self._game.call:
            return "Type undo, or press Enter to play on: "
        if self._match.over:
            return "Type review, new, undo or quit: "
        return f"{self._match.position.turn} to move: "

    def _obey(self, word: str) -> None:
        """Carry out a command or a move."""
        match word.split():
            case []:
                if self._game.call:
                    self._game.play_on()
            case ["undo"]:
                self._game.undo()
            case ["redo"]:
                self._game.redo()
            case ["new"]:
                self._game.rematch()
            case ["board"]:
                self._say(board_words(self._match.position))
            case ["scores"]:
                self._say_scores()
            case ["hint"]:
                self._hint()
            case ["coach"]:
                self._switch_coach()
            case ["why", *name]:
                self._why(" ".join(name))
            case ["review"]:
                self._review()
            case ["help" | "?"]:
                self._help()
            case _:
                self._game.play(parse_cell(word, self._match.position.rules, self._numbering))

    def _analyze(self, position: Position) -> Analysis:
        """Whatever is said of an analysis helps the player."""
        self._game.ask_for_help("scores")
        return final_analysis(self._solver, position, after(self._seconds))

    def _reason(self, analysis: Analysis, cell: Cell) -> str:
        return why(analysis, cell, self._solver, after(self._seconds))

    def _say_scores(self) -> None:
        lines = move_lines(self._analyze(self._match.position), self._solver, after(self._seconds))
        self._say("\n".join(map(text_of, lines)) or "The game is over.")

    def _hint(self) -> None:
        self._game.ask_for_a_hint()
        position = self._match.position
        findings = findings_at(position, self._solver, after(self._seconds))
        analysis = findings.analysis(position)
        if (hint := self._game.hint(findings)) is None:
            return
        if hint.cell is not None:  # The full screen gives this reason in its Why panel.
            self._say(f"Hint: {self._reason(analysis, hint.cell)}")
        elif analysis.value.score is None:
            self._say(hint.words)
        else:
            self._say(f"{hint.words} Type hint again for the move.")

    def _switch_coach(self) -> None:
        self._game.switch_coach()
        is_on = self._game.coached
        self._say("The coach will speak after a mistake." if is_on else "The coach has left.")

    def _why(self, name: str) -> None:
        """Explain a move that could be made now, or else the last move of each side."""
        game = self._match.game
        if name:
            cell = parse_cell(name, game.start.rules, self._numbering)
            game.play(cell)  # This raises for a cell that can't be played.
            self._say(self._reason(self._analyze(game.position), cell))
        elif game.moves:
            for position, cell in game.choices[-2:]:
                self._say(f"{position.turn}: {self._reason(self._analyze(position), cell)}")
        else:
            self._say("No move has been made. Name one, as in: why b2")

    def _review(self) -> None:
        self._game.ask_for_help("review")
        *_, review = review_game(self._match.game, self._solver, after(self._seconds))
        for turn in review.turns:
            if turn.mistake:
                reason = self._reason(turn.analysis, turn.cell)
                self._say(f"Move {move_number(turn.ply)}, {turn.position.turn}: {reason}")
                self._say(judgement(turn))
        if review.complete or review.decisive:
            self._say(summary(review))
        else:
            self._say("The rest is not proven in time. Type review again to search on.")

    def _help(self) -> None:
        rules = self._match.position.rules
        lowest = self._numbering.cells
        self._say(
            f"Play a cell by name, a1 (top left) to {rules.name(rules.size - 1)}, or by number, "
            f"{lowest} to {rules.size - 1 + lowest}.\nOr type {_COMMANDS}."
        )
