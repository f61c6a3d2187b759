"""What the engine is compared with: a brute force that shares no code with it, and score files."""

from functools import cache
from pathlib import Path

import pytest

from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules
from ttt_tui.game.threats import threats

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared(name):
    """A file of the outside data, which is not part of the project."""
    if not (SHARED / name).exists():
        pytest.skip(f"needs the outside data in ../shared/{name}")
    return SHARED / name


def position(text, k=None, misere=False):
    """The position for `X../.O./...` or `X../.O./... O`, without the product's reader."""
    board, _, turn = text.partition(" ")
    rows = board.split("/")
    marks = "".join(rows)
    rules = Rules(len(rows[0]), len(rows), k or min(len(rows[0]), len(rows), 4), misere)
    x, o = (sum(1 << i for i, mark in enumerate(marks) if mark == side) for side in "XO")
    turn = turn or ("O" if marks.count("X") > marks.count("O") else "X")
    return Position(rules, x, o, Player(turn))


def cell(name, width=3):
    return "abcdef".index(name[0]) + width * (int(name[1]) - 1)


def signed(value):
    """A value as the score files write it: the sign is the score, and the size is the plies."""
    return value.score * (value.plies or 0)


def signed_moves(analysis):
    return {move: signed(value) for move, value in analysis.moves.items()}


def score_file(name):
    """Each position in a file such as `4x4k4-misere`, with its moves' signed plies."""
    k = int(name[name.index("k") + 1])
    for row in shared(f"scores/{name}.tsv").read_text().splitlines()[1:]:
        board, turn, moves = row.split("\t")
        start = position(f"{board} {turn}", k, "misere" in name)
        pairs = (move.split("=") for move in moves.split())
        yield start, {cell(move, start.rules.width): int(plies) for move, plies in pairs}


def brute_force(start):
    """Every move's signed plies, by plain minimax over strings."""
    return _moves(tuple(start.rules), "".join(start.rows), str(start.turn))


@cache
def _lines_through(width, height, k, index):
    lines = (
        [(row + down * i, column + across * i) for i in range(k)]
        for row in range(height)
        for column in range(width)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    return [
        [row * width + column for row, column in line]
        for line in lines
        if divmod(index, width) in line and all(r < height and 0 <= c < width for r, c in line)
    ]


@cache
def _moves(rules, board, turn):
    *shape, misere = rules
    moves = {}
    for index in (index for index, mark in enumerate(board) if mark == "."):
        child = board[:index] + turn + board[index + 1 :]
        if any(all(child[i] == turn for i in line) for line in _lines_through(*shape, index)):
            moves[index] = -1 if misere else 1
            continue
        replies = _moves(rules, child, "O" if turn == "X" else "X").values()
        if wins := [plies for plies in replies if plies > 0]:
            moves[index] = -min(wins) - 1
        elif 0 in replies or not replies:
            moves[index] = 0
        else:
            moves[index] = 1 - min(replies)
    return moves


def random_position(rng, rules, empty, first=None):
    """An unfinished position with `empty` cells left, or more where no safe move remains."""
    current = Position(rules, turn=first or rng.choice(list(Player)))
    while current.empty.bit_count() > empty:
        children = [current.play(move) for move in current.moves]
        if not (going_on := [child for child in children if not child.finished]):
            break
        current = rng.choice(going_on)
    return current


def quiet_position(rng, rules, empty):
    """A position with `empty` cells left, in which neither side has a threat."""
    while True:
        current = Position(rules)
        for move in rng.sample(range(rules.size), rules.size):
            child = current.play(move)
            if not threats(child, current.turn):
                current = child
            if current.empty.bit_count() == empty:
                return current
