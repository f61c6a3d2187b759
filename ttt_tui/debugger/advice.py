"""What the debugger tells a student: how the engine stands, and the one thing to look at next."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.fields import notes
from ttt_tui.checker.findings import Finding, finding_of, function_words
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.marks import FunctionCheck
from ttt_tui.checker.report import ADAPTER_ADVICE, breaches
from ttt_tui.debugger.call_outline import CallOutline, with_cell_names
from ttt_tui.debugger.debugger import Debugger
from ttt_tui.debugger.live_check import OPENINGS, CheckProgress, Stall
from ttt_tui.debugger.starter import EXERCISES
from ttt_tui.engine.faults import Fault
from ttt_tui.engine.judgement import Verdict, right_moves
from ttt_tui.game.errors import printable
from ttt_tui.game.position import Position
from ttt_tui.reading.options import Options
from ttt_tui.reading.source import read_value
from ttt_tui.text.layout import meter
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import sentence

_SEARCH = "Your search, beside the truth"
_LONGEST_NAME = 30
_HOW_TO_BEGIN = "Write it in your editor, in place of the raise, and save."
_UNCHECKED = ("·", "checking…", Role.FAINT)
_RIGHT = ("✓", "right", Role.WIN)
_MOST_PRINTED_LINES = 8


class Advice(NamedTuple):
    title: str
    lines: Sequence[Line]
    file: Path | None = None
    """The file of `line`, if it is not the engine's own."""
    line: int | None = None
    """The line to point at."""
    first_line: int | None = None
    """Where that line's function begins, if that is known."""
    position: Position | None = None
    """A board to draw beside the words."""
    is_good_news: bool = False


def advise(debugger: Debugger) -> Advice | None:
    """There is none for a wrong move about which only the move's own reason is known."""
    progress = debugger.progress
    advice = _next_step(debugger)
    said = (
        _paragraphs(*progress.notes, role=Role.ACCENT) if advice and not advice.is_good_news else []
    )
    printed = _printed("When it was imported, the file", progress.printed)
    return advice and advice._replace(lines=[*said, *advice.lines, *printed])


def _next_step(debugger: Debugger) -> Advice | None:
    progress = debugger.progress
    grade = progress.grade
    inspection = debugger.inspection
    if grade and grade.reason:
        return _does_not_run(grade)
    if inspection.player and (mistake := inspection.mistake):
        return _at_a_mistake(debugger, inspection.player.judgement.faults.get(mistake))
    if progress.stall:
        return _stalled(progress.stall)
    if progress.is_a_starter:
        return _next_exercise(progress)
    if not grade:
        return _under_way(progress)
    if grade.judgement.verdict is not Verdict.PERFECT:
        found = "It makes no mistake here, but it does elsewhere."
        return Advice("No mistake here", _paragraphs(found, grade.diagnosis))
    if grade.suspect:
        advice = _wrong_function(
            grade.suspect, grade.functions[grade.suspect]._replace(finding=grade.finding)
        )
        praise = [Span("Every move is right! One of the assignment's rules is left.", Role.WIN)]
        return advice._replace(lines=[praise, *advice.lines])
    return _perfect(grade)


def headline(debugger: Debugger) -> Line:
    """As in "tictactoe.py · beatable · 282 wrong of 4,520"."""
    file = debugger.submission.file
    name = printable(file.name if file else debugger.submission.name)
    if len(name) > _LONGEST_NAME:
        name = f"…{name[1 - _LONGEST_NAME :]}"
    parts = [Span("checking…")] if debugger.is_out_of_date else _standing(debugger.progress)
    line = [Span(name, Role.STRONG)]
    for part in parts:
        line += [Span(" · ", Role.FAINT), part]
    return line


