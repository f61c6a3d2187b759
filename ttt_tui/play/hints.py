"""Hints, in two steps: the idea of a best move, and then the move."""

from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.reasons import Reason, ReasonKind, is_a_run_of_threats
from ttt_tui.game import Cell, Position
from ttt_tui.game.threats import threats
from ttt_tui.play.findings import Findings
from ttt_tui.text.words import value_words


class Hint(NamedTuple):
    words: str
    cell: Cell | None = None
    """The move, once the hint names it."""


def hint_for(findings: Findings, position: Position, step: int) -> Hint:
    """The first step gives the idea, and any later one the move."""
    if (cell := findings.best_move(position)) is None:
        return Hint("No best move is proven yet.")
    analysis = findings.analysis(position)
    if step == 1:
        return Hint(f"Hint: {idea_words(analysis, findings.reason(position, cell))}")
    return Hint(f"Hint: {position.rules.name(cell)} {value_words(analysis.moves[cell])}.", cell)


def idea_words(analysis: Analysis, reason: Reason) -> str:
    """The idea of a best move, in words that name no cell."""
    position = analysis.position
    score = analysis.value.score
    if score == -1:
        return "Every move loses to best play. Look for the one that lasts longest."
    if position.dead:
        return "Nobody can win any more, so any move will do."
    if position.rules.misere:
        wins = f"You can make {position.turn.other} run out of safe cells first."
        return wins if score == 1 else _drawing_idea(reason)
    if reason.kind is ReasonKind.COMPLETES:
        return "You can complete a line."
    if threats(position, position.turn.other):
        return f"{position.turn.other} is about to complete a line."
    return _winning_idea(reason) if score == 1 else _drawing_idea(reason)


def _winning_idea(reason: Reason) -> str:
    line = reason.line
    if reason.kind is ReasonKind.WINS and len(line.moves) == 1:
        return "You can make two threats at once."
    if reason.kind is ReasonKind.WINS and is_a_run_of_threats(line):
        return "You can force every reply, until you make two threats at once."
    if threats(line.positions[1], line.start.turn):
        return "You can win. Begin with a threat."
    return "You can win. Begin with a quiet move, where your open lines cross."


def _drawing_idea(reason: Reason) -> str:
    mover = reason.line.start.turn
    match reason.kind:
        case ReasonKind.MEETS_DANGER:  # This line is the other side's.
            return f"{mover} is preparing two threats at once. Find out where, and spoil it."
        case ReasonKind.FORCES if reason.cells:
            return f"{mover.other} is ready to fork. A threat of your own can leave no time for it."
        case ReasonKind.FORCES:
            return f"You can't force a win, but you can make {mover.other} answer a threat."
        case ReasonKind.SETS_TRAP:
            return "You can't force a win, but you can set a trap."
        case ReasonKind.HALF_TURN:
            return (
                f"You can copy {mover.other}: find the move that lets you answer across the centre."
            )
    if reason.line.start.rules.misere:
        return "Keep your safe cells: take one on few lines that you could complete."
    return "You can't force a win. Look for a cell where many open lines cross."
