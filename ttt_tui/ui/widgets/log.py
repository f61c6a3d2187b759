"""The move log. What it shows can be pasted into `ttt-tui review`."""

from typing import NamedTuple

from ttt_tui.play.review import Review
from ttt_tui.text.review import UNPROVEN, turn_mark
from ttt_tui.text.spans import Line, Role, Span, player_role
from ttt_tui.ui.widgets.canvas import Canvas

_ENTRY_WIDTH = 17


class Log(NamedTuple):
    review: Review
    """Of a game with nothing proven, where the marks are to be hidden."""
    unproven: frozenset[int] = frozenset()


class MoveLog(Canvas[Log]):
    def draw(self, state: Log, width: int, height: int) -> list[Line]:
        per_line = 2 * max(1, width // _ENTRY_WIDTH) if height < 6 else 2
        lines: list[Line] = []
        for index, turn in enumerate(state.review.turns):
            if index % per_line == 0:
                lines.append([])
            if index % 2 == 0:
                lines[-1].append(Span(f"{index // 2 + 1:>2}.", Role.FAINT))
            player, (mark, role) = turn.position.turn, turn_mark(turn)
            if turn.ply in state.unproven:
                mark = mark.strip() + UNPROVEN
            lines[-1] += [
                Span(f" {player} {turn.position.rules.name(turn.cell)}", player_role(player)),
                Span(f"{mark:2}", role),
            ]
        heading = f"Log   {UNPROVEN} unproven" if state.unproven else "Log"
        return [[Span(heading, Role.FAINT)], *lines[-max(1, height - 1) :]]