def checklist(progress: CheckProgress) -> list[Line]:
    """A row for each of the assignment's functions. One that is left out owes nothing."""
    lines = []
    for name in EXERCISES:
        check = progress.functions.get(name)
        if name in progress.blanks:
            sign = "○"
            words = "to write"
            role = Role.FAINT
        elif check is None:
            sign, words, role = ("·", "left out", Role.FAINT) if progress.grade else _UNCHECKED
        else:
            sign, words, role = ("×", "wrong", Role.LOSS) if check.wrong else _RIGHT
        is_next = progress.is_a_starter and name == _first_unfinished(progress)
        lines.append(
            [
                Span("▸ " if is_next else f"{sign} ", Role.ACCENT if is_next else role),
                Span(f"{name:<15}", Role.STRONG if is_next else Role.PLAIN),
                Span(words, role),
            ]
        )
    return lines


def _standing(progress: CheckProgress) -> list[Span]:
    grade = progress.grade
    if progress.is_a_starter:
        right = sum(_is_right(progress, name) for name in EXERCISES)
        return [Span(f"{right} of {len(EXERCISES)} functions right")]
    if grade:
        is_perfect = grade.judgement.verdict is Verdict.PERFECT
        parts = [Span(grade.judgement.verdict.value, Role.WIN if is_perfect else Role.LOSS)]
    else:
        parts = [Span("checking…")]
    if progress.player:
        judgement = progress.player.judgement
        wrong = len(judgement.wrong) + len(judgement.faults)
        parts.append(Span(f"{wrong:,} wrong of {progress.asked:,}{'' if grade else ' so far'}"))
    if grade and (suspect := grade.own_name(grade.suspect)) not in (None, "minimax"):
        parts.append(Span(printable(f"start with {function_words(suspect)}"), Role.ACCENT))
    return parts


def _paragraphs(*texts: str | None, role: Role = Role.PLAIN) -> list[Line]:
    return [[Span(printable(text), role)] for text in texts if text]


def _about(title: str, finding: Finding | None, lines: Sequence[Line] = ()) -> Advice:
    sentences, _, file, line, first_line = finding or Finding(())
    words = _paragraphs(with_cell_names(" ".join(sentences)), role=Role.LOSS)
    return Advice(title, [*words, *lines], file, line, first_line)


def _printed(who: str, text: str) -> list[Line]:
    """The end of what a program printed, as plain text."""
    rows = [row for row in text.splitlines() if row.strip()]
    more = f", ending in these {_MOST_PRINTED_LINES} lines" if rows[_MOST_PRINTED_LINES:] else ""
    heading = _paragraphs(f"{who} printed{more}:" if rows else None, role=Role.FAINT)
    return heading + _paragraphs(*(f"  {row:.200}" for row in rows[-_MOST_PRINTED_LINES:]))


def _does_not_run(grade: Grade) -> Advice:
    finding = grade.finding or Finding((sentence(grade.reason or ""),))
    if grade.needs_an_adapter:
        return _about("It can't be checked", finding, _paragraphs(f"{ADAPTER_ADVICE}."))
    title = "It does not run" if grade.mark == 0 else "It can't be checked"
    return _about(title, finding, _paragraphs("Put that right and save, and it is checked again."))


def _stalled(stall: Stall) -> Advice:
    running = f"{stall.call or 'It'} has been running for {stall.seconds:.0f} s"
    words = f"{running}, and is at line {stall.line} of {stall.file.name}."
    return Advice("No answer yet", _paragraphs(words, role=Role.LOSS), stall.file, stall.line)


def _at_a_mistake(debugger: Debugger, fault: Fault | None) -> Advice | None:
    """Where one of the assignment's other functions is at fault, that is told first."""
    grade = debugger.progress.grade
    outline = debugger.outline
    is_at_the_start = not outline or outline.is_at_the_start
    if grade and grade.suspect not in (None, "minimax") and not grade.played and is_at_the_start:
        return _wrong_function(str(grade.suspect), grade.functions[str(grade.suspect)])
    if outline:
        return _about_a_call(outline, grade, fault)
    if fault:
        return _about("It gives no move", finding_of(fault), _paragraphs(overall_cause(grade)))
    if debugger.is_tracing:
        is_waiting = debugger.progress.is_a_game and not grade
        words = (
            "Its calls are recorded after its last game…" if is_waiting else "Recording its calls…"
        )
        return Advice(_SEARCH, _paragraphs(words, role=Role.FAINT))
    return None


