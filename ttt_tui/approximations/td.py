"""Temporal-difference learning of a value table, by self-play. The budget is the number of games.

The method is that of Sutton and Barto's "Reinforcement Learning", chapter 1. A state's value is an
estimate of the score for the player who has just moved there, so one table serves both sides.
"""

import random
from collections.abc import Iterator

from ttt_tui.approximations.model import (
    START,
    Model,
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


class Values(dict[State, float]):
    def __missing__(self, state: State) -> float:
        """The rules give the value of a finished game. Any other state begins at 0."""
        return 0 if moves(state) else -result(state)

    def opinion(self, state: State) -> Opinion:
        return greedy({cell: self[after] for cell, after in moves(state).items()})


def play_against_itself(values: Values, dice: random.Random) -> None:
    state = START
    while options := successors(state):
        if dice.random() < EXPLORATION:
            state = dice.choice(options)  # Nothing is learnt from an exploring move.
            continue
        after = max(options, key=values.__getitem__)
        # What is good for the next player is bad for this one, hence the minus sign.
        target = -values[after]
        values[state] += STEP_SIZE * (target - values[state])
        state = after


def improve(dice: random.Random) -> Iterator[Model]:
    values = Values()
    while True:
        play_against_itself(values, dice)
        yield Model(values.opinion, stored=len(values), work="9 look-ups")
