import random
from itertools import count, pairwise

import pytest

from tests.reference import (
    brute_force,
    cell,
    position,
    quiet_position,
    random_position,
    score_file,
    signed_moves,
)
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.search.ordinary import OrdinaryProver
from ttt_tui.engine.search.search import Search
from ttt_tui.engine.solver import final_analysis
from ttt_tui.engine.table import Table
from ttt_tui.game.position import Position
from ttt_tui.game.rules import SIDES, Rules
from ttt_tui.game.threats import threats

EVERY_RULES = [
    Rules(width, height, k, misere)
    for width in SIDES
    for height in SIDES
    for k in range(3, max(width, height) + 1)
    for misere in (False, True)
]
SCORE_FILES = ["4x3k3", "4x4k3", "4x4k4", "4x4k4-misere", "5x4k4", "5x5k4", "5x5k5", "6x5k4"]
slow = pytest.mark.slow


def stop_after(polls):
    counter = count()
    return lambda: next(counter) >= polls


@pytest.mark.parametrize("step", [19, pytest.param(1, marks=slow)])
def test_the_search_agrees_with_the_table_on_3x3(step):
    for rules in (Rules(), Rules(misere=True)):
        table = Table(rules)
        search = Search(rules, 10)
        for start in list(table.positions())[::step]:
            assert final_analysis(search, start) == table.look_up(start)


@pytest.mark.parametrize("name", SCORE_FILES)
def test_a_sample_of_the_reference_scores(name):
    rows = [(start, moves) for start, moves in score_file(name) if len(moves) <= 18]
    for start, moves in random.Random(1).sample(rows, 8):
        assert signed_moves(final_analysis(Engine(), start)) == moves, start


@slow
@pytest.mark.parametrize("name", [*SCORE_FILES, "5x5k4-openings"])
def test_all_of_the_reference_scores(name):
    engine = Engine()
    for start, moves in score_file(name):
        assert signed_moves(final_analysis(engine, start)) == moves, start


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        (Rules(4, 3, 3), 1),
        (Rules(4, 4, 3), 1),
        (Rules(4, 4, 4), 0),
        (Rules(5, 4, 4), 0),
        (Rules(6, 4, 4), 0),
        (Rules(5, 5, 4), 0),
        (Rules(5, 5, 5), 0),
        (Rules(6, 5, 4), 1),
    ],
    ids=str,
)
def test_published_results(rules, score):
    scored = (a for a in Engine().analyze(Position(rules)) if a.value.score is not None)
    assert next(scored).value.score == score


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_every_board_agrees_with_brute_force(rules):
    """One search serves both positions, and is stopped on the way. Some have little memory."""
    rng = random.Random(str(rules))
    search = Search(rules, megabytes=rng.choice([0.002, 10]))
    for _ in range(2):
        start = random_position(rng, rules, rng.randint(4, 7))
        if len(start.moves) > 8:
            continue  # With k = 3, a large board is over before it fills up.
        truth = brute_force(start)
        for move, value in final_analysis(
            search, start, stop_after(rng.randrange(40))
        ).moves.items():
            assert value.score in (None, (truth[move] > 0) - (truth[move] < 0))
            assert value.plies in (None, abs(truth[move]))
        choice = search.choose(start)
        analysis = final_analysis(search, start)
        assert signed_moves(analysis) == truth, start
        assert choice.cell in analysis.best
        assert not choice.unproven


@pytest.mark.parametrize("rules", [Rules(4, 4, 4), Rules(5, 4, 4), Rules(5, 5, 4)], ids=str)
def test_positions_without_a_threat_agree_with_brute_force(rules):
    """Most random positions end at once. In these, the search needs its shortcuts."""
    rng = random.Random(str(rules))
    for _ in range(3):
        start = quiet_position(rng, rules, empty=8)
        assert signed_moves(final_analysis(Search(rules, 10), start)) == brute_force(start), start


def test_a_narrow_search_may_leave_a_question_open_but_is_never_wrong():
    rules = Rules(5, 5, 4)
    rng = random.Random(1)
    narrow_answers = set()
    for _ in range(8):
        start = quiet_position(rng, rules, empty=19)
        truth = OrdinaryProver(rules, 10).can_force(start, start.turn, 19)
        prover = OrdinaryProver(rules, 10)
        answer = prover.can_force(start, start.turn, 19, breadth=1)
        assert answer in (truth, None)
        assert prover.can_force(start, start.turn, 19) == truth
        narrow_answers.add(answer)
    assert narrow_answers >= {True, None}


