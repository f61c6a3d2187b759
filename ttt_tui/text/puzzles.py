"""Puzzles in words, and practice line by line."""

from collections.abc import Callable

from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import InputError
from ttt_tui.game.notation import parse_cell
from ttt_tui.play.practice import Practice
from ttt_tui.play.puzzles import Puzzle, Theme
from ttt_tui.text.board import simple_board
from ttt_tui.text.plain import Dialogue
from ttt_tui.text.reasons import why
from ttt_tui.text.words import cells_words, sentence

THEME_NAMES = {
    Theme.WIN: "Win now",
    Theme.BLOCK: "Block",
    Theme.FORK: "Make a fork",
    Theme.STOP_FORK: "Stop a fork",
    Theme.ONLY_DRAW: "The only draw",
    Theme.WIN_IN_THREE: "Win in three",
}


def task_words(puzzle: Puzzle) -> str:
    me, them = puzzle.position.turn, puzzle.position.turn.other
    task = {
        Theme.WIN: "Complete a line.",
        Theme.BLOCK: f"Stop {them} from completing a line.",
        Theme.FORK: "Make two threats at once.",
        Theme.STOP_FORK: f"{them} is ready to fork. Find a move that does not lose.",
        Theme.ONLY_DRAW: "Only one move draws. Find it.",
        Theme.WIN_IN_THREE: "Find a move that forces a win in three.",
    }
    return f"{me} to move. {task[puzzle.theme]}"


def answer_words(puzzle: Puzzle, cell: Cell) -> tuple[str, str]:
    """Whether an answer is right, and why."""
    reason = why(puzzle.position, cell, puzzle.analysis.moves[cell])
    if cell in puzzle.solutions:
        return "Right.", reason
    return f"The answer was {cells_words(puzzle.position.rules, puzzle.solutions, 'or')}.", reason


def practise(practice: Practice, dialogue: Dialogue, save: Callable[[str, bool], None]) -> None:
    dialogue.say("Answer with a cell, a1 (top left) to c3, or 1 to 9. Or type quit.")
    while True:
        puzzle = practice.next_puzzle()
        heading = f"{THEME_NAMES[puzzle.theme]}: {task_words(puzzle)}"
        dialogue.say("\n".join(["", heading, *simple_board(puzzle.position)]))
        if (cell := _ask(puzzle, dialogue)) is None:
            return
        save(puzzle.key, practice.answer(puzzle, cell))
        dialogue.say(" ".join(answer_words(puzzle, cell)))


def _ask(puzzle: Puzzle, dialogue: Dialogue) -> Cell | None:
    while (answer := dialogue.ask(f"{puzzle.position.turn} to move: ")) is not None:
        if answer.strip().lower() in ("q", "quit", "exit"):
            break
        try:
            cell = parse_cell(answer, puzzle.position.rules)
            puzzle.position.play(cell)
        except InputError as error:
            dialogue.say(sentence(str(error)))
        else:
            return cell
    return None
