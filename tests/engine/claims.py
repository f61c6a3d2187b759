"""Checks whatever a reason claims by playing the moves out, with none of the reason's own code."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from tests.reference import brute_force, cell
from ttt_tui.engine.reasons import ReasonKind
from ttt_tui.game.cells import cells_of
from ttt_tui.game.position import Position

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
CELL = r"[a-f]\d"
CELLS = rf"{CELL}(?:(?:, | and | or |–){CELL})*"
FEW_EMPTY_CELLS = 8
"""With more, the brute force takes too long."""


compiled = cache(re.compile)


class Move(NamedTuple):
    before: Position
    cell: int
    plies: dict
    """Every move's signed plies, from the brute force or a score file."""


@lru_cache(maxsize=4096)
def completions(start, player):
    turned = start._replace(turn=player)
    return tuple(move for move in turned.moves if turned.play(move).lines_of(player))


def fork_cells(start, player):
    turned = start._replace(turn=player)
    return tuple(move for move in turned.moves if len(completions(turned.play(move), player)) > 1)


def unblocked(start, player, move):
    lines = (line for line in start.rules.lines if line >> move & 1)
    return tuple(line for line in lines if player.other not in map(start.mark_at, cells_of(line)))


def best_of(plies):
    """The fastest win, or else a draw, or else the slowest loss."""
    wins = [each for each in plies.values() if each > 0]
    return min(wins) if wins else 0 if 0 in plies.values() else min(plies.values())


def is_best_play(line, skip=0):
    """Whether each move is a best one, as far as the brute force can tell."""
    steps = list(zip(line.positions, line.moves, strict=False))[skip:]
    small = [step for step in steps if step[0].empty.bit_count() <= FEW_EMPTY_CELLS]
    return all(brute_force(at)[move] == best_of(brute_force(at)) for at, move in small)


def is_forced(line):
    """Whether the side that begins a line leaves the other no choice, and no win."""
    attacker = line.start.turn
    return all(
        completions(at, attacker) == (reply,) and not completions(at, attacker.other)
        for at, reply in zip(line.positions[1::2], line.moves[1::2], strict=False)
    )


def plies_to_win(line, winner):
    """A line must end in a win, or in a fork that nothing stops."""
    end = line.position
    if end.finished:
        assert end.winner is winner
        return len(line.moves)
    assert end.turn is winner.other
    assert len(completions(end, winner)) > 1
    assert not completions(end, winner.other)
    return len(line.moves) + 2


def half_turn(start, move):
    row, column = divmod(move, start.rules.width)
    return (start.rules.height - row) * start.rules.width - 1 - column


def copying_never_loses(start):
    """Try every way to play against someone who answers each move with its half-turn image."""
    seen = set()
    waiting = [start]
    while waiting:
        at = waiting.pop()
        for move in at.moves:
            if (moved := at.play(move)).finished:
                continue
            if (copied := moved.play(half_turn(at, move))).winner:
                return False
            if copied not in seen:
                seen.add(copied)
                waiting.append(copied)
    return True


def check_reason(move, reason):
    before = move.before
    line = reason.line
    cells = reason.cells
    me = before.turn
    them = before.turn.other
    after = before.play(move.cell)
    plies = move.plies[move.cell]
    if reason.kind is not ReasonKind.MEETS_DANGER:
        assert (line.start, line.moves[0]) == (before, move.cell)
    assert set(reason.lines) <= set(before.rules.lines)
    match reason.kind:
        case ReasonKind.COMPLETES:
            assert reason.lines[0] in after.lines_of(me)
        case ReasonKind.SLOW_WIN:
            assert (cells, plies > 1) == (completions(before, me), True)
        case ReasonKind.ONLY_DRAWS:
            assert plies == 0 < move.plies[cells[0]]
        case ReasonKind.WINS | ReasonKind.LOSES:
            winner = me if reason.kind is ReasonKind.WINS else them
            assert plies_to_win(line, winner) == (plies if winner is me else -plies)
            assert is_best_play(line, skip=1)
            assert all((each & ~line.position.empty).bit_count() > 1 for each in reason.lines)
        case ReasonKind.BLOCKS:
            assert reason.lines[0] in before._replace(turn=them).play(move.cell).lines_of(them)
        case ReasonKind.FORCES:
            assert (len(line.moves), is_forced(line)) == (2, True)
            assert cells in ((), fork_cells(after, them))
        case ReasonKind.MEETS_DANGER:
            assert (plies, line.start) == (0, before._replace(turn=them))
            assert plies_to_win(line, them)
            assert is_forced(line) or is_best_play(line)
        case ReasonKind.SETS_TRAP:
            replies = brute_force(after)
            assert plies == 0
            assert cells == tuple(reply for reply in replies if replies[reply] >= 0)
        case ReasonKind.DEAD:
            assert (after.dead, plies) == (True, 0)
        case ReasonKind.QUIET:
            assert not completions(after, me)
            assert reason.lines == unblocked(before, me, move.cell)
        case ReasonKind.SAFE:
            assert not after.lines_of(me)
            assert set(cells) == set(completions(after, me)) - set(completions(before, me))
        case ReasonKind.HALF_TURN:
            assert plies >= 0
            assert copying_never_loses(after)


