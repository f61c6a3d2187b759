"""Where the perfect opponent has a proof in its usual time: one game on each board, against hard.

python -m benchmarks.reach
"""

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import SIDES, Rules
from ttt_tui.play.match import THINKING_SECONDS, Opponent

BOARDS = [
    Rules(width, height, k, misere)
    for misere in (False, True)
    for width in SIDES
    for height in range(SIDES[0], width + 1)
    for k in range(SIDES[0], width + 1)
]


def unproven_plies(rules):
    position, engine, plies = Position(rules), Engine(), []
    while not position.finished:
        level = Level.PERFECT if position.turn is Player.O else Level.HARD
        choice = Opponent(level, seed=1).choose(position, engine, THINKING_SECONDS)
        position = position.play(choice.cell)
        if choice.unproven:
            plies.append(rules.size - position.empty.bit_count())
    return plies


if __name__ == "__main__":
    for rules in BOARDS:
        print(f"{rules}: unproven at plies {unproven_plies(rules) or 'none'}")
