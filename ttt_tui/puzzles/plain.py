"""Puzzles, line by line."""

from contextlib import suppress

from ttt_tui.console.streams import Dialogue
from ttt_tui.engine.solver import Solver, final_analysis, never
from ttt_tui.game import parse_cell
from ttt_tui.play.findings import findings_at
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.solving import DAILY, Solving
from ttt_tui.puzzles.words import answer_words, progress_line, task_words, verdict_span
from ttt_tui.text.board import board_words, simple_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import text_of


class PlainPuzzles:
    def __init__(self, solving: Solving, solver: Solver, dialogue: Dialogue) -> None:
        self._solving = solving
        self._solver = solver
        self._dialogue = dialogue
        self._say = dialogue.say

    def run(self) -> None:
        """Set puzzles until the player leaves. Raises `NoPuzzleError` if there are no more."""
        with suppress(EOFError):
            self._set_puzzles()

    def _set_puzzles(self) -> None:
        solving = self._solving
        while True:
            puzzle = solving.find(never)
            solving.begin(puzzle)
            heading = f"{puzzle.theme.title}: {task_words(puzzle)}"
            self._say("\n".join(["", heading, *simple_board(puzzle.position)]))
            while solving.attempt and not solving.attempt.over:
                prompt = f"{solving.game.position.turn} to move: "
                self._dialogue.take_an_answer(prompt, self._obey)
            if solving.is_todays_puzzle:
                self._say(f"Today: {text_of(progress_line(DAILY, solving.practice))}.")
            if solving.source is DAILY:
                return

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
            while attempt := solving.next_step(self._solver, never):
                self._tell(attempt)
                solving.advance(attempt)

    def _tell(self, attempt: Attempt) -> None:
        """The verdict on the player's move, or else the move that follows it."""
        before = attempt.game.positions[-2]
        cell = attempt.game.moves[-1]
        is_own_move = self._solving.is_being_judged
        if not is_own_move:
            self._say(f"{before.turn} plays {before.rules.name(cell)}.")
            self._say("\n".join(simple_board(attempt.game.position)))
        if is_own_move or attempt.solved:
            self._say(f"{verdict_span(attempt).text} {answer_words(attempt)}".rstrip())
        if is_own_move and attempt.over:
            self._say(why(final_analysis(self._solver, before), cell, self._solver))
