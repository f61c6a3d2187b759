"""The solver that the rest of the program uses, whatever the rules."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.search.search import Search
from ttt_tui.engine.solver import Choice, Focus, Solver, Stop, never, nowhere
from ttt_tui.engine.table import Table
from ttt_tui.game import Player, Position, Rules

MEGABYTES = 350


def uses_table(rules: Rules) -> bool:
    """Whether every position is kept in a table. On larger boards a search answers sooner."""
    return (rules.width, rules.height) == (3, 3)


@cache
def table_for(rules: Rules) -> Table:
    """The table for some rules. Its values never change, so one serves the whole process."""
    return Table(rules)


def solved(position: Position) -> Analysis:
    """The value of every move, in a position for which the engine `uses_table`."""
    return table_for(position.rules).look_up(position)


class Engine:
    """A `Solver` that hands each position to the table or the search, as its rules require."""

    def __init__(self, megabytes: int = MEGABYTES) -> None:
        """`megabytes` bounds what the search remembers. It does so for the latest rules alone."""
        self._search_for = lru_cache(maxsize=1)(partial(Search, megabytes=megabytes))

    def analyze(
        self, position: Position, stop: Stop = never, focus: Focus = nowhere
    ) -> Iterator[Analysis]:
        return self._solver(position.rules).analyze(position, stop, focus)

    def choose(self, position: Position, stop: Stop = never) -> Choice:
        return self._solver(position.rules).choose(position, stop)

    def wins_within(self, position: Position, player: Player, plies: int, stop: Stop) -> bool:
        return self._solver(position.rules).wins_within(position, player, plies, stop)

    def _solver(self, rules: Rules) -> Solver:
        return table_for(rules) if uses_table(rules) else self._search_for(rules)
