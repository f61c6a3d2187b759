"""The full report on one engine, to hand back to its author.

It is in the author's own terms: `(row, column)` for a Python file, and cell names for a command.
"""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest

from ttt_tui.checker.fields import notes
from ttt_tui.checker.findings import Finding, function_words
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.marks import FORMULA, FunctionCheck
from ttt_tui.checker.played.playing import keys_words
from ttt_tui.checker.recursion.results import pair_words
from ttt_tui.checker.sources import line_of
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.faults import FaultKind, by_cause
from ttt_tui.engine.judgement import Verdict
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import printable
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC, COLUMNS
from ttt_tui.game.symmetry import canonical
from ttt_tui.play.games import review_command
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import Line, Role, Span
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


def report(grade: Grade) -> list[Line]:
    """The student, the verdict, each faulty function with the suspect first, and last the mark."""
    return _plain(student_line(grade.submission)) + _findings(grade)


def student_line(submission: Submission) -> str | None:
    """The line that says whose report it is, if the engine is of a class."""
    if not (author := submission.author):
        return None
    name = f"{author.name}, id {author.id}" if author.id else submission.student
    return printable(f"{STUDENT}{name}").rstrip()


def _findings(grade: Grade) -> list[Line]:
    verdict = grade.judgement.verdict
    failed = ", but a function is wrong" if verdict is Verdict.PERFECT and grade.suspect else ""
    title = [
        Span(f"{printable(grade.submission.name)}: "),
        Span(verdict + failed, grade_role(grade)),
    ]
    if grade.reason:
        return [
            title,
            *_plain(_MEANINGS[verdict], sentence(printable(grade.reason))),
            *_plain(*_finding(grade.finding)[1:]),
            *_way_on(grade),
        ]
    lines = [title, *_summary(grade)]
    for name in grade.faulty:
        lines += _function(grade, name)
        if name == grade.suspect:
            lines += _first_wrong_call(grade) + _errors(grade)
        if name == "minimax":
            lines += _wrong_moves(grade)
    return lines + _mark(grade) + _loss(grade)


def grade_role(grade: Grade) -> Role:
    return Role.WIN if grade.passed else Role.LOSS


def _plain(*texts: str | None, indent: str = "") -> list[Line]:
    return [[Span(indent + printable(text))] for text in texts if text is not None]


def _heading(text: str) -> list[Line]:
    return [[], [Span(printable(text), Role.STRONG)]]


def _way_on(grade: Grade) -> list[Line]:
    if grade.judgement.verdict is Verdict.DOES_NOT_RUN:
        return _plain(f"Mark: 0 of {grade.out_of:g}.")
    if not grade.needs_an_adapter:
        return []
    return [*_heading(ADAPTER_ADVICE), [], *_plain(*ADAPTER.splitlines(), indent="  ")]


def _summary(grade: Grade) -> list[Line]:
    judgement = grade.judgement
    wrong = counted(len(judgement.wrong), "wrong move")
    errors = counted(len(judgement.faults), "error")
    lines = [_MEANINGS[judgement.verdict]]
    lines.append(f"{wrong} and {errors} in {counted(judgement.asked, 'position')}.")
    if grade.passed and grade.suspect:
        lines.append("It passes, since only --cs50 asks for more than the right moves.")
    return _plain(*lines, *notes(grade))


def _function(grade: Grade, name: str) -> list[Line]:
    check = grade.functions[name]
    if not grade.submission.file:
        return [[], *_plain(grade.diagnosis)] if grade.diagnosis else []
    finding = grade.finding if name == grade.suspect else check.finding
    lead = "Start with" if name == grade.suspect else "Then see to"
    if check.is_missing:
        return _heading(f"{lead} {name}(), which is missing")
    details = _finding(finding)
    if name != "minimax" or grade.has_a_minimax:
        inner = finding and finding.function not in (name, None) and finding.function
        where = f": the fault shows in {function_words(inner)}" if inner else ""
        heading = f"{lead} {name}(), which is wrong on {counted(check.wrong, 'board')}{where}"
        details += [_in_own_terms(grade, words) for words in breaches(check)]
    else:
        own_name = grade.own_name(name)
        heading = f"{lead} {function_words(own_name) if own_name else 'its choice of a move'}"
    if name == "minimax":
        details += filter(None, [grade.diagnosis])
        if any(grade.functions[other].breaks_the_game for other in grade.faulty):
            details.append("This is with the other functions put right.")
    return _heading(heading) + _plain(*details, indent="  ")


def breaches(check: FunctionCheck) -> list[str]:
    """Each rule that a function breaks, with the simplest call that shows it."""
    if (
        check.is_blank
        or not check.tallies
        or (check.finding and " raised " in (check.example or ""))
    ):
        return [f"{check.example}."]
    shown = (tally for tally in check.broken if tally.example)
    return [
        line for each in shown for line in (f"It {each.requirement.breach}:", f"  {each.example}")
    ]


def _finding(finding: Finding | None) -> list[str]:
    if not finding:
        return []
    lines = [finding.words] if finding.sentences else []
    if finding.file and finding.line:
        source = line_of(finding.file, finding.line)
        lines.append(f"Look at line {finding.line} of {finding.file.name}:  {source:.100}")
    return lines


