"""The whole game, solved by backward induction from the finished positions.

A position is stored as the mover sees it, `(mine, theirs)`, with no word of X or O. So one table
serves both sides, whoever began.
"""

from collections.abc import Iterator
from operator import attrgetter

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Choice, Focus, Stop, never, nowhere
from ttt_tui.engine.value import DRAW, Value
from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules, lines_among

MOST_CELLS = 12
"""The largest board to tabulate. 4x3 has some 100,000 positions, and 4x4 nearly ten million."""

_State = tuple[Mask, Mask]

_Layer = dict[_State, list[_State]]
"""The positions with a given number of marks, each with the positions that its moves lead to."""


class Table:
    """A `Solver` that holds the value of every position that a game can reach."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._values: dict[_State, Value] = {}
        """For each position, the value of a move that leads to it."""
        # Go backwards from the fullest boards, so that each move leads to a known position.
        for layer in reversed(list(self._layers())):
            for state, children in layer.items():
                if children:
                    # A move is worth the opposite of the best reply to it.
                    replies = {self._values[child] for child in children}
                    self._values[state] = max(replies, key=attrgetter("rank")).backed_up()
                elif lines_among(rules, state[1]):
                    self._values[state] = Value(-1 if rules.misere else 1, plies=1)
                else:
                    self._values[state] = DRAW

    def __len__(self) -> int:
        return len(self._values)

    def _layers(self) -> Iterator[_Layer]:
        """Go forwards from the empty board, to find which positions there are."""
        states = {(0, 0)}
        while states:
            layer = {state: self._children(*state) for state in states}
            yield layer
            states = set().union(*layer.values())

    def _children(self, mine: Mask, theirs: Mask) -> list[_State]:
        """The position after each move, in reading order. A finished game has none."""
        empty = 0 if lines_among(self.rules, theirs) else self.rules.full & ~(mine | theirs)
        return [(theirs, mine | 1 << cell) for cell in cells_of(empty)]

    def positions(self, first: Player = Player.X) -> Iterator[Position]:
        """Every position of the games that `first` begins, from the empty board onwards."""
        counted = (((mine | theirs).bit_count(), mine, theirs) for mine, theirs in self._values)
        for marks, mine, theirs in sorted(counted):
            turn = first.other if marks % 2 else first
            x, o = (mine, theirs) if turn is Player.X else (theirs, mine)
            yield Position(self.rules, x, o, turn)

    def look_up(self, position: Position) -> Analysis:
        """The complete analysis of a position that a game can reach."""
        children = self._children(position.mine, position.theirs)
        values = (self._values[child] for child in children)
        return Analysis(position, dict(zip(position.moves, values, strict=True)))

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
        score, since_the_last_move = self._values[position.mine, position.theirs]
        is_won = score == (-1 if player is position.turn else 1)
        return is_won and (since_the_last_move or 0) - 1 <= plies
