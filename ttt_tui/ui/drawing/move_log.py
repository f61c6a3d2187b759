"""The move log: the main line in numbered rows, and each variation under the row that it leaves."""

from collections.abc import Collection
from typing import NamedTuple

from ttt_tui.game import Game, GameTree, Moves, common_plies, move_number
from ttt_tui.play.findings import Findings
from ttt_tui.play.review import Turn
from ttt_tui.play.review_words import UNPROVEN, turn_mark
from ttt_tui.text.layout import width_of
from ttt_tui.text.spans import Line, Lines, Role, Span, Tint, faint, player_role

_PAIR_WIDTH = 16


class MoveLogText(NamedTuple):
    """The `current` move is marked. With empty findings, no mistake is."""

    tree: GameTree
    current: Moves | None
    findings: Findings
    unproven: Collection[Moves]

    def rows(self, width: int, height: int) -> Lines:
        """A row has one move of each side, or as many as fit if the log is short or narrow."""
        main = self.tree.main.moves
        rows = []
        is_crowded = len(main) > 2 * height and not self.tree.variations
        pairs = (width + 1) // _PAIR_WIDTH
        per_row = max(1, 2 * (pairs if is_crowded else min(pairs, 1)))
        for first in range(0, len(main) + 1, per_row):
            plies = range(first + 1, min(first + per_row, len(main)) + 1)
            if plies:
                moves = (self._move(main[:ply], ply % 2 == 1 or per_row == 1) for ply in plies)
                rows.append([span for move in moves for span in move])
            for index, variation in enumerate(self.tree.variations):
                if first <= common_plies(variation, main) < first + per_row:
                    rows += self._variation(index, width)
        return rows

    def _variation(self, index: int, width: int) -> Lines:
        """A variation of another variation is set further in."""
        moves = self.tree.variations[index]
        shared = self.tree.shared_plies(index)
        indent = "   " if shared > common_plies(moves, self.tree.main.moves) else " "
        rows = [[Span(f"{indent}└", Role.GRID)]]
        for ply in range(shared + 1, len(moves) + 1):
            move = self._move(moves[:ply], ply % 2 == 1 or ply == shared + 1)
            if width_of(rows[-1] + move) > width:
                rows.append([Span(f"{indent} ")])
            rows[-1] += move
        return rows

    def _move(self, moves: Moves, numbered: bool) -> Line:
        position = Game(self.tree.main.start, moves[:-1]).position
        turn = Turn(len(moves), moves[-1], self.findings.analysis(position))
        player = turn.position.turn
        mark = turn_mark(turn)
        signs = mark.text.strip() + (UNPROVEN if moves in self.unproven else "")
        name = f"{player} {turn.position.rules.name(turn.cell)}"
        tint = Tint.MARKED if moves == self.current else Tint.NONE
        return [
            faint(f"{move_number(turn.ply):>2}. " if numbered else ""),
            Span(name, player_role(player), tint, moves),
            Span(f"{signs:2}", mark.role),
        ]