def check_words(move, reason, words):
    """Each phrase that the words hold must be true of the board, and of the line that is drawn."""
    before = move.before
    line = reason.line
    all_plies = move.plies
    me = before.turn
    them = before.turn.other
    after = before.play(move.cell)
    plies = all_plies[move.cell]
    best = best_of(all_plies)
    end = line.position
    last = end.turn.other

    def cells(text):
        return tuple(cell(name, before.rules.width) for name in re.findall(CELL, text))

    def number(text):
        return int(text) if text.isdigit() else NUMBERS.index(text.replace("none", "no"))

    def safe(player):
        return len(after.moves) - len(completions(after, player))

    def lies_on(player):
        return len(unblocked(before, player, move.cell))

    def attack():
        """The attacker's part of the line, after the move that is being explained."""
        skip = {ReasonKind.WINS: 2, ReasonKind.LOSES: 1}.get(reason.kind, 0)
        return line._replace(start=line.positions[skip], moves=line.moves[skip:])

    def forks_after(first, forced):
        told = attack()
        return cells(first) == told.moves[:-1:2] and (is_forced(told) or not forced)

    phrases = {
        rf"^{CELL} (?:still )?wins|and wins": lambda: plies > 0,
        rf"^{CELL} (?:loses|lets)|(?:it|and) loses": lambda: plies < 0,
        rf"^{CELL} draws|only draws": lambda: plies == 0,
        r"holds the draw": lambda: plies == best == 0,
        r"only move": lambda: [p for p in all_plies.values() if p >= 0] == [plies] == [0],
        r" lets ": lambda: best == 0,
        r"can't lose": lambda: plies >= 0,
        rf"throws away the win.*?({CELL})": lambda c: plies <= 0 < all_plies[cells(c)[0]],
        rf"({CELL}) wins in (\d)": lambda c, n: (all_plies[cells(c)[0]] + 1) // 2 == int(n),
        r"every move": lambda: best < 0,
        rf"({CELL}) lasts longest": lambda c: all_plies[cells(c)[0]] == best < 0,
        rf"completes? ({CELLS})": lambda c: cells(c) == cells_of(reason.lines[0]),
        rf"complete a line at ({CELL})": lambda c: cells(c)[0] in completions(after, them),
        rf"({CELLS}) would win at once": lambda c: set(cells(c)) <= set(completions(before, me)),
        r"blocks ([XO])": lambda p: p == them and move.cell in completions(before, them),
        rf"(?:forces [XO] to|threatens to win at) ({CELL})": lambda c: (
            completions(after, me) == cells(c) == line.moves[1:2]
        ),
        rf"no time to fork at ({CELLS})": lambda c: set(cells(c)) <= set(fork_cells(after, them)),
        rf"lasts longest with ({CELL})": lambda c: cells(c) == line.moves[1:2],
        rf"(?:[XO]|can|would|then) fork at ({CELL})": lambda c: cells(c) == line.moves[-1:],
        rf"then ({CELL}) makes two": lambda c: cells(c) == line.moves[-1:],
        r"(\w+) threats, at": lambda n: number(n) == len(completions(end, last)),
        rf"threats,? at ({CELLS})": lambda c: set(cells(c)) <= set(completions(end, last)),
        rf"play ({CELL}), force [XO] to ({CELL})": lambda c, reply: (
            forks_after(c, forced=True) and cells(reply) == attack().moves[1:2]
        ),
        rf"build up with ({CELLS})": lambda c: forks_after(c, forced=False),
        r"builds on (\w+) open": lambda n: number(n) == lies_on(me),
        r"blocks (\w+) lines? that": lambda n: number(n) == lies_on(them),
        r"lies on (\w+) lines? that [XO]": lambda n: number(n) == lies_on(me),
        r"no line that either side can complete": lambda: lies_on(me) == lies_on(them) == 0,
        r"([XO]) has (\d+) safe cells? and [XO] has (\d+)": lambda p, mine, theirs: (
            (p, int(mine), int(theirs)) == (me, safe(me), safe(them))
        ),
        rf"stay off ({CELLS})": lambda c: set(cells(c)) <= set(completions(after, me)),
        r"([XO]) runs out": lambda p: (
            p == last and completions(line.positions[-2], last) == line.positions[-2].moves
        ),
        rf"any answer but ({CELLS})": lambda c: cells(c) == reason.cells,
        r"neither side can": lambda: after.dead,
    }
    assert words.startswith(before.rules.name(move.cell))
    for phrase, is_true in phrases.items():
        for match in compiled(phrase).finditer(words):
            assert is_true(*match.groups()), phrase
