"""The whole game, solved by backward induction from the finished positions.

A position is stored as the mover sees it, `(mine, theirs)`, with no word of X or O. So one table
serves both sides, whoever began.
"""

from collections.abc import Iterator

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Choice, Focus, Stop, never, nowhere
from ttt_tui.engine.value import DRAW, Value
from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules

MOST_CELLS = 12
"""The largest board to tabulate. 4x3 has some 100,000 positions, and 4x4 nearly ten million."""

_Key = int
"""A position in one number, `mine << size | theirs`: numbers hash faster than pairs."""

_Layer = dict[_Key, list[_Key]]
"""The positions with a given number of marks, each with the positions that its moves lead to."""


class Table:
    """A `Solver` that holds the value of every position that a game can reach."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._size = rules.size
        self._has_line = _masks_with_a_line(rules)
        # Who wins, and how late, in one number: 0 for a draw, or else 1 + the cells left empty at
        # the end, negative if the mover loses. Fast wins and slow losses then come out highest.
        self._margins: dict[_Key, int] = {}
        self._solve(self._layers())

    def _layers(self) -> list[_Layer]:
        """Go forwards from the empty board, to find which positions there are."""
        size = self._size
        full = self.rules.full
        has_line = self._has_line
        # Every way to add one mark, for every set of taken cells.
        free: list[list[Mask]] = [[]]
        for cell in range(size):
            free = [[*bits, 1 << cell] for bits in free] + free
        layers = []
        keys = {0}
        while keys:
            layer = {}
            for key in keys:
                mine = key >> size
                theirs = key & full
                swapped = theirs << size | mine
                moves = [] if theirs in has_line else free[mine | theirs]
                layer[key] = [swapped | bit for bit in moves]
            layers.append(layer)
            keys = set().union(*layer.values())
        return layers

    def _solve(self, layers: list[_Layer]) -> None:
        """Go backwards from the fullest boards, so that each move leads to a known position."""
        margins = self._margins
        full = self.rules.full
        margin_of = margins.__getitem__
        for marks, layer in reversed(list(enumerate(layers))):
            facing_a_line = (1 if self.rules.misere else -1) * (1 + self._size - marks)
            for key, children in layer.items():
                if children:
                    # What is worst for the next player is best for this one.
                    margins[key] = -min(map(margin_of, children))
                else:
                    margins[key] = facing_a_line if key & full in self._has_line else 0

    def _value(self, mine: Mask, theirs: Mask) -> Value:
        margin = self._margins[mine << self._size | theirs]
        if margin == 0:
            return DRAW
        empty = self._size - (mine | theirs).bit_count()
        return Value(1 if margin > 0 else -1, empty - (abs(margin) - 1))

    def positions(self, first: Player = Player.X) -> Iterator[Position]:
        """Every position of the games that `first` begins, from the empty board onwards."""
        size = self._size
        full = self.rules.full
        for key in sorted(self._margins, key=lambda key: (key.bit_count(), key)):
            turn = first.other if key.bit_count() % 2 else first
            mine = key >> size
            theirs = key & full
            x, o = (mine, theirs) if turn is Player.X else (theirs, mine)
            yield Position(self.rules, x, o, turn)

    def look_up(self, position: Position) -> Analysis:
        """The complete analysis of a position that a game can reach."""
        mine = position.mine
        theirs = position.theirs
        moves = () if theirs in self._has_line else cells_of(position.empty)
        return Analysis(
            position, {cell: self._value(theirs, mine | 1 << cell).backed_up() for cell in moves}
        )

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
        score, needed = self._value(position.mine, position.theirs)
        return score == (1 if player is position.turn else -1) and (needed or 0) <= plies


def _masks_with_a_line(rules: Rules) -> set[Mask]:
    return {mask for line in rules.lines for mask in range(1 << rules.size) if mask & line == line}
