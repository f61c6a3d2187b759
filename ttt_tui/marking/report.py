"""The full report on one engine, to hand back to its author."""

from itertools import islice, zip_longest

from ttt_tui.engine.engine import table_for
from ttt_tui.engine.faults import fault_words
from ttt_tui.engine.judgement import Judgement, Verdict
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import printable
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical
from ttt_tui.marking.fields import notes
from ttt_tui.marking.grade import Grade
from ttt_tui.play.games import review_command
from ttt_tui.text.board import simple_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import cells_words, counted, sentence, value_words

_EXAMPLES = 3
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
    """It leads with the function at the root of the trouble."""
    judgement, verdict = grade.judgement, grade.judgement.verdict
    failed = ", but a function is wrong" if verdict is Verdict.PERFECT and grade.suspect else ""
    lines = [
        [Span(f"{printable(grade.submission.name)}: "), Span(verdict + failed, grade_role(grade))]
    ]
    if grade.reason:
        return [*lines, [Span(_MEANINGS[verdict])], [Span(sentence(printable(grade.reason)))]]
    if functions := _functions(grade):
        lines += [*functions, []]
    wrong, faults = len(judgement.wrong), len(judgement.faults)
    counts = f"{counted(wrong, 'wrong move')} and {counted(faults, 'error')}"
    lines += [
        [Span(_MEANINGS[verdict])],
        [Span(f"{counts} in {counted(judgement.asked, 'position')}.")],
    ]
    if grade.passed and grade.suspect:
        lines.append([Span("It passes, since only --cs50 asks for more than the right moves.")])
    lines += [[Span(words)] for words in notes(grade)]
    # Tactics would only mislead where a function that the search relies on is at fault.
    tactics = _wrong_moves(judgement) if grade.has_sound_rules else []
    return lines + _errors(judgement) + tactics + _loss(judgement)


def grade_role(grade: Grade) -> Role:
    return Role.WIN if grade.passed else Role.LOSS


def _functions(grade: Grade) -> list[Line]:
    faulty = [name for name, check in grade.functions.items() if check.wrong]
    faulty.sort(key=lambda name: name != grade.culprit)
    return [line for name in faulty for line in ([], *_function(grade, name))]


def _function(grade: Grade, name: str) -> list[Line]:
    """A function that relies on a faulty one gets no example, since it may well be right."""
    check, is_first = grade.functions[name], name == grade.culprit
    lead = f"Start with {name}()" if is_first else f"Then see to {name}()"
    if check.is_missing:
        return [[Span(f"{lead}, which is missing", Role.STRONG)]]
    wrong = f"is wrong on {counted(check.wrong, 'board')}"
    causes = [
        f"{other}()"
        for other, each in grade.functions.items()
        if other in check.calls and each.wrong and each.spoils_play
    ]
    if causes and not is_first:
        return [[Span(f"{name}() {wrong}, but relies on {', '.join(causes)}.")]]
    details = [check.example, grade.diagnosis if name == "minimax" else None]
    if ended := check.on_finished_boards:
        details += [f"The game is over on {ended.wrong:,} of those boards:", ended.example]
    heading = [Span(f"{lead}, which {wrong}", Role.STRONG)]
    return [heading, *([Span(f"  {printable(words)}")] for words in details if words)]


def _errors(judgement: Judgement) -> list[Line]:
    if not (causes := fault_words(judgement.faults)):
        return []
    heading = f"Errors, with {counted(len(causes), 'cause')}"
    return [[], [Span(heading, Role.STRONG)], *([Span(f"  {words}")] for words in causes[:10])]


def _wrong_moves(judgement: Judgement) -> list[Line]:
    unlike: dict[Position, Position] = {}
    for position in judgement.wrong:
        unlike.setdefault(canonical(position), position)
    lines: list[Line] = [[], [Span("The simplest wrong moves", Role.STRONG)]] if unlike else []
    for position in islice(unlike.values(), _EXAMPLES):
        lines += [[], *_example(position, judgement.wrong[position])]
    return lines


def _example(position: Position, played: Cell) -> list[Line]:
    table = table_for(CLASSIC)
    analysis = table.look_up(position)
    verdict = f"{position.turn} played {CLASSIC.name(played)}"
    verdict += f", which {value_words(analysis.moves[played])}"
    words = [
        f"{verdict}. Right: {cells_words(CLASSIC, analysis.optimal, 'or')}.",
        why(analysis, played, table),
        why(analysis, analysis.ranked[0], table),
    ]
    return [[Span(f"  {row}   {said}")] for row, said in zip_longest(simple_board(position), words)]


def _loss(judgement: Judgement) -> list[Line]:
    if not (loss := judgement.shortest_loss):
        return []
    heading = f"A shortest game that it loses, as {'O' if len(loss) % 2 else 'X'}"
    return [[], [Span(heading, Role.STRONG)], [Span(f"  {review_command(Game(moves=loss))}")]]
