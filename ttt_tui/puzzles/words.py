"""Puzzles in words."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from ttt_tui.game.rules import COLUMNS
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.puzzle import Puzzle, Theme
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import cells_words, rules_words, size_words

Kind = Theme | Literal["next", "daily", "mistakes"]
"""Where a run of puzzles comes from."""

_OTHER_KINDS = {
    "next": (
        "Next puzzle",
        "They grow harder as you solve them, and easier after a miss. A missed one comes back. "
        "3×3 has only a few deep puzzles, and larger boards have no end of them.",
    ),
    "daily": ("Today's puzzle", "A forced win that is the same for everyone today."),
    "mistakes": ("Your own mistakes", "The positions in which your finished games went wrong."),
    "board": ("Board…", "Puzzles are made fresh, so any board will do, misère included."),
}
THEME_NAMES = {
    Theme.WIN: "Win now",
    Theme.BLOCK: "Block",
    Theme.FORK: "Make a fork",
    Theme.STOP_FORK: "Stop a fork",
    Theme.ONLY_DRAW: "The only draw",
    Theme.DEEP: "Win in three or more",
}
THEME_IDEAS = {
    Theme.WIN: "One move completes a line.",
    Theme.BLOCK: "The other side is about to complete a line, and only the block does not lose.",
    Theme.FORK: "One move makes two threats at once, and only one of them can be blocked.",
    Theme.STOP_FORK: "The other side is ready to fork. Take the cell, or leave no time for it.",
    Theme.ONLY_DRAW: "Nothing is threatened yet, and still every move but one loses.",
    Theme.DEEP: "A forced win, with three winning moves at most. You play it to its end.",
}


def task_words(puzzle: Puzzle) -> str:
    me, them = puzzle.position.turn, puzzle.position.turn.other
    task = {
        Theme.WIN: "Complete a line.",
        Theme.BLOCK: f"Stop {them} from completing a line.",
        Theme.STOP_FORK: f"{them} is ready to fork. Find a move that does not lose.",
    }.get(puzzle.theme)
    if task is None and puzzle.wins_in:
        task = f"Win in {puzzle.wins_in}."
    elif task is None:
        task = "Find a move that draws." if puzzle.answers[1:] else "Only one move draws. Find it."
    return f"{me} to move. {task}"


def verdict_span(attempt: Attempt) -> Span:
    """How an attempt stands after a move."""
    if attempt.solved:
        return Span("Solved.", Role.WIN)
    if not attempt.wrong_ply:
        return Span("Right. Go on to the end.", Role.WIN)
    rules = attempt.puzzle.position.rules
    move = rules.name(attempt.game.moves[attempt.wrong_ply - 1])
    cost = "lets the win slip" if attempt.puzzle.wins_in else "loses"
    answers = cells_words(rules, attempt.puzzle.answers, "or")
    answer = f" The answer was {answers}." if attempt.wrong_ply == 1 else ""
    return Span(f"{move} {cost}.{answer}", Role.LOSS)


def puzzle_json(puzzle: Puzzle) -> dict[str, object]:
    rules = puzzle.position.rules
    return {
        "position": str(puzzle.position),
        "k": rules.k,
        "misere": rules.misere,
        "wins_in": puzzle.wins_in,
        "answers": list(map(rules.name, puzzle.answers)),
        "theme": puzzle.theme.value,
    }


def worksheet_lines(puzzles: Sequence[Puzzle]) -> list[Line]:
    """The puzzles, and then their answers."""
    rules = puzzles[0].position.rules
    lines = [[Span(rules_words(rules), Role.STRONG)]]
    for number, puzzle in enumerate(puzzles, 1):
        lines += [[], [Span(f"{number}. {task_words(puzzle)}")]]
        lines.append([Span(f"      {' '.join(COLUMNS[: rules.width])}", Role.FAINT)])
        rows = enumerate(puzzle.position.rows, 1)
        lines += [[Span(f"   {n}  ", Role.FAINT), Span(" ".join(row))] for n, row in rows]
    lines += [[], [Span("Answers", Role.STRONG)]]
    for number, puzzle in enumerate(puzzles, 1):
        lines.append([Span(f"{number}. {cells_words(rules, puzzle.answers, 'or', rules.size)}")])
    return lines


def kind_title(kind: Kind | Literal["board"]) -> str:
    return THEME_NAMES[kind] if isinstance(kind, Theme) else _OTHER_KINDS[kind][0]


def kind_lines(kind: Kind | Literal["board"]) -> list[Line]:
    idea = THEME_IDEAS[kind] if isinstance(kind, Theme) else _OTHER_KINDS[kind][1]
    return [[Span(kind_title(kind), Role.STRONG)], [Span(idea)]]


def kind_row(kind: Kind | Literal["board"], practice: Practice) -> Line:
    """A kind's title, and then how far the learner has come in it."""
    title = Span(f"{kind_title(kind):<21}", Role.PLAIN if isinstance(kind, Theme) else Role.STRONG)
    if kind == "next":
        return [title, Span(f"level {practice.level + 1}", Role.ACCENT)]
    if kind == "daily":
        return [title, Span(date.today().isoformat(), Role.FAINT)]
    if kind == "board":
        return [title, Span(size_words(practice.start.rules), Role.ACCENT)]
    solved, missed = practice.counts(kind if isinstance(kind, Theme) else None)
    tally = Span(f"{solved} solved", Role.WIN if solved else Role.FAINT)
    return [title, tally, Span(f", {missed} missed" if missed else "", Role.LOSS)]


def attempt_lines(attempt: Attempt, is_back: bool, was_helped: bool) -> list[Line]:
    lines = [[Span(task_words(attempt.puzzle), Role.STRONG)]]
    lines += [[verdict_span(attempt)]] if attempt.game.moves else []
    lines += [[Span("You saw the answer, so it counts as a miss.", Role.ACCENT)]] * was_helped
    if attempt.game.moves or was_helped:
        return lines
    lines += [[Span("You missed this one before.", Role.ACCENT)]] if is_back else []
    ending = (
        "Any move that keeps the win counts." if attempt.puzzle.wins_in else "One move is enough."
    )
    return [*lines, [], [Span(f"{ending} i gives the idea, and then the move.", Role.FAINT)]]
