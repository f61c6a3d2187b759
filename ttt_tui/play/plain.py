"""The game line by line, for screen readers, pipes and dumb terminals."""

from collections.abc import Callable

from ttt_tui.console.streams import Dialogue
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.evidence import find_evidence
from ttt_tui.engine.ranking import ranked_moves
from ttt_tui.engine.reasons import explain
from ttt_tui.engine.solver import Solver, after, final_analysis
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import InputError
from ttt_tui.game.game import Game
from ttt_tui.game.notation import USUAL, Numbering, move_number, parse_cell
from ttt_tui.game.position import Position
from ttt_tui.play.games import seat_names, tally_words
from ttt_tui.play.hints import idea_words
from ttt_tui.play.match import THINKING_SECONDS, Match, Side
from ttt_tui.play.review import review_game
from ttt_tui.play.review_words import judgement, summary
from ttt_tui.text.analysis import move_lines
from ttt_tui.text.board import board_words, simple_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import text_of
from ttt_tui.text.words import result_words, rules_words, sentence

_COMMANDS = "board, scores, hint, why, review, undo, redo, new, help or quit"
_AT_THE_END = "Type review, new, undo or quit: "
_SHORT = {
    "s": "scores",
    "i": "hint",
    "u": "undo",
    "r": "redo",
    "n": "new",
    "?": "help",
    "q": "quit",
}


class PlainGame:
    def __init__(
        self,
        match: Match,
        solver: Solver,
        dialogue: Dialogue,
        *,
        seconds: float = THINKING_SECONDS,
        scores: bool = False,
        numbering: Numbering = USUAL,
    ) -> None:
        self._match, self._solver, self._dialogue = match, solver, dialogue
        self._say = dialogue.say
        self._seconds, self._scores, self._numbering = seconds, scores, numbering
        self._hinted_at: Game | None = None

    def run(self, save: Callable[[Match], None] = lambda _: None) -> None:
        match = self._match
        sides = (f"{name} ({player})" for player, name in seat_names(match.seats).items())
        self._say(f"Tic-tac-toe, {rules_words(match.position.rules)}. {' vs '.join(sides)}.")
        self._help()
        while True:
            save(match := self._match)
            self._show()
            if match.engine_to_move:
                self._engine_move()
                continue
            stays = self._dialogue.interactive and match.seats.side is not Side.NONE
            if (match.position.finished and not stays) or not self._wait_for_a_change():
                return

    def _show(self) -> None:
        position = self._match.position
        self._say("\n".join(["", *simple_board(position)]))
        if position.finished:
            self._say(f"{result_words(position)}\nTally: {tally_words(self._match.tally)}")
            return
        if position.dead:
            self._say("Nobody can win any more.")
        if self._scores:
            self._say_scores()

    def _engine_move(self) -> None:
        match, position = self._match, self._match.position
        cell, unproven = match.opponent.choose(position, self._solver, self._seconds)
        self._match = match.play(cell, unproven)
        note = " (unproven)" if unproven else ""
        self._say(f"{position.turn} plays {position.rules.name(cell)}{note}.")

    def _wait_for_a_change(self) -> bool:
        """Ask until the board has changed. False if the player has left instead."""
        position = self._match.position
        prompt = _AT_THE_END if position.finished else f"{position.turn} to move: "
        while (answer := self._dialogue.ask(prompt)) is not None:
            word = _SHORT.get(answer.strip().lower(), answer.strip().lower())
            if word in ("quit", "exit"):
                break
            try:
                if word and self._obey(word):
                    return True
            except InputError as error:
                self._say(sentence(str(error)))
        return False

    def _obey(self, word: str) -> bool:
        """Carry out a command or a move. True if the board has changed."""
        match word.split():
            case ["undo" | "redo"]:
                if changed := self._match.undo() if word == "undo" else self._match.redo():
                    self._match = changed
                    return True
                self._say(f"There is nothing to {word}.")
            case ["new"]:
                self._match = self._match.rematch()
                return True
            case ["board"]:
                self._say(board_words(self._match.position))
            case ["scores"]:
                self._say_scores()
            case ["hint"]:
                self._hint()
            case ["why", *name]:
                self._why(" ".join(name))
            case ["review"]:
                self._review()
            case ["help"]:
                self._help()
            case _:
                cell = parse_cell(word, self._match.position.rules, self._numbering)
                self._match = self._match.play(cell)
                return True
        return False

    def _analyze(self, position: Position) -> Analysis:
        """Whatever is said of an analysis helps the player."""
        self._match = self._match.with_help()
        return final_analysis(self._solver, position, after(self._seconds))

    def _reason(self, analysis: Analysis, cell: Cell) -> str:
        return why(analysis, cell, self._solver, after(self._seconds))

    def _say_scores(self) -> None:
        lines = move_lines(self._analyze(self._match.position), self._solver, after(self._seconds))
        self._say("\n".join(map(text_of, lines)) or "The game is over.")

    def _hint(self) -> None:
        """The first hint in a position gives the idea, and the second gives the move."""
        analysis = self._analyze(self._match.position)
        if not analysis.moves or analysis.value.score is None:
            self._say("No best move is proven yet." if analysis.moves else "The game is over.")
            return
        cell = ranked_moves(analysis)[0]
        if self._hinted_at == self._match.game:
            self._say(f"Hint: {self._reason(analysis, cell)}")
            return
        self._hinted_at, value = self._match.game, analysis.moves[cell]
        evidence = find_evidence(analysis.position, cell, value, self._solver, after(self._seconds))
        idea = idea_words(analysis, explain(analysis, cell, evidence))
        self._say(f"Hint: {idea} Type hint again for the move.")

    def _why(self, name: str) -> None:
        """Explain a move that could be made now, or else the last move of each side."""
        game = self._match.game
        if name:
            cell = parse_cell(name, game.start.rules, self._numbering)
            game.play(cell)  # This raises for a cell that can't be played.
            self._say(self._reason(self._analyze(game.position), cell))
        elif game.moves:
            for position, cell in list(zip(game.positions, game.moves, strict=False))[-2:]:
                self._say(f"{position.turn}: {self._reason(self._analyze(position), cell)}")
        else:
            self._say("No move has been made. Name one, as in: why b2")

    def _review(self) -> None:
        self._match = self._match.with_help()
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
        rules, lowest = self._match.position.rules, self._numbering.cells
        self._say(
            f"Play a cell by name, a1 (top left) to {rules.name(rules.size - 1)}, or by number, "
            f"{lowest} to {rules.size - 1 + lowest}.\nOr type {_COMMANDS}."
        )