def test_most_moves_of_an_opening_near_an_edge_are_scored_with_little_search():
    start = position("....../....../....../....../....../X.....")
    assert final_analysis(Engine(), start, stop_after(3000)).scored >= 28


@pytest.mark.parametrize("rules", [Rules(4, 4, 3), Rules(6, 3, 3), Rules(5, 5, 3)], ids=str)
def test_each_value_is_the_best_of_the_values_after_it(rules):
    """This reaches the open boards, which are beyond brute force."""
    rng = random.Random(str(rules))
    search = Search(rules, 10)
    start = random_position(rng, rules, rules.size - rng.randint(2, 5))
    for move, value in final_analysis(search, start).moves.items():
        assert final_analysis(Search(rules, 10), start.play(move)).value.backed_up() == value


def test_results_stream_in_and_are_never_taken_back():
    analyses = list(Engine().analyze(position("...../.X.../...../...../.....")))
    assert analyses[0].scored == 0
    assert analyses[-1].complete
    assert any(a.scored == len(a.moves) and not a.complete for a in analyses)
    for earlier, later in pairwise(analyses):
        assert earlier != later
        for move, value in earlier.moves.items():
            assert value.score in (None, later.moves[move].score)
            assert value.plies in (None, later.moves[move].plies)


def test_work_carries_over_to_the_next_move():
    start = position("...../...../..X../...../.....")
    engine = Engine()
    final_analysis(engine, start)
    work = []
    for solver in (engine, Engine()):
        polls = count()
        solver.choose(start, lambda: next(polls) < 0)  # noqa: B023
        work.append(next(polls))
    assert work[0] < work[1]


def test_blocks_that_leave_a_pairing_keep_a_drawn_opening_short():
    start = position("....X./....../...O../..O.../.O..../X...XX", 5)
    assert not Engine().choose(start, stop_after(2000)).unproven


def test_the_memory_keeps_to_its_size():
    search = Search(Rules(5, 5, 4), megabytes=0.13)
    final_analysis(search, position(".X.../...../...../...../....."), stop_after(1500))
    assert 0 < search.prover.transpositions.answers <= 1000


@pytest.mark.parametrize("polls", [0, 1, 30])
def test_without_time_it_still_wins_in_one_and_blocks(polls):
    rng = random.Random(polls)
    for _ in range(15):
        start = random_position(rng, Rules(6, 6, 4), rng.randint(14, 28))
        wanted = threats(start, start.turn) or threats(start, start.turn.other)
        if threats(start, start.turn) or len(wanted) == 1:
            assert Engine().choose(start, stop_after(polls)).cell in wanted


def test_a_move_without_a_proof_says_so():
    assert Engine().choose(Position(Rules(6, 6, 4, misere=True)), stop_after(500)).unproven


def test_without_time_misere_play_avoids_a_line():
    start = position("XXX./OO../O.../....", misere=True)
    assert Engine().choose(start, stop_after(0)).cell != cell("d1", 4)


def completed_in_order(analyses):
    moves = (move for each in analyses for move, value in each.moves.items() if value.complete)
    return dict.fromkeys(moves)


@pytest.mark.parametrize("name", ["a1", "d4"])
def test_the_move_in_focus_is_proven_first(name):
    start = position("...../.XO../..X../...../.....")
    focus = cell(name, 5)
    analyses = list(Engine().analyze(start, focus=lambda: focus))
    assert next(iter(completed_in_order(analyses))) == focus
    assert analyses[-1] == final_analysis(Engine(), start)


def test_the_search_follows_a_focus_that_moves():
    start = position("...../.XO../..X../...../.....")
    polls = count()
    analyses = Engine().analyze(start, focus=lambda: 24 if next(polls) > 1 else 0)
    assert next(iter(completed_in_order(analyses))) == 24


def test_a_focus_that_is_restless_or_on_a_taken_cell_changes_no_value():
    start = position("...../.XO../..X../...../.....")
    polls = count()
    *_, last = Engine().analyze(start, focus=lambda: next(polls) // 20 % 25)
    assert last == final_analysis(Engine(), start)
