"""What the debugger tells a student: how the engine stands, and the one thing to look at next."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.fields import notes
from ttt_tui.checker.findings import Finding, finding_of, function_words
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.marks import FunctionCheck
from ttt_tui.checker.recursion.calls import Call
from ttt_tui.checker.report import ADAPTER_ADVICE, breaches
from ttt_tui.debugger.call_outline import with_cell_names
from ttt_tui.debugger.debugger import Debugger
from ttt_tui.debugger.live_check import CheckProgress
from ttt_tui.debugger.starter import EXERCISES
from ttt_tui.engine.faults import Fault
from ttt_tui.engine.judgement import Verdict
from ttt_tui.game import Position, printable
from ttt_tui.reading.options import Options
from ttt_tui.reading.source import read_value
from ttt_tui.text.spans import Line, Lines, Role, Span, accent, faint, good, strong
from ttt_tui.text.words import sentence

_SEARCH = "Your search, beside the truth"
_SAVE = "Put that right and save, and it is checked again."
_ORDER = "It is asked for its move in every position. The openings come last, and take longest."
_NO_ONE_CALL = Finding("No one call can be blamed for this move.")
_LONGEST_NAME = 30
_MOST_PRINTED_LINES = 8


class Advice(NamedTuple):
    title: str
    lines: Lines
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
    if not (advice := _next_step(debugger)):
        return None
    said = [] if advice.is_good_news else _paragraphs(*progress.notes, role=Role.ACCENT)
    printed = _printed("When it was imported, the file", progress.printed)
    return advice._replace(lines=[*said, *advice.lines, *printed])


def headline(debugger: Debugger) -> Line:
    """As in "tictactoe.py · beatable · 282 wrong of 4,520"."""
    file = debugger.submission.file
    name = printable(file.name if file else debugger.submission.name)
    line = [strong(f"…{name[1 - _LONGEST_NAME :]}" if name[_LONGEST_NAME:] else name)]
    for part in _standing(CheckProgress() if debugger.is_out_of_date else debugger.progress):
        line += [faint(" · "), part]
    return line


def checklist(progress: CheckProgress) -> Lines:
    """A row for each of the assignment's functions."""
    lines = []
    for name in EXERCISES:
        sign, words, role = _state(progress, name)
        if progress.is_a_starter and name == _unfinished(progress)[0]:
            lines.append([accent("▸ "), strong(f"{name:<15}")])
        else:
            lines.append([Span(f"{sign} ", role), Span(f"{name:<15}")])
        lines[-1].append(Span(words, role))
    return lines


def overall_cause(grade: Grade | None) -> str:
    """What all the engine's answers show, as against the one that is on the board."""
    return (grade and grade.diagnosis) or ""


def _state(progress: CheckProgress, name: str) -> tuple[str, str, Role]:
    if name in progress.blanks:
        return "○", "to write", Role.FAINT
    if check := progress.functions.get(name):
        return ("×", "wrong", Role.LOSS) if check.wrong else ("✓", "right", Role.WIN)
    return "·", "left out" if progress.grade else "checking…", Role.FAINT


def _unfinished(progress: CheckProgress) -> list[str]:
    checks = progress.functions
    return [name for name in EXERCISES if name not in checks or checks[name].wrong]


def _standing(progress: CheckProgress) -> Iterator[Span]:
    grade = progress.grade
    if progress.is_a_starter:
        right = len(EXERCISES) - len(_unfinished(progress))
        yield Span(f"{right} of {len(EXERCISES)} functions right")
    elif grade:
        verdict = grade.judgement.verdict
        yield Span(verdict.value, Role.WIN if verdict is Verdict.PERFECT else Role.LOSS)
    else:
        yield Span("checking…")
    if progress.player:
        judgement = progress.player.judgement
        wrong = len(judgement.wrong) + len(judgement.faults)
        yield Span(f"{wrong:,} wrong of {judgement.asked:,}{'' if grade else ' so far'}")
    if grade and (suspect := grade.own_name(grade.suspect)) not in (None, "minimax"):
        yield accent(printable(f"start with {function_words(suspect)}"))


def _next_step(debugger: Debugger) -> Advice | None:
    progress = debugger.progress
    grade = progress.grade
    inspection = debugger.inspection
    if grade and grade.reason:
        title = "It does not run" if grade.mark == 0 else "It can't be checked"
        way_on = f"{ADAPTER_ADVICE}." if grade.needs_an_adapter else _SAVE
        return _about(title, grade.finding or Finding(sentence(grade.reason)), way_on)
    if inspection.player and (mistake := inspection.mistake):
        return _at_a_mistake(debugger, inspection.player.judgement.faults.get(mistake))
    if progress.stall:
        return _about("No answer yet", progress.stall)
    if progress.is_a_starter:
        return _exercise(progress, _unfinished(progress)[0])
    how = "It is being played at its own prompts." if progress.is_a_game else _ORDER
    return _away_from_a_mistake(grade) if grade else _about("Checking", None, how)


