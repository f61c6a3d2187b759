"""The full report on one engine, to hand back to its author.

It is in the author's own terms: `(row, column)` for a Python file, and cell names for a command.
"""

import re
from collections.abc import Mapping
from itertools import chain, zip_longest
from operator import add

from ttt_tui.checker.fields import notes
from ttt_tui.checker.findings import Finding, function_words
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.marks import FORMULA, MISSING, FunctionCheck
from ttt_tui.checker.played.conversation import keys_words
from ttt_tui.checker.recursion.results import pair_words
from ttt_tui.checker.sources import line_of
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.faults import FaultKind, by_cause
from ttt_tui.engine.judgement import Verdict
from ttt_tui.game import CLASSIC, COLUMNS, Game, Position, canonical, printable
from ttt_tui.play.games import review_command
from ttt_tui.text.analysis import moves_words
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import Lines, Role, Span, bad, faint, good, strong
from ttt_tui.text.words import cells_words, counted, sentence, value_words

STUDENT = "Student: "
ADAPTER_ADVICE = "To check its search, write a file like this, and give it to --adapter"
ADAPTER = """\
import submission  # The program that is to be checked.

def minimax(board):  # Three rows of "X", "O" or None.
    cells = [mark or " " for row in board for mark in row]
    index = submission.best_move(cells)  # Call it as its own game does.
    return divmod(index, 3)  # The move, as (row, column).
"""

_EXAMPLES = 3
_MOST_CAUSES = 5
_MEANINGS = {
    Verdict.PERFECT: "Every move keeps the score.",
    Verdict.UNREACHED: "It can't be beaten: it errs only in positions that it never reaches.",
    Verdict.MISSES_WINS: "It can't be beaten, but in its own games it lets wins slip.",
    Verdict.FAULTY: "It fails to give a move in positions that its own games reach.",
    Verdict.BEATABLE: "It can be beaten from the empty board.",
    Verdict.GIVEN_UP: "It kept failing or timing out, so it was not asked the rest.",
    Verdict.DOES_NOT_RUN: "It could not be asked anything.",
    Verdict.NOT_CHECKED: "Nothing is known of how well it plays.",
}


def report(grade: Grade) -> Lines:
    """The student, the verdict, each faulty function with the suspect first, and last the mark."""
    verdict = grade.judgement.verdict
    failed = ", but a function is wrong" if verdict is Verdict.PERFECT and grade.suspect else ""
    lines = [
        *_plain(student_line(grade.submission)),
        [Span(f"{printable(grade.submission.name)}: "), Span(verdict + failed, grade_role(grade))],
        *_plain(_MEANINGS[verdict]),
    ]
    if grade.reason:
        no_mark = f"Mark: 0 of {grade.out_of:g}." if grade.mark == 0 else None
        adapter = _section(ADAPTER_ADVICE, "", *ADAPTER.splitlines())
        lines += _plain(sentence(grade.reason), _look_at(grade.finding), no_mark)
        return lines + adapter if grade.needs_an_adapter else lines
    lines += _summary(grade)
    for name in grade.faulty:
        lines += _function(grade, name)
        if name == grade.suspect:
            lines += _first_wrong_call(grade) + _errors(grade)
        if name == "minimax":
            lines += _wrong_moves(grade)
    return lines + _mark(grade) + _loss(grade)


def student_line(submission: Submission) -> str | None:
    """The line that says whose report it is, if the engine is of a class."""
    if not (author := submission.author):
        return None
    name = f"{author.name}, id {author.id}" if author.id else submission.student
    return printable(f"{STUDENT}{name}").rstrip()


def grade_role(grade: Grade) -> Role:
    return Role.WIN if grade.passed else Role.LOSS


def breaches(check: FunctionCheck) -> list[str]:
    """Each rule that a function breaks, with the simplest call that shows it."""
    if check.total_failure or (check.finding and " raised " in (check.example or "")):
        return [f"{check.example}."]
    shown = ((f"It {rule.breach}:", f"  {call}") for rule, call in check.rules.items() if call)
    return list(chain.from_iterable(shown))


def _plain(*texts: str | None, indent: str = "") -> Lines:
    return [[Span(printable(indent + text).rstrip())] for text in texts if text is not None]


def _section(heading: str, *texts: str | None) -> Lines:
    return [[], [strong(printable(heading))], *_plain(*texts, indent="  ")]


def _summary(grade: Grade) -> Lines:
    judgement = grade.judgement
    wrong = counted(len(judgement.wrong), "wrong move")
    errors = counted(len(judgement.faults), "error")
    return _plain(
        f"{wrong} and {errors} in {counted(judgement.asked, 'position')}.",
        "It passes, since only --cs50 asks for more than the right moves."
        if grade.passed and grade.suspect
        else None,
        *notes(grade),
    )