def overall_cause(grade: Grade | None) -> str:
    """What all the engine's answers show, as against the one that is on the board."""
    return printable(grade.diagnosis or "") if grade else ""


def _about_a_call(outline: CallOutline, grade: Grade | None, fault: Fault | None) -> Advice:
    call = outline.call
    printed = _printed("This call", call.printed)
    if outline.is_at_the_start and (
        finding := outline.tree.finding or (fault and finding_of(fault))
    ):
        advice = _about(
            _SEARCH, finding, _paragraphs(overall_cause(grade), role=Role.FAINT) + printed
        )
        return advice._replace(position=call.position)
    lines = _paragraphs(with_cell_names(f"{call.words}."))
    if not outline.tree.finding:
        lines += _paragraphs(overall_cause(grade) or "No one call can be blamed for this move.")
    if not call.definition.line:  # It is the adapter's.
        return Advice(_SEARCH, lines + printed, position=call.position)
    return Advice(
        _SEARCH,
        lines + printed,
        call.definition.file,
        call.last_line,
        call.definition.line,
        call.position,
    )


def _is_right(progress: CheckProgress, name: str) -> bool:
    return name in progress.functions and not progress.functions[name].wrong


def _first_unfinished(progress: CheckProgress) -> str:
    return next(name for name in EXERCISES if not _is_right(progress, name))


def _next_exercise(progress: CheckProgress) -> Advice:
    name = _first_unfinished(progress)
    if name in progress.blanks:
        return _blank_function(name, progress.blanks[name])
    if name in progress.functions:
        return _wrong_function(name, progress.functions[name])
    return Advice("Checking", _paragraphs(f"Trying {name}() on every board…", role=Role.FAINT))


def _blank_function(name: str, line: int) -> Advice:
    """The hint is left to its docstring, which the source shows."""
    exercise = EXERCISES[name]
    example = exercise.example
    step = list(EXERCISES).index(name) + 1
    lines = [
        *_paragraphs(exercise.task, role=Role.STRONG),
        *_paragraphs(f"Here {example.call} gives {example.answer}."),
        [],
        *_paragraphs(_HOW_TO_BEGIN, role=Role.FAINT),
    ]
    title = f"Step {step} of {len(EXERCISES)}: write {name}({exercise.parameters})"
    position = read_value(example.position, Options())
    return Advice(title, lines, line=line, first_line=line, position=position)


def _wrong_function(name: str, check: FunctionCheck) -> Advice:
    """What was seen in its simplest failing call, and the first rule that it breaks."""
    advice = _about(f"Mend {name}()", check.finding)
    return advice._replace(
        lines=[*advice.lines, *_paragraphs(*map(str.strip, breaches(check)[:2]))]
    )


def _under_way(progress: CheckProgress) -> Advice:
    total = len(right_moves())
    if progress.is_a_game:
        words = f"It is being played at its own prompts: {progress.asked:,} positions so far."
        return Advice("Checking", _paragraphs(words))
    if progress.asked == total:
        words = "It has answered in every position. A few more tests are left."
    elif progress.asked >= total - OPENINGS:
        words = "Only the openings are left, where a search takes longest."
    else:
        words = "It is asked for its move in every position, the simplest first."
    bar = [*meter(progress.asked, total, 24), Span(f" {progress.asked:,} of {total:,}")]
    return Advice("Checking", [bar, [], *_paragraphs(words)])


def _perfect(grade: Grade) -> Advice:
    praise = [f"✓ Its move is right in all {grade.judgement.asked:,} positions."]
    if grade.functions.keys() >= EXERCISES.keys():
        praise.append("✓ All eight functions keep their rules.")
    praise.append(
        f"✓ Nobody can beat it{' in its own game' if grade.played else ', as X or as O'}."
    )
    lines = [
        *_paragraphs(*praise, role=Role.WIN),
        [],
        *_paragraphs("Well done! Play against it: a draw is the best that anyone can get."),
        *_paragraphs(*notes(grade), role=Role.FAINT),
    ]
    return Advice("Nothing is wrong", lines, is_good_news=True)
