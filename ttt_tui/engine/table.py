"""Minimax with a table: each position is solved once, when it is first needed, and remembered.

A position is stored as the mover sees it, `(mine, theirs)`, with no word of X or O. So one table
serves both sides, whoever began.
"""

from collections.abc import Iterator
from operator import attrgetter

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Choice, Focus, Stop, never, nowhere
from ttt_tui.engine.value import DRAW, Value
from ttt_tui.game import Cell, Mask, Player, Position, Rules, cells_of, lines_among

MOST_CELLS = 12
"""The largest board to tabulate. 4x3 has some 100,000 positions, and 4x4 nearly ten million."""


class Table:
    """A `Solver` for the positions that a game can reach."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._values: dict[tuple[Mask, Mask], Value] = {}

    def _value(self, mine: Mask, theirs: Mask) -> Value:
        """The value of the move that has just led to a position."""
        if value := self._values.get((mine, theirs)):
            return value
        empty = cells_of(self.rules.full & ~(mine | theirs))
        if lines_among(self.rules, theirs):
            value = Value(-1 if self.rules.misere else 1, plies=1)
        elif empty:
            # A move is worth the opposite of the best reply to it.
            replies = {self._value(theirs, mine | 1 << cell) for cell in empty}
            value = max(replies, key=attrgetter("rank")).backed_up()
        else:
            value = DRAW
        self._values[mine, theirs] = value
        return value

    def __len__(self) -> int:
        self._value(0, 0)
        return len(self._values)

    def positions(self, first: Player = Player.X) -> Iterator[Position]:
        """Every position of the games that `first` begins, from the empty board onwards."""
        self._value(0, 0)
        counted = (((mine | theirs).bit_count(), mine, theirs) for mine, theirs in self._values)
        for marks, mine, theirs in sorted(counted):
            turn = first.other if marks % 2 else first
            x, o = (mine, theirs) if turn is Player.X else (theirs, mine)
            yield Position(self.rules, x, o, turn)

    def look_up(self, position: Position) -> Analysis:
        """The value of every move."""
        mine = position.mine
        theirs = position.theirs
        moves = {cell: self._value(theirs, mine | 1 << cell) for cell in position.moves}
        return Analysis(position, moves)

    def analyze(
        self, position: Position, stop: Stop = never, focus: Focus = nowhere
    ) -> Iterator[Analysis]:
        yield self.look_up(position)

    def choose(self, position: Position, stop: Stop = never) -> Choice:
        """The best move that leaves the other side the most ways to go wrong."""
        moves = self.look_up(position).moves

        def merit(cell: Cell) -> tuple[int, int]:
            replies = self.look_up(position.play(cell)).moves.values()
            return moves[cell].rank, sum(reply.score == -1 for reply in replies)

        return Choice(max(moves, key=merit))

    def wins_within(self, position: Position, player: Player, plies: int, stop: Stop) -> bool:
        score, since_the_last_move = self._value(position.mine, position.theirs)
        is_won = score == (-1 if player is position.turn else 1)
        return is_won and (since_the_last_move or 0) - 1 <= plies