def _function(grade: Grade, name: str) -> Lines:
    check = grade.functions[name]
    finding = (grade.finding if name == grade.suspect else check.finding) or Finding()
    lead = "Start with" if name == grade.suspect else "Then see to"
    if check.total_failure == MISSING:
        return _section(f"{lead} {name}(), which {MISSING}")
    details = [finding.words or None, _look_at(finding)]
    if name != "minimax" or (grade.has_a_minimax and grade.submission.file):
        subject = f"{name}(), which is wrong on {counted(check.wrong, 'board')}"
        if finding.function not in (name, None):
            subject += f": the fault shows in {function_words(finding.function)}"
        details += [_in_own_terms(grade, words) for words in breaches(check)]
    else:
        subject = function_words(finding.function) if finding.function else "its choice of a move"
    if name == "minimax":
        is_mended = any(each.breaks_the_game for each in grade.functions.values())
        details += [
            grade.diagnosis,
            "This is with the other functions put right." if is_mended else None,
        ]
    return _section(f"{lead} {subject}", *details)


def _look_at(finding: Finding | None) -> str | None:
    if not (finding and finding.file and finding.line):
        return None
    source = line_of(finding.file, finding.line)
    return f"Look at line {finding.line} of {finding.file.name}:  {source:.100}"


def _first_wrong_call(grade: Grade) -> Lines:
    """One of the assignment's other functions has had its own example already."""
    call = grade.first_wrong_call
    if not call or not call.has_returned or grade.suspect != "minimax":
        return []
    place = f"{call.name}, at line {call.definition.line} of {call.definition.file.name}"
    turn = "" if call.position.finished else f", with {call.position.turn} to move"
    words = [f"On this board{turn}, {call.words}."]
    for each in call.calls:
        after = "" if each.move is None else f"after {pair_words(each.move)}, "
        words.append(f"  {after}{each.words}")
    return _boards(grade, f"The first wrong call: {place}", {call.position: words})


def _errors(grade: Grade) -> Lines:
    faults = grade.judgement.faults
    groups = by_cause(faults)
    examples = {}
    for first, *others in groups[:_MOST_CAUSES]:
        fault = faults[first]
        words = _in_own_terms(grade, str(fault)) if fault.kind is FaultKind.TAKEN else str(fault)
        examples[first] = [f"On this board{f' and {len(others):,} more' if others else ''}:", words]
    return _boards(grade, f"Errors, with {counted(len(groups), 'cause')}", examples)


def _wrong_moves(grade: Grade) -> Lines:
    """Only the moves of `minimax` itself, since tactics would not help to mend another function."""
    table = table_for(CLASSIC)
    examples: dict[Position, list[str]] = {}
    for position, cell in grade.wrong_moves.items():
        if len(examples) < _EXAMPLES and canonical(position) not in map(canonical, examples):
            truth = table.look_up(position)
            played = f"{position.turn} played {CLASSIC.name(cell)}"
            right = cells_words(CLASSIC, truth.optimal, "or")
            words = [
                f"{played}, which {value_words(truth.moves[cell])}. Right: {right}.",
                why(truth, cell, table),
                why(truth, truth.ranked[0], table),
            ]
            examples[position] = [_in_own_terms(grade, each) for each in words]
    return _boards(grade, "The simplest wrong moves", examples)


def _mark(grade: Grade) -> Lines:
    scope = "" if grade.options.cs50 else ", for the moves alone"
    lines = _section(f"Mark: {grade.mark:g} of {grade.out_of:g}{scope}")
    if grade.mark == grade.out_of:
        return lines
    for name, weight in grade.weights.items():
        check = grade.marked[name]
        losses = check.losses(weight)
        label = f"{name}()" if grade.options.cs50 else "the moves"
        result = bad("  fail") if losses else good("  pass")
        lines.append([result, Span(f"  {label:<16}{grade.points[name]:>5g} of {weight:g}")])
        said = [f"-{points:g}: it {breach}" for breach, points in losses.items()]
        right, choices = check.choices
        if 0 < right < choices:
            said.append(f"It finds a best move in {right:,} of {counted(choices, 'choice')}.")
        lines += _plain(*said, indent="          ")
    return [*lines, [], *([faint(f"  {words}")] for words in FORMULA)]


def _loss(grade: Grade) -> Lines:
    if not (loss := grade.judgement.shortest_loss):
        return []
    game = Game(moves=loss)
    heading = f"A shortest game that it loses, as {game.position.turn}"
    keys = grade.played and f"Start it, and type: {keys_words(grade.played.losing_keys)}"
    return _section(heading, keys, _in_own_terms(grade, moves_words(game)), review_command(game))


def _in_own_terms(grade: Grade, words: str) -> str:
    """The words, with `(row, column)` for each cell's name if the engine is a Python file."""

    def pair(name: re.Match[str]) -> str:
        return str((int(name[2]) - 1, COLUMNS.index(name[1])))

    return (
        re.sub(r"(?<![\w'./])([a-c])([1-3])\b(?!\.py)", pair, words)
        if grade.submission.file
        else words
    )


def _boards(grade: Grade, heading: str, examples: Mapping[Position, list[str]]) -> Lines:
    """A section of boards with labelled edges, each with some lines of text to its right."""
    columns, rows = ("012", "012") if grade.submission.file else ("abc", "123")
    texts = []
    for position, words in examples.items():
        board = map("  ".join, [f" {columns}", *map(add, rows, position.rows)])
        texts += ["", *(f"{a:<14}{b}" for a, b in zip_longest(board, words, fillvalue=""))]
    return _section(heading, *texts) if texts else []
