"""Reasons, hints and best lines. `claims.py` checks what each reason says against the rules."""

import os
import random
import re
from functools import cache

import pytest

from tests.engine.claims import Move, best_of, check_reason, check_words, is_best_play
from tests.reference import brute_force, cell, position, random_position, score_file
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.best_line import best_line
from ttt_tui.engine.engine import Engine, table_for
from ttt_tui.engine.evidence import Evidence, find_evidence
from ttt_tui.engine.ranking import ranked_moves
from ttt_tui.engine.reasons import ReasonKind, explain
from ttt_tui.engine.solver import final_analysis, never
from ttt_tui.engine.value import Value
from ttt_tui.game.game import Game
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.game.symmetry import canonical
from ttt_tui.play.hints import idea_words
from ttt_tui.text.reasons import reason_words, why

FILES = ["4x3k3", "4x4k3", "4x4k4", "4x4k4-misere", "5x4k4", "5x5k4", "5x5k5", "6x5k4"]
WHOLE_FILES = bool(os.environ.get("WHOLE_SCORE_FILES"))
"""Set this variable to check every row of the score files, rather than a sample."""


def proven(start, plies):
    values = {move: Value((n > 0) - (n < 0), abs(n) or None) for move, n in plies.items()}
    return Analysis(start, values)


def check(analysis, move, plies, evidence):
    reason = explain(analysis, move, evidence)
    words = reason_words(analysis, move, reason)
    try:
        check_reason(Move(analysis.position, move, plies), reason)
        check_words(Move(analysis.position, move, plies), reason, words)
    except AssertionError as error:
        error.add_note(f"{analysis.position}: {words}")
        raise
    return words


def check_every_move(start, plies, solver):
    analysis = proven(start, plies)
    best = best_of(plies)
    for move, value in analysis.moves.items():
        words = check(analysis, move, plies, find_evidence(start, move, value, solver, never))
        assert ("throws away the win" in words) == (plies[move] <= 0 < best), words
        assert ("every move" in words) == (best < 0 and len(plies) > 1), words


def check_before_the_proof_is_complete(start, plies):
    """The worker finds scores, then plies, then evidence. A reason is shown at every stage."""
    analysis = proven(start, plies)
    nothing = Analysis.unproven(start)
    scores = Analysis(start, {move: Value(value.score) for move, value in analysis.moves.items()})
    for move, value in analysis.moves.items():
        alone = Analysis(start, {**nothing.moves, move: value})
        for stage in (nothing, alone, scores, analysis):
            check(stage, move, plies, Evidence())


@cache
def unfinished(rules):
    return [each for each in table_for(rules).positions() if not each.finished]


@cache
def a_sample(rules):
    """Every opening of up to two marks, but for symmetry, and some later positions."""
    openings = {canonical(each) for each in unfinished(rules) if len(each.moves) >= 7}
    return sorted(openings) + unfinished(rules)[::70]


SOME_OR_ALL = pytest.mark.parametrize(
    "positions", [a_sample, pytest.param(unfinished, marks=pytest.mark.slow)]
)


def rows_of(name):
    rows = list(score_file(name))
    if WHOLE_FILES:
        return rows
    return random.Random(1).sample([row for row in rows if len(row[1]) <= 18], 2)


def analysis_of(text, **rules):
    return final_analysis(Engine(), position(text, **rules))


@pytest.mark.parametrize("rules", [CLASSIC, Rules(misere=True)])
@SOME_OR_ALL
def test_reasons_on_3x3_are_true_and_fit_the_score(rules, positions):
    for start in positions(rules):
        check_every_move(start, brute_force(start), table_for(rules))


@pytest.mark.parametrize("rules", [CLASSIC, Rules(misere=True)])
@SOME_OR_ALL
def test_reasons_are_true_while_the_proof_goes_on(rules, positions):
    for start in positions(rules):
        check_before_the_proof_is_complete(start, brute_force(start))


@pytest.mark.parametrize(
    "rules", [Rules(4, 3, 3), Rules(4, 4, 4), Rules(5, 5, 4), Rules(6, 5, 4), Rules(4, 4, 3, True)]
)
def test_reasons_late_in_games_on_larger_boards(rules):
    rng = random.Random(4)
    engine = Engine()
    for _ in range(8):
        start = random_position(rng, rules, rng.randint(3, 7))
        if start.empty.bit_count() <= 7:
            check_every_move(start, brute_force(start), engine)
            check_before_the_proof_is_complete(start, brute_force(start))


@pytest.mark.parametrize("name", FILES)
def test_reasons_and_best_lines_agree_with_the_score_files(name):
    engine = Engine()
    for start, plies in rows_of(name):
        check_every_move(start, plies, engine)
        check_before_the_proof_is_complete(start, plies)
        check_the_best_line(start, plies, engine)


