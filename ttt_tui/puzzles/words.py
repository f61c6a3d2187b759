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
from ttt_tui.text.spans import Line, Lines, Role, Span, accent, bad, faint, good, paragraph, strong
from ttt_tui.text.words import PENDING, JsonObject, cells_words, rules_words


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
        return good("Solved.")
    if not attempt.wrong_ply:
        return good("Right. Go on to the end.")
    move = attempt.puzzle.position.rules.name(attempt.game.moves[attempt.wrong_ply - 1])
    cost = "lets the win slip" if attempt.puzzle.wins_in else "loses"
    return bad(f"{move} {cost}.")


def answer_words(attempt: Attempt) -> str:
    """The answer, after a wrong first move. Otherwise there is nothing to say."""
    if attempt.wrong_ply != 1:
        return ""
    puzzle = attempt.puzzle
    return f"The answer was {cells_words(puzzle.position.rules, puzzle.answers, 'or')}."


def puzzle_json(puzzle: Puzzle) -> JsonObject:
    rules = puzzle.position.rules
    return {
        "position": str(puzzle.position),
        "k": rules.k,
        "misere": rules.misere,
        "wins_in": puzzle.wins_in,
        "answers": rules.names(puzzle.answers),
        "theme": puzzle.theme.key,
    }


def worksheet_lines(puzzles: Sequence[Puzzle]) -> Lines:
    """The puzzles, and then their answers."""
    rules = puzzles[0].position.rules
    lines = [[strong(rules_words(rules))]]
    answers = [[], [strong("Answers")]]
    for number, puzzle in enumerate(puzzles, 1):
        lines += [[], [Span(f"{number}. {task_words(puzzle)}")]]
        lines += scored_board(Analysis(puzzle.position, {}))
        answers.append([Span(f"{number}. {cells_words(rules, puzzle.answers, 'or', rules.size)}")])
    return lines + answers


def progress_line(source: Source, practice: Practice) -> Line:
    """How far the learner has come in a source."""
    if practice.store.puzzle_progress is None:
        return [faint(PENDING)]
    if source is BY_LEVEL:
        return [accent(f"level {practice.level + 1}")]
    if source is DAILY:
        return _daily_line(practice)
    solved, missed = practice.progress.counts(source.theme, practice.start.rules)
    return [
        Span(f"{solved} solved", Role.WIN if solved else Role.FAINT),
        bad(f", {missed} missed" if missed else ""),
    ]


def _daily_line(practice: Practice) -> Line:
    outcome = practice.progress.days.get(today())
    state = Span(outcome or "new", Role.WIN if outcome is Outcome.SOLVED else Role.ACCENT)
    days = streak(practice.progress.days)
    return [state, accent(f", {days}-day streak" if days else "")]


def solving_status(solving: Solving, attempt: Attempt, hint: Hint | None) -> Line:
    if hint:
        return [accent(hint.words)]
    if solving.is_being_judged:
        return [Span("Checking your move…")]
    if attempt.game.moves:
        return [verdict_span(attempt)]
    return [strong("Your move.")]


def solving_banner(attempt: Attempt) -> Span | None:
    """The result in a word or two, once the attempt is over."""
    if not attempt.over:
        return None
    return good("Solved") if attempt.solved else bad("Not solved")


def solving_lines(solving: Solving, attempt: Attempt) -> Lines:
    """The task, and what this try counts for."""
    lines = [[strong(task_words(attempt.puzzle))]]
    if answer := answer_words(attempt):
        lines += paragraph(answer)
    if solving.outcome is Outcome.TOLD:
        lines.append([accent("You saw the answer, so it does not count.")])
    elif solving.outcome and not attempt.over:
        lines.append([accent("Your first try stands. This one is for practice.")])
    elif solving.counts:
        cost = 'makes it "solved with help"' if solving.is_todays_puzzle else "counts as a miss"
        rule = "Any move that keeps the score counts. One hint for each move is free."
        lines += [[], [faint(f"{rule} A second {cost}.")]]
    return lines
