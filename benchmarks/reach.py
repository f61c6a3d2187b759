"""How often the perfect opponent has a proof in its usual time, counted as CPU time.

It plays both sides, from the empty board and from random openings. Each side has its own engine.

python -m benchmarks.reach [OPENINGS] [misere]    30 openings on each board, unless given
"""

import sys
import time

from benchmarks import yardstick
from benchmarks.solver import random_openings
from ttt_tui.engine.engine import Engine
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import SIDES, Rules
from ttt_tui.play.match import THINKING_SECONDS


def boards(misere):
    """Every set of rules, without those that are another turned on its side."""
    for width in SIDES:
        for height in range(SIDES[0], width + 1):
            for k in range(SIDES[0], width + 1):
                yield Rules(width, height, k, misere)


def play(position):
    """Yield each move's number in the game, its seconds, and whether it was left unproven."""
    engines = {player: Engine() for player in Player}
    while not position.finished:
        began = time.process_time()
        choice = engines[position.turn].choose(position, cpu_limit(THINKING_SECONDS))
        position = position.play(choice.cell)
        yield (position.x | position.o).bit_count(), time.process_time() - began, choice.unproven


def cpu_limit(seconds):
    deadline = time.process_time() + seconds
    return lambda: time.process_time() > deadline


def report(rules, openings):
    starts = {Position(rules), *random_openings(rules, openings, seed=1)}
    moves = [move for start in starts for move in play(start)]
    slowest = max(seconds for _, seconds, _ in moves)
    unproven = sorted(ply for ply, _, is_unproven in moves if is_unproven)
    print(
        f"{rules}: {len(starts)} games, {len(moves)} moves, the slowest in {slowest:.2f} s; "
        f"unproven at plies {unproven or 'none'}"
    )


if __name__ == "__main__":
    print(f"A yardstick: {yardstick.seconds():.2f} s")
    for rules in boards(misere="misere" in sys.argv):
        report(rules, next((int(word) for word in sys.argv if word.isdigit()), 30))
