"""Whatever a reason claims is checked by playing the moves out, with none of its own code."""

import random
import re

import pytest

from tests.reference import brute_force, cell, position, random_position
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.reasons import Kind, explain
from ttt_tui.engine.value import UNPROVEN, Value
from ttt_tui.game.cells import cells_of, mask_of
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.text.reasons import why


def completions(start, player):
    turned = start._replace(turn=player)
    return tuple(move for move in cells_of(start.empty) if turned.play(move).lines_of(player))


def fork_cells(start, player):
    turned = start._replace(turn=player)
    going_on = [move for move in turned.moves if not turned.play(move).finished]
    return tuple(move for move in going_on if len(completions(turned.play(move), player)) > 1)


def forces(start, player, reply):
    """Whether `player`, who has just moved, has this one threat and faces none."""
    return completions(start, player) == (reply,) and not completions(start, player.other)


def holds(before, move, plies, reason):
    me, them, after = before.turn, before.turn.other, before.play(move)
    cells, reply, fork = reason.cells, reason.reply, reason.fork
    match reason.kind:
        case Kind.COMPLETES:
            return mask_of(cells) in after.lines_of(me) and plies == (
                -1 if before.rules.misere else 1
            )
        case Kind.SLOW_WIN:
            return cells == completions(before, me) and plies > 1
        case Kind.MISSES_WIN:
            punished = reply is None or reply in completions(after, them)
            return cells == completions(before, me) and plies <= 0 and punished
        case Kind.LEAVES_OPEN:
            return cells == completions(after, them) and plies == -2
        case Kind.BLOCKS:
            return mask_of(cells) in before._replace(turn=them).play(move).lines_of(them)
        case Kind.FORKS:
            return cells == completions(after, me) and len(cells) > 1 and plies == 3
        case Kind.FORCES_THEN_FORKS:
            forked = after.play(reply).play(fork)
            return forces(after, me, reply) and len(completions(forked, me)) > 1 and plies == 5
        case Kind.FORCES_INTO_FORK:
            counters = completions(after.play(reply), them)
            return forces(after, me, reply) and cells == counters and plies == -4
        case Kind.FORCES_IN_TIME:
            return forces(after, me, reply) and cells == fork_cells(after, them) and plies == 0
        case Kind.FORCES:
            counters = cells == completions(after.play(reply), them) and plies < 0
            return forces(after, me, reply) and (counters or not cells)
        case Kind.ALLOWS_FORK:
            return cells == completions(after.play(fork), them) and len(cells) > 1 and plies == -4
        case Kind.ALLOWS_ATTACK:
            forked = after.play(reply).play(*cells).play(fork)
            threatens = len(completions(forked, them)) > 1
            return forces(after.play(reply), them, *cells) and threatens and plies == -6
        case Kind.ALLOWS_WIN:
            return plies < 0 and (reply is None or brute_force(after)[reply] == -plies - 1)
        case Kind.PREPARES_FORKS:
            return cells == fork_cells(after, me)[:2] and plies == 5
        case Kind.STOPS_FORK:
            return cells == fork_cells(before, them) and not fork_cells(after, them)
        case Kind.SETS_TRAP:
            replies = brute_force(after)
            return plies == 0 and cells == tuple(each for each in replies if replies[each] == 0)
        case Kind.WINS:
            return plies > 0
        case Kind.DEAD:
            return after.dead and plies == 0
        case Kind.QUIET:
            lines = [cells_of(line) for line in before.rules.lines if move in cells_of(line)]
            unblocked = [line for line in lines if them not in map(after.mark_at, line)]
            return not completions(after, me) and reason.lines == len(unblocked)
        case Kind.CORNERS_THEM:
            return cells == after.moves == completions(after, them) and plies == 2
        case Kind.SAFE:
            return cells == completions(after, me) and not after.lines_of(me)


def check_every_move(start):
    for move, plies in brute_force(start).items():
        proven = Value((plies > 0) - (plies < 0), abs(plies) or None)
        for value in (proven, Value(proven.score), UNPROVEN):
            reason, words = explain(start, move, value), why(start, move, value)
            assert holds(start, move, plies, reason), (str(start), words)
            assert len(words) <= 84, words
            named = {cell(name, start.rules.width) for name in re.findall(r"[a-f]\d", words)}
            assert move in named
            assert named <= {move, *reason.named}


@pytest.mark.parametrize("rules", [CLASSIC, Rules(misere=True)])
def test_every_reason_on_3x3_is_true_and_fits_the_score(rules):
    for each in table_for(rules).positions():
        if not each.finished:
            check_every_move(each)


@pytest.mark.parametrize(
    "rules", [Rules(4, 3, 3), Rules(4, 4, 4), Rules(5, 5, 4), Rules(6, 5, 4), Rules(4, 4, 3, True)]
)
def test_reasons_on_larger_boards(rules):
    rng = random.Random(4)
    for _ in range(60):
        start = random_position(rng, rules, rng.randint(3, 8))
        if start.empty.bit_count() <= 8:
            check_every_move(start)


@pytest.mark.parametrize(
    ("text", "move", "words"),
    [
        ("XXO/OX./O..", "c3", "c3 completes a1–b2–c3 and wins."),
        ("XXO/OX./O..", "c2", "c2 still wins, but b3 or c3 would win at once."),
        ("XO./.X./...", "a2", "a2 leaves c3 open, where X completes a line."),
        ("XO./.X./...", "c3", "c3 blocks X but lets X fork at a2, with threats at c2 and a3."),
        ("XO./.../...", "b2", "b2 forces O to c3; then a2 makes two threats at once."),
        ("X../.O./..X", "c1", "c1 forces X to a3, which gives X two threats, at a2 and b3."),
        ("X../.O./..X", "b1", "b1 forces X to b3, so X has no time to fork at a3."),
        (".../.../...", "a1", "a1 sets a trap: O loses with any answer but b2."),
    ],
)
def test_the_words(text, move, words):
    start = position(text)
    assert why(start, cell(move), table_for(CLASSIC).look_up(start).moves[cell(move)]) == words
