"""Puzzles in words."""

from collections.abc import Sequence

from ttt_tui.engine.analysis import Analysis
from ttt_tui.play.hints import Hint
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.daily import Outcome, streak, today
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, Solving, Source
from ttt_tui.text.board import scored_board
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import PENDING, cells_words, rules_words


def task_words(puzzle: Puzzle) -> str:
    me = puzzle.position.turn
    if puzzle.theme.task:
        task = puzzle.theme.task.format(them=me.other)
    elif puzzle.wins_in:
        task = f"Win in {puzzle.wins_in}."
    else:
        task = "Find a move that draws."
    return f"{me} to move. {task}"


def verdict_span(attempt: Attempt) -> Span:
    """How an attempt stands after a move."""
    if attempt.solved:
        return Span("Solved.", Role.WIN)
    if not attempt.wrong_ply:
        return Span("Right. Go on to the end.", Role.WIN)
    move = attempt.puzzle.position.rules.name(attempt.game.moves[attempt.wrong_ply - 1])
    cost = "lets the win slip" if attempt.puzzle.wins_in else "loses"
    return Span(f"{move} {cost}.", Role.LOSS)


def answer_words(attempt: Attempt) -> str:
    """The answer, after a wrong first move. Otherwise there is nothing to say."""
    if attempt.wrong_ply != 1:
        return ""
    puzzle = attempt.puzzle
    return f"The answer was {cells_words(puzzle.position.rules, puzzle.answers, 'or')}."


def puzzle_json(puzzle: Puzzle) -> dict[str, object]:
    rules = puzzle.position.rules
    return {
        "position": str(puzzle.position),
        "k": rules.k,
        "misere": rules.misere,
        "wins_in": puzzle.wins_in,
        "answers": list(map(rules.name, puzzle.answers)),
        "theme": puzzle.theme.key,
    }


def worksheet_lines(puzzles: Sequence[Puzzle]) -> list[Line]:
    """The puzzles, and then their answers."""
    rules = puzzles[0].position.rules
    lines = [[Span(rules_words(rules), Role.STRONG)]]
    answers = [[], [Span("Answers", Role.STRONG)]]
    for number, puzzle in enumerate(puzzles, 1):
        lines += [[], [Span(f"{number}. {task_words(puzzle)}")]]
        lines += scored_board(Analysis(puzzle.position, {}))
        answers.append([Span(f"{number}. {cells_words(rules, puzzle.answers, 'or', rules.size)}")])
    return lines + answers


def progress_line(source: Source, practice: Practice) -> Line:
    """How far the learner has come in a source."""
    if practice.store.puzzle_progress is None:
        return [Span(PENDING, Role.FAINT)]
    if source is BY_LEVEL:
        return [Span(f"level {practice.level + 1}", Role.ACCENT)]
    if source is DAILY:
        return _daily_line(practice)
    solved, missed = practice.progress.counts(source.theme, practice.start.rules)
    return [
        Span(f"{solved} solved", Role.WIN if solved else Role.FAINT),
        Span(f", {missed} missed" if missed else "", Role.LOSS),
    ]


def _daily_line(practice: Practice) -> Line:
    outcome = practice.progress.days.get(today())
    state = Span(outcome or "new", Role.WIN if outcome is Outcome.SOLVED else Role.ACCENT)
    days = streak(practice.progress.days)
    return [state, Span(f", {days}-day streak" if days else "", Role.ACCENT)]


def solving_status(solving: Solving, attempt: Attempt, hint: Hint | None) -> Line:
    if hint:
        return [Span(hint.words, Role.ACCENT)]
    if solving.is_being_judged:
        return [Span("Checking your move…")]
    if attempt.game.moves:
        return [verdict_span(attempt)]
    return [Span("Your move.", Role.STRONG)]


def solving_banner(attempt: Attempt) -> Span | None:
    """The result in a word or two, once the attempt is over."""
    if not attempt.over:
        return None
    return Span("Solved", Role.WIN) if attempt.solved else Span("Not solved", Role.LOSS)


def solving_lines(solving: Solving, attempt: Attempt) -> list[Line]:
    """The task, and what this try counts for."""
    lines = [[Span(task_words(attempt.puzzle), Role.STRONG)]]
    if answer := answer_words(attempt):
        lines.append([Span(answer)])
    if solving.outcome is Outcome.TOLD:
        lines.append([Span("You saw the answer, so it does not count.", Role.ACCENT)])
    elif solving.outcome and not attempt.over:
        lines.append([Span("Your first try stands. This one is for practice.", Role.ACCENT)])
    elif solving.counts:
        cost = 'makes it "solved with help"' if solving.is_todays_puzzle else "counts as a miss"
        rule = "Any move that keeps the score counts. One hint for each move is free."
        lines += [[], [Span(f"{rule} A second {cost}.", Role.FAINT)]]
    return lines
