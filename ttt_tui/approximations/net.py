"""A neural net with one hidden layer, fitted to the exact table. The budget is its training steps.

It is the only method that sees the table. It is a lossy copy of it, with far fewer numbers.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ttt_tui.approximations.approximation import Approximation, Opinion, State, greedy, moves
from ttt_tui.engine.engine import table_for
from ttt_tui.game import CLASSIC

Array = NDArray[np.float64]

INPUTS = 18
BATCH = 128
LEARNING_RATE = 0.02


def encode(states: Sequence[State]) -> Array:
    """A row for each state: nine inputs for the mover's marks, and nine for the other's."""
    bits = np.array([mine | theirs << 9 for mine, theirs in states])
    return np.asarray(bits[:, None] >> np.arange(INPUTS) & 1, np.float64)


class Net:
    """Two layers of weights `w` and biases `b`, with `width` hidden units between them."""

    def __init__(self, width: int, rng: np.random.Generator) -> None:
        self.w1 = rng.normal(0, 0.5, (INPUTS, width))
        self.b1 = np.zeros(width)
        self.w2 = rng.normal(0, width**-0.5, width)
        self.b2 = np.zeros(1)
        self.weights: list[Array] = [self.w1, self.b1, self.w2, self.b2]

    def forward(self, x: Array) -> tuple[Array, Array]:
        """The hidden layer, and each state's estimated score for the player to move."""
        hidden = np.tanh(x @ self.w1 + self.b1)
        return hidden, np.tanh(hidden @ self.w2 + self.b2)

    def gradients(self, x: Array, target: Array) -> list[Array]:
        """Backpropagation of the mean squared error."""
        hidden, output = self.forward(x)
        at_output = (output - target) * (1 - output**2) / len(x)
        at_hidden = np.outer(at_output, self.w2) * (1 - hidden**2)
        return [
            x.T @ at_hidden,
            at_hidden.sum(0),
            hidden.T @ at_output,
            at_output.sum(keepdims=True),
        ]

    def opinion(self, state: State) -> Opinion:
        """Play the move that leaves the other side the lowest estimate."""
        _, scores = self.forward(encode(list(moves(state).values())))
        return greedy(dict(zip(moves(state), (-scores).tolist(), strict=True)))


def improve(dice: random.Random, width: int) -> Iterator[Approximation]:
    """The net after each training step. It is one net, which goes on changing."""
    table = table_for(CLASSIC)
    rng = np.random.default_rng(dice.getrandbits(64))
    positions = list(table.positions())
    x = encode([(position.mine, position.theirs) for position in positions])
    target = np.array([table.look_up(position).value.score for position in positions], np.float64)

    net = Net(width, rng)
    means = [np.zeros_like(weight) for weight in net.weights]
    squares = [np.zeros_like(weight) for weight in net.weights]
    stored = sum(weight.size for weight in net.weights)
    for step in count(1):
        batch = rng.integers(len(x), size=BATCH)
        gradients = net.gradients(x[batch], target[batch])
        rate = LEARNING_RATE / (1 + step / 2000)
        # Adam: each weight follows its mean gradient, scaled by that gradient's usual size.
        for weight, gradient, mean, square in zip(
            net.weights, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weight -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        yield Approximation(net.opinion, stored)
