"""An analysis, for people and for scripts."""

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.best_line import best_line
from ttt_tui.engine.solver import Solver, Stop
from ttt_tui.game import Game
from ttt_tui.text.board import scored_board
from ttt_tui.text.reasons import why
from ttt_tui.text.spans import Lines, Span, score_role, strong
from ttt_tui.text.words import (
    PENDING,
    JsonObject,
    result_words,
    rules_words,
    score_sign,
    value_words,
)


def analysis_json(analysis: Analysis, solver: Solver, stop: Stop) -> JsonObject:
    position = analysis.position
    rules = position.rules
    best = analysis.best
    line = best_line(analysis, solver, stop)
    return {
        "position": str(position),
        "turn": str(position.turn),
        "complete": analysis.complete,
        **analysis.value._asdict(),
        "best": best and rules.names(best),
        "moves": [
            {
                "cell": rules.name(cell),
                **value._asdict(),
                "reason": why(analysis, cell, solver, stop),
            }
            for cell, value in analysis.moves.items()
        ],
        "line": line and rules.names(line),
    }


def analysis_report(analysis: Analysis, solver: Solver, stop: Stop) -> Lines:
    position = analysis.position
    heading = [strong(str(position)), Span(f"   {rules_words(position.rules)}")]
    lines = [heading, [], *scored_board(analysis), [], [strong(outlook(analysis))]]
    if analysis.moves:
        last_line = [Span(_last_words(analysis, solver, stop))]
        lines += [[], *move_lines(analysis, solver, stop), [], last_line]
    return lines


def outlook(analysis: Analysis) -> str:
    """One sentence on where a position stands."""
    position = analysis.position
    value = analysis.value
    if position.finished:
        return result_words(position)
    if value.score is None:
        return f"{position.turn} to move. The score is not proven."
    return f"{position.turn} to move, and {value_words(value)} with best play."


def progress_words(analysis: Analysis) -> str:
    """How far an unfinished analysis has come, as in "3 of 9 moves proven"."""
    if analysis.scored < len(analysis.moves):
        return f"{analysis.scored} of {len(analysis.moves)} moves proven"
    return "every score proven, but not all the plies"


def move_lines(analysis: Analysis, solver: Solver, stop: Stop) -> Lines:
    """Every move, best first, as in `b2  +1  wins in 3` and then its reason."""
    lines = []
    for cell in analysis.ranked:
        value = analysis.moves[cell]
        name = strong(f"{analysis.position.rules.name(cell)}  ")
        score = f"{score_sign(value.score):>2}  {value_words(value):<13} "
        reason = Span(why(analysis, cell, solver, stop))
        lines.append([name, Span(score, score_role(value.score)), reason])
    return lines


def _last_words(analysis: Analysis, solver: Solver, stop: Stop) -> str:
    if not analysis.complete:
        return f"Stopped with {progress_words(analysis)}."
    if (line := best_line(analysis, solver, stop)) is None:
        return f"Best line: {PENDING}"
    game = Game(analysis.position, line)
    return f"Best line: {moves_words(game)}. {result_words(game.position)}"


def moves_words(game: Game) -> str:
    """As in "X a1, O b2"."""
    return ", ".join(
        f"{position.turn} {position.rules.name(cell)}" for position, cell in game.choices
    )
