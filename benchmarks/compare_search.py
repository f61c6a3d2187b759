"""Compares the search with solvers that use none of its shortcuts, on far more than the tests do.

python -m benchmarks.compare_search
"""

import random
import time
from functools import cache

from tests.reference import random_position, signed_moves
from ttt_tui.engine.search.search import Search
from ttt_tui.engine.solver import final_analysis
from ttt_tui.engine.table import Table
from ttt_tui.game.cells import cells_of
from ttt_tui.game.rules import Rules

SAMPLES = [
    # The rules, how many different positions, and the most empty cells in one.
    (Rules(4, 4, 4), 60_000, 13),
    (Rules(4, 4, 3), 30_000, 14),
    (Rules(4, 4, 4, misere=True), 10_000, 11),
    (Rules(4, 4, 3, misere=True), 2_000, 10),
    (Rules(5, 4, 4), 500, 10),
    (Rules(5, 5, 4), 300, 10),
    (Rules(6, 6, 5), 200, 10),
]


def minimax_for(rules):
    """Plain memoised minimax. A win is worth 100 - plies, and a loss the opposite."""
    through = [[line for line in rules.lines if line >> cell & 1] for cell in range(rules.size)]

    def worth(mine, theirs, cell):
        mine |= 1 << cell
        if any(line & mine == line for line in through[cell]):
            return -99 if rules.misere else 99
        reply = best(theirs, mine)
        return (reply > 0) - (reply < 0) - reply

    @cache
    def best(mine, theirs):
        cells = cells_of(rules.full & ~(mine | theirs))
        return max((worth(mine, theirs, cell) for cell in cells), default=0)

    def signed_plies(position):
        if best.cache_info().currsize > 10_000_000:
            best.cache_clear()
        moves = {cell: worth(position.mine, position.theirs, cell) for cell in position.moves}
        return {cell: w and (100 - w if w > 0 else -100 - w) for cell, w in moves.items()}

    return signed_plies


def compare(rules, positions, truth):
    began = time.monotonic()
    wrong = 0
    for index, position in enumerate(positions):
        if index % 200 == 0:  # A search that is often new has to prove things, not recall them.
            search = Search(rules, megabytes=0.05 if index % 400 else 50)
        wrong += signed_moves(final_analysis(search, position)) != truth(position)
    print(f"{rules}: {index + 1:,} positions, {wrong} wrong ({time.monotonic() - began:.0f} s)")
    return wrong


def main():
    wrong = 0
    for misere in (False, True):
        table = Table(Rules(4, 3, 3, misere))
        wrong += compare(
            table.rules, table.positions(), lambda p, t=table: signed_moves(t.look_up(p))
        )
    rng = random.Random(1)
    for rules, count, most in SAMPLES:
        positions = set()
        while len(positions) < count:
            position = random_position(rng, rules, rng.randint(5, most))
            if position.empty.bit_count() <= most:
                positions.add(position)
        wrong += compare(rules, rng.sample(sorted(positions), count), minimax_for(rules))
    return wrong


if __name__ == "__main__":
    raise SystemExit(bool(main()))
