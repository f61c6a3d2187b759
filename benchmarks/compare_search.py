"""Compares the search with solvers that use none of its shortcuts, on far more than the tests do.

python -m benchmarks.compare_search [PERCENT]    that share of the positions, all unless given
"""

import random
import sys
import time
from functools import cache

from tests.reference import quiet_position, random_position, signed_moves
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
QUIET_BOARDS = [Rules(4, 4, 4), Rules(5, 4, 4), Rules(5, 5, 4), Rules(6, 5, 5), Rules(6, 6, 5)]
"""On each of these, 200 more positions have 10 empty cells and no threat."""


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
        return {
            cell: plies_of(worth(position.mine, position.theirs, cell)) for cell in position.moves
        }

    return signed_plies


def plies_of(worth):
    if worth == 0:
        return 0
    return 100 - worth if worth > 0 else -100 - worth


def compare(rules, positions, truth):
    began = time.process_time()
    wrong = 0
    for index, position in enumerate(positions):
        if index % 200 == 0:  # A search that is often new has to prove things, not recall them.
            search = Search(rules, megabytes=0.05 if index % 400 else 50)
        wrong += signed_moves(final_analysis(search, position)) != truth(position)
    print(f"{rules}: {index + 1:,} positions, {wrong} wrong ({time.process_time() - began:.0f} s)")
    return wrong


def different_positions(rng, rules, count, most_empty):
    positions = set()
    while len(positions) < count:
        position = random_position(rng, rules, rng.randint(5, most_empty))
        if position.empty.bit_count() <= most_empty:
            positions.add(position)
    return rng.sample(sorted(positions), count)


def compare_with_table(rng, rules, percent):
    table = Table(rules)
    positions = list(table.positions())
    sample = rng.sample(positions, len(positions) * percent // 100)
    return compare(rules, sample, lambda position: signed_moves(table.look_up(position)))


def main(percent):
    """Returns how many positions had a wrong value."""
    rng = random.Random(1)
    wrong = 0
    for misere in (False, True):
        wrong += compare_with_table(rng, Rules(4, 3, 3, misere), percent)
    for rules in QUIET_BOARDS:
        positions = [quiet_position(rng, rules, empty=10) for _ in range(200 * percent // 100)]
        wrong += compare(rules, positions, minimax_for(rules))
    for rules, count, most_empty in SAMPLES:
        positions = different_positions(rng, rules, count * percent // 100, most_empty)
        wrong += compare(rules, positions, minimax_for(rules))
    return wrong


if __name__ == "__main__":
    raise SystemExit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 100)))
