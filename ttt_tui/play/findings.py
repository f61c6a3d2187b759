"""What the engine has found out so far about the positions of a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.evidence import Evidence, find_evidence
from ttt_tui.engine.ranking import ranked_moves
from ttt_tui.engine.reasons import Reason, explain
from ttt_tui.engine.solver import Solver, Stop
from ttt_tui.game import Cell, Game, Position
from ttt_tui.play.review import Review

_MOST_KEPT = 600

Finding = Analysis | tuple[Position, Cell, Evidence]


class Findings(NamedTuple):
    """Immutable. Everything is looked up by its position, so nothing is shown for another."""

    analyses: Mapping[Position, Analysis] = {}
    evidence: Mapping[tuple[Position, Cell], Evidence] = {}

    def analysis(self, position: Position) -> Analysis:
        return self.analyses.get(position) or Analysis.unproven(position)

    def reason(self, position: Position, cell: Cell) -> Reason:
        evidence = self.evidence.get((position, cell), Evidence())
        return explain(self.analysis(position), cell, evidence)

    def review(self, game: Game) -> Review:
        return Review.of(game, self.analyses)

    def best_move(self, position: Position) -> Cell | None:
        """The first move of the list, once it is proven to keep the position's score."""
        analysis = self.analysis(position)
        return ranked_moves(analysis)[0] if analysis.optimal else None

    def including(self, findings: Iterable[Finding]) -> "Findings":
        """These findings and some more. The oldest are dropped, so that memory stays bounded."""
        analyses = dict(list(self.analyses.items())[-_MOST_KEPT:])
        evidence = dict(list(self.evidence.items())[-_MOST_KEPT:])
        for finding in findings:
            if isinstance(finding, Analysis):
                analyses[finding.position] = finding.with_proofs_of(
                    analyses.pop(finding.position, finding)
                )
            else:
                position, cell, found = finding
                evidence[position, cell] = found
        return Findings(analyses, evidence)


def investigate(
    game: Game,
    ply: int,
    known: Findings,
    cursor: Callable[[], Cell],
    solver: Solver,
    stop: Stop,
) -> Iterator[Finding]:
    """Find out what is not yet known, beginning where the player looks.

    That is the move under the cursor after `ply` moves, then the other moves there, and then the
    game's own moves. Of those the late ones go first: they are quick, and help with the rest.
    """
    explained = set(known.evidence)

    def evidence_for(analysis: Analysis, cell: Cell) -> Iterator[Finding]:
        position = analysis.position
        value = analysis.moves.get(cell)
        if value and value.complete and (position, cell) not in explained and not stop():
            evidence = find_evidence(position, cell, value, solver, stop)
            if not stop():
                explained.add((position, cell))
                yield position, cell, evidence

    def prove(position: Position, first: Callable[[], Cell], all_moves: bool) -> Iterator[Finding]:
        analysis = known.analysis(position)
        advances = () if analysis.complete or stop() else solver.analyze(position, stop, first)
        for analysis in advances:
            yield analysis
            yield from evidence_for(analysis, first())
        for cell in analysis.ranked if all_moves else [first()]:
            yield from evidence_for(analysis, first())
            yield from evidence_for(analysis, cell)

    yield from prove(game.positions[ply], cursor, all_moves=True)
    for position, cell in reversed(game.choices):
        yield from prove(position, partial(int, cell), all_moves=False)


def findings_at(position: Position, solver: Solver, stop: Stop) -> Findings:
    """All that can be found out about one position before the stop, for whoever can wait."""
    found = investigate(Game(position), 0, Findings(), lambda: 0, solver, stop)
    return Findings().including(found)