def _at_a_mistake(debugger: Debugger, fault: Fault | None) -> Advice | None:
    """Where one of the assignment's other functions is at fault, that is told first."""
    grade = debugger.progress.grade
    outline = debugger.outline
    if outline and not outline.is_at_the_start:
        return _about_a_call(outline.call)
    if grade and grade.suspect and grade.suspect != "minimax" and not grade.played:
        return _wrong_function(grade.suspect, grade.functions[grade.suspect], grade.finding)
    finding = fault and finding_of(fault)
    if outline:
        if finding and not finding.line:
            finding = outline.call.finding(None, finding.words)
        finding = outline.tree.finding or finding or _NO_ONE_CALL
        return _about_a_call(outline.call, finding, overall_cause(grade))
    to_come = "Recording its calls…" if debugger.is_tracing else ""
    if debugger.progress.is_a_game and not grade:
        to_come = "Its calls are recorded after its last game…"
    if finding:
        return _about("It gives no move", finding, overall_cause(grade), to_come)
    return _about(_SEARCH, None, to_come) if to_come else None


def _about_a_call(call: Call, finding: Finding | None = None, cause: str = "") -> Advice:
    """Without a finding, it tells what the call gave."""
    words = cause if finding else with_cell_names(f"{call.words}.")
    advice = _about(_SEARCH, finding or call.finding(None), words, printed=call.printed)
    return advice._replace(position=call.position)


def _away_from_a_mistake(grade: Grade) -> Advice:
    if grade.judgement.verdict is not Verdict.PERFECT:
        found = "It makes no mistake here, but it does elsewhere."
        return _about("No mistake here", None, found, grade.diagnosis)
    if grade.suspect:
        advice = _wrong_function(grade.suspect, grade.functions[grade.suspect], grade.finding)
        praise = good("Every move is right! One of the assignment's rules is left.")
        return advice._replace(lines=[[praise], *advice.lines])
    lines = [
        *_paragraphs(
            f"✓ Its move is right in all {grade.judgement.asked:,} positions.",
            "✓ All eight functions keep their rules." if {*grade.functions} >= {*EXERCISES} else "",
            f"✓ Nobody can beat it{' in its own game' if grade.played else ', as X or as O'}.",
            role=Role.WIN,
        ),
        [],
        *_paragraphs("Well done! Play against it: a draw is the best that anyone can get."),
        *_paragraphs(*notes(grade), role=Role.FAINT),
    ]
    return Advice("Nothing is wrong", lines, is_good_news=True)


def _exercise(progress: CheckProgress, name: str) -> Advice:
    """A blank's hint is left to its docstring, which the source shows."""
    if check := progress.functions.get(name):
        return _wrong_function(name, check, check.finding)
    if not (blank := progress.blanks.get(name)):
        return _about("Checking", None, f"Trying {name}() on every board…")
    parameters, task, _, example = EXERCISES[name]
    lines = [
        [strong(task)],
        [Span(f"Here {example.call} gives {example.answer}.")],
        [],
        [faint("Write it in your editor, in place of the raise, and save.")],
    ]
    step = list(EXERCISES).index(name) + 1
    title = f"Step {step} of {len(EXERCISES)}: write {name}({parameters})"
    position = read_value(example.position, Options())
    return Advice(title, lines, line=blank.end_lineno, first_line=blank.lineno, position=position)


def _wrong_function(name: str, check: FunctionCheck, finding: Finding | None) -> Advice:
    """What was seen in its simplest failing call, and the first rule that it breaks."""
    return _about(
        f"Mend {name}()", finding, *map(str.strip, breaches(check)[:2]), printed=check.printed
    )


def _about(
    title: str, finding: Finding | None, *paragraphs: str | None, printed: str = ""
) -> Advice:
    """The finding gives the first paragraph, and the line."""
    finding = finding or Finding()
    lines = _paragraphs(with_cell_names(finding.words), role=Role.LOSS) + _paragraphs(*paragraphs)
    lines += _printed("This call", printed)
    return Advice(title, lines, finding.file, finding.line, finding.first_line)


def _paragraphs(*texts: str | None, role: Role = Role.PLAIN) -> Lines:
    return [[Span(printable(text), role)] for text in texts if text]


def _printed(who: str, text: str) -> Lines:
    """The end of what a program printed, as plain text."""
    rows = [f"  {row:.200}" for row in text.splitlines() if row.strip()]
    more = f", ending in these {_MOST_PRINTED_LINES} lines" if rows[_MOST_PRINTED_LINES:] else ""
    heading = [faint(f"{who} printed{more}:")]
    return [heading, *_paragraphs(*rows[-_MOST_PRINTED_LINES:])] if rows else []
