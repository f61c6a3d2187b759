"""Puzzles, line by line."""

from ttt_tui.console.streams import Dialogue
from ttt_tui.engine.solver import Solver, final_analysis, never
from ttt_tui.game.errors import InputError
from ttt_tui.game.notation import parse_cell
from ttt_tui.play.findings import findings_at
from ttt_tui.puzzles.solving import DAILY, Solving
from ttt_tui.puzzles.words import answer_words, progress_line, task_words, verdict_span
from ttt_tui.text.board import board_words, simple_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import text_of
from ttt_tui.text.words import sentence


class PlainPuzzles:
    def __init__(self, solving: Solving, solver: Solver, dialogue: Dialogue) -> None:
        self._solving = solving
        self._solver = solver
        self._dialogue = dialogue
        self._say = dialogue.say

    def run(self) -> None:
        """Set puzzles until the player leaves. Raises `NoPuzzleError` if there are no more."""
        solving = self._solving
        while self._try_the_next():
            if solving.source is DAILY:
                if solving.outcome_of_the_day:
                    self._say(f"Today: {text_of(progress_line(DAILY, solving.practice))}.")
                return

    def _try_the_next(self) -> bool:
        """False if the player left before its end."""
        solving = self._solving
        puzzle = solving.find(never)
        solving.begin(puzzle)
        heading = f"{puzzle.theme.title}: {task_words(puzzle)}"
        self._say("\n".join(["", heading, *simple_board(puzzle.position)]))
        while solving.attempt and not solving.attempt.over:
            answer = self._dialogue.ask(f"{solving.game.position.turn} to move: ")
            word = "quit" if answer is None else answer.strip().lower()
            if word in ("q", "quit", "exit"):
                return False
            try:
                self._obey(word)
            except InputError as error:
                self._say(sentence(error.cause))
        return True

    def _obey(self, word: str) -> None:
        solving = self._solving
        position = solving.game.position
        if word == "board":
            self._say(board_words(position))
        elif word in ("i", "hint"):
            solving.ask_for_a_hint()
            if hint := solving.hint(findings_at(position, self._solver, never)):
                self._say(hint.words)
        else:
            solving.play(parse_cell(word, position.rules))
            self._judge()
            self._reply()

    def _judge(self) -> None:
        if attempt := self._solving.next_step(self._solver, never):
            self._solving.advance(attempt)
            self._say(f"{verdict_span(attempt).text} {answer_words(attempt)}".rstrip())
            if attempt.over:
                analysis = final_analysis(self._solver, attempt.game.positions[-2])
                self._say(why(analysis, attempt.game.moves[-1], self._solver))

    def _reply(self) -> None:
        last = None
        while attempt := self._solving.next_step(self._solver, never):
            position = self._solving.game.position
            self._say(f"{position.turn} plays {position.rules.name(attempt.game.moves[-1])}.")
            self._solving.advance(attempt)
            last = attempt
        if last:
            self._say("\n".join(simple_board(last.game.position)))
        if last and last.solved:
            self._say(verdict_span(last).text)
