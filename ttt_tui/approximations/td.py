"""Temporal-difference learning of a value table, by self-play. The budget is the number of games.

The method is that of Sutton and Barto's "Reinforcement Learning", chapter 1. A state's value is an
estimate of the score for the player who has just moved there, so one table serves both sides.
"""

import random
from collections import Counter
from collections.abc import Iterator

from ttt_tui.approximations.approximation import (
    START,
    Approximation,
    Opinion,
    State,
    greedy,
    moves,
    result,
    successors,
)

STEP_SIZE = 0.2
EXPLORATION = 0.1
"""How often it plays a random move, in order to meet states that it would otherwise avoid."""


class ValueTable(dict[State, float]):
    """The values learnt so far."""

    def __init__(self) -> None:
        self.visits: Counter[State] = Counter()
        """How many games have reached each state. This only serves to explain a mistake."""

    def __missing__(self, state: State) -> float:
        """The rules give the value of a finished game. Any other state begins at 0."""
        return 0 if moves(state) else -result(state)

    def opinion(self, state: State) -> Opinion:
        """Play the move that leads to the highest value."""
        estimates = {cell: self[after] for cell, after in moves(state).items()}
        visits = {cell: self.visits[after] for cell, after in moves(state).items()}
        return greedy(estimates)._replace(visits=visits)


def play_against_itself(values: ValueTable, dice: random.Random) -> None:
    """Play one game, and move each state's value toward that of the next."""
    state = START
    while options := successors(state):
        if dice.random() < EXPLORATION:
            state = dice.choice(options)  # Nothing is learnt from an exploring move.
        else:
            after = max(options, key=values.__getitem__)
            # What is good for the next player is bad for this one, hence the minus sign.
            target = -values[after]
            values[state] += STEP_SIZE * (target - values[state])
            state = after
        values.visits[state] += 1


def improve(dice: random.Random) -> Iterator[Approximation]:
    """The table after each game. It is one table, which goes on changing."""
    values = ValueTable()
    while True:
        play_against_itself(values, dice)
        yield Approximation(values.opinion, stored=len(values))
