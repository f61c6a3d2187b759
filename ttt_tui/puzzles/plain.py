"""Puzzles, line by line."""

from ttt_tui.console.streams import Dialogue
from ttt_tui.engine.solver import Solver, final_analysis, never
from ttt_tui.game.errors import InputError
from ttt_tui.game.notation import parse_cell
from ttt_tui.play.findings import Findings, investigate
from ttt_tui.play.hints import hint_step
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.words import THEME_NAMES, task_words, verdict_span
from ttt_tui.text.board import board_words, simple_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import text_of
from ttt_tui.text.words import sentence


def try_puzzle(puzzle: Puzzle, solver: Solver, dialogue: Dialogue) -> bool | None:
    """Whether it was solved without being told a move, or `None` if the player left instead."""
    attempt, say, hints, was_told = Attempt.at(puzzle), dialogue.say, 0, False
    say(
        "\n".join(
            [
                "",
                f"{THEME_NAMES[puzzle.theme]}: {task_words(puzzle)}",
                *simple_board(puzzle.position),
            ]
        )
    )
    while not attempt.over:
        position = attempt.game.position
        answer = dialogue.ask(f"{position.turn} to move: ")
        word = "quit" if answer is None else answer.strip().lower()
        if word in ("q", "quit", "exit"):
            return None
        if word == "board":
            say(board_words(position))
        elif word in ("i", "hint"):
            hints += 1
            line, cell = hint_step(_findings(attempt, solver), position, hints)
            was_told = was_told or cell is not None
            say(text_of(line))
        else:
            try:
                attempt, hints = attempt.play(parse_cell(word, position.rules), solver, never), 0
            except InputError as error:
                say(sentence(error.cause))
                continue
            say(verdict_span(attempt).text)
            if attempt.over:
                say(why(final_analysis(solver, position), attempt.game.moves[-1], solver))
            attempt = _after_the_replies(attempt, solver, dialogue)
    return attempt.solved and not was_told


def _after_the_replies(attempt: Attempt, solver: Solver, dialogue: Dialogue) -> Attempt:
    before = attempt
    while replied := attempt.reply(solver, never):
        position, attempt = attempt.game.position, replied
        dialogue.say(f"{position.turn} plays {position.rules.name(attempt.game.moves[-1])}.")
    if attempt is not before:
        dialogue.say("\n".join(simple_board(attempt.game.position)))
    if attempt.solved and not before.solved:
        dialogue.say(verdict_span(attempt).text)
    return attempt


def _findings(attempt: Attempt, solver: Solver) -> Findings:
    game = attempt.game._replace(start=attempt.game.position, moves=())
    return Findings().including(investigate(game, 0, Findings(), lambda: 0, solver, never))