def _first_wrong_call(grade: Grade) -> list[Line]:
    """One of the assignment's other functions has had its own example already."""
    call = grade.call_tree and grade.call_tree.first_wrong_call
    if not call or not call.has_returned or grade.suspect != "minimax":
        return []
    place = f"{call.name}, at line {call.definition.line} of {call.definition.file.name}"
    turn = "" if call.position.finished else f", with {call.position.turn} to move"
    beside = [f"On this board{turn}, {call.words}."]
    for each in call.calls:
        move = call.move_to(each.position)
        after = "" if move is None else f"after {call.position.turn} at {pair_words(move)}, "
        beside.append(f"  {after}{each.words}")
    return [*_heading(f"The first wrong call: {place}"), *_beside(grade, call.position, beside)]


def _errors(grade: Grade) -> list[Line]:
    faults = grade.judgement.faults
    groups = by_cause(faults)
    lines = _heading(f"Errors, with {counted(len(groups), 'cause')}") if groups else []
    for first, *others in groups[:_MOST_CAUSES]:
        fault = faults[first]
        words = _in_own_terms(grade, str(fault)) if fault.kind is FaultKind.TAKEN else str(fault)
        where = f"On this board{f' and {len(others):,} more' if others else ''}:"
        lines += [[], *_beside(grade, first, [where, words])]
    return lines


def _wrong_moves(grade: Grade) -> list[Line]:
    """Only the moves of `minimax` itself, since tactics would not help to mend another function."""
    wrong = (grade.own_judgement or grade.judgement).wrong
    unlike: dict[Position, Position] = {}
    for position in wrong:
        unlike.setdefault(canonical(position), position)
    lines = _heading("The simplest wrong moves") if unlike else []
    for position in islice(unlike.values(), _EXAMPLES):
        words = [_in_own_terms(grade, each) for each in _tactics(position, wrong[position])]
        lines += [[], *_beside(grade, position, words)]
    return lines


def _tactics(position: Position, played: Cell) -> list[str]:
    table = table_for(CLASSIC)
    analysis = table.look_up(position)
    verdict = f"{position.turn} played {CLASSIC.name(played)}"
    verdict += f", which {value_words(analysis.moves[played])}"
    return [
        f"{verdict}. Right: {cells_words(CLASSIC, analysis.optimal, 'or')}.",
        why(analysis, played, table),
        why(analysis, analysis.ranked[0], table),
    ]


def _mark(grade: Grade) -> list[Line]:
    scope = "" if grade.options.cs50 else ", for the moves alone"
    lines = _heading(f"Mark: {grade.mark:g} of {grade.out_of:g}{scope}")
    if grade.mark == grade.out_of:
        return lines
    for name, weight in grade.weights.items():
        check = grade.marked[name]
        losses = check.losses(weight)
        label = f"{name}()" if grade.options.cs50 else "the moves"
        result = Span("  fail", Role.LOSS) if losses else Span("  pass", Role.WIN)
        lines.append([result, Span(f"  {label:<16}{grade.points[name]:>5g} of {weight:g}")])
        said = [f"-{round(points, 6):g}: it {breach}" for breach, points in losses.items()]
        right, choices = check.choices
        if 0 < right < choices:
            said.append(f"It finds a best move in {right:,} of {counted(choices, 'choice')}.")
        lines += _plain(*said, indent="          ")
    return [*lines, [], *([Span(f"  {words}", Role.FAINT)] for words in FORMULA)]


def _loss(grade: Grade) -> list[Line]:
    if not (loss := grade.judgement.shortest_loss):
        return []
    moves = ", ".join(f"{'XO'[ply % 2]} {CLASSIC.name(cell)}" for ply, cell in enumerate(loss))
    heading = _heading(f"A shortest game that it loses, as {'O' if len(loss) % 2 else 'X'}")
    keys = grade.played and f"Start it, and type: {keys_words(grade.played.losing_keys)}"
    replay = review_command(Game(moves=loss))
    return heading + _plain(keys, _in_own_terms(grade, moves), replay, indent="  ")


def _in_own_terms(grade: Grade, words: str) -> str:
    """The words, with `(row, column)` for each cell's name if the engine is a Python file."""

    def pair(name: re.Match[str]) -> str:
        return str((int(name[2]) - 1, COLUMNS.index(name[1])))

    return (
        re.sub(r"(?<![\w'./])([a-c])([1-3])\b(?!\.py)", pair, words)
        if grade.submission.file
        else words
    )


def _beside(grade: Grade, position: Position, words: Sequence[str]) -> list[Line]:
    """A board with labelled edges, and some lines of text to its right."""
    columns, rows = ("012", "012") if grade.submission.file else (COLUMNS[:3], "123")
    board = [f"   {'  '.join(columns)}"]
    board += [f"{label}  {'  '.join(row)}" for label, row in zip(rows, position.rows, strict=True)]
    pairs = zip_longest(board, words, fillvalue="")
    return _plain(*(f"{row:<10}    {said}".rstrip() for row, said in pairs), indent="  ")
