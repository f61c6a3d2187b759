"""Each level against random, medium and perfect play, half of the games as X.

python -m benchmarks.levels
"""

import random
from collections import Counter

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level, opponent_move
from ttt_tui.game.position import Player, Position

GAMES = 2000


def result(level, rival, seed, engine):
    rng = random.Random(seed)
    position = Position()
    side = list(Player)[seed % 2]
    while not position.finished:
        if position.turn is side:
            cell = opponent_move(level, position, engine, seed).cell
        elif rival == "random":
            cell = rng.choice(position.moves)
        else:
            cell = opponent_move(rival, position, engine, ~seed).cell
        position = position.play(cell)
    return "draws" if position.winner is None else "wins" if position.winner is side else "loses"


if __name__ == "__main__":
    for level in Level:
        for rival in ("random", Level.MEDIUM, Level.PERFECT):
            results = Counter(result(level, rival, seed, Engine()) for seed in range(GAMES))
            shares = ", ".join(
                f"{word} {results[word] / GAMES:.0%}" for word in ("wins", "draws", "loses")
            )
            print(f"{level} against {rival}: {shares}")