@pytest.mark.parametrize(
    ("text", "move", "words"),
    [
        ("XXO/OX./O..", "c3", "c3 completes a1–b2–c3 and wins."),
        ("XXO/OX./O..", "c2", "c2 still wins, but b3 or c3 would win at once."),
        ("XO./.../...", "b2", "b2 forces O to c3; then a3 makes two threats at once."),
        ("XO./.../...", "c1", "c1 throws away the win, and only draws: a2 wins in 3."),
        ("X../.O./..X", "c1", "c1 forces X to a3, which gives X two threats, at a2 and b3."),
        ("X../.O./..X", "b1", "b1 forces X to b3, so X has no time to fork at a3."),
        (".../.../...", "a1", "a1 sets a trap: O loses with any answer but b2."),
        (
            "XO./.X./...",
            "a2",
            "a2 loses, like every move; c3 lasts longest. X can then complete a line at c3.",
        ),
        (
            "XO./.X./...",
            "c3",
            "c3 lasts longest, but every move loses. "
            "X can then fork at a3, with threats at c1 and a2.",
        ),
    ],
)
def test_the_words(text, move, words):
    assert why(analysis_of(text), cell(move), Engine()) == words


def test_a_draw_names_a_danger_that_begins_with_a_quiet_move():
    start = position("...../.O.../....X/...../..... X")
    engine = Engine()
    evidence = find_evidence(start, cell("d2", 5), Value(0), engine, never)
    analysis = Analysis(start, {**Analysis.unproven(start).moves, cell("d2", 5): Value(0)})
    reason = explain(analysis, cell("d2", 5), evidence)
    assert "Left alone, O would build up with" in reason_words(analysis, cell("d2", 5), reason)
    line = reason.line
    assert engine.wins_within(line.positions[1], line.start.turn, len(line.moves) + 1, never)


@pytest.mark.parametrize(
    ("text", "k", "move", "copies"),
    [
        (".../.../...", 3, "b2", True),
        ("X.../..../....", 3, "d3", True),
        ("X.../..../....", 3, "d1", False),
        ("XO../X.../...O/..XO X", 4, "c1", False),
        ("X.O./X.../...O/.X..", 4, "d4", True),
        ("...../...../.....", 4, "c2", True),
        # The line a2-b2-c2 holds the centre and no pair of opposite cells, so copying can lose.
        ("...../...../.....", 3, "c2", False),
        ("X../.../...", 3, "c3", False),
    ],
)
def test_the_half_turn_answer_is_a_reason_even_before_the_search(text, k, move, copies):
    start = position(text, k, misere=True)
    analysis = Analysis.unproven(start)
    move = cell(move, start.rules.width)
    reason = explain(analysis, move, Evidence())
    assert (reason.kind is ReasonKind.HALF_TURN) == copies
    words = check(analysis, move, dict.fromkeys(start.moves, 0), Evidence())
    assert ("can't lose" in words) == copies


def test_misere_openings_say_more_than_a_count():
    analysis = analysis_of(".../.../...", misere=True)
    assert "copy each move across the centre" in why(analysis, cell("b2"), Engine())
    assert "X runs out of safe cells and must complete" in why(analysis, cell("a1"), Engine())


def test_a_stopped_search_gives_no_evidence_and_no_line():
    start = position(".O.../...../..X../...../.....")
    move = cell("d1", 5)
    analysis = proven(start, dict.fromkeys(start.moves, 0) | {move: 11})
    assert find_evidence(start, move, analysis.moves[move], Engine(), lambda: True) == Evidence()
    assert best_line(analysis, Engine(), lambda: True) is None
    assert best_line(Analysis.unproven(start), Engine(), never) is None


def check_the_best_line(start, plies, solver):
    line = Game(start, best_line(proven(start, plies), solver, never))
    best = best_of(plies)
    assert plies[line.moves[0]] == best
    assert is_best_play(line)
    assert line.position.finished
    if best:
        winner = start.turn if best > 0 else start.turn.other
        assert (line.position.winner, len(line.moves)) == (winner, abs(best))
    else:
        assert line.position.winner is None


@pytest.mark.parametrize("rules", [CLASSIC, Rules(misere=True)])
@SOME_OR_ALL
def test_best_lines_on_3x3(rules, positions):
    for start in positions(rules):
        check_the_best_line(start, brute_force(start), table_for(rules))


@pytest.mark.parametrize("rules", [CLASSIC, Rules(misere=True)])
@SOME_OR_ALL
def test_the_idea_of_a_hint_fits_the_score_and_names_no_cell(rules, positions):
    table = table_for(rules)
    for start in positions(rules):
        analysis = table.look_up(start)
        move = ranked_moves(analysis)[0]
        score = analysis.value.score
        for evidence in (Evidence(), find_evidence(start, move, analysis.value, table, never)):
            idea = idea_words(analysis, explain(analysis, move, evidence))
            assert not re.search(r"[a-f]\d", idea)
            assert len(f" Hint: {idea} ") <= 80
            assert ("Every move loses" in idea) == (score == -1)
            if re.search("You can (win|complete|force|make)", idea):
                assert score == 1, idea
            if "can't force a win" in idea:
                assert score == 0, idea
