from contextlib import suppress
from datetime import date
from functools import cache
from statistics import mean

import pytest

from tests.reference import brute_force
from ttt_tui.engine.engine import Engine, table_for
from ttt_tui.engine.solver import StoppedError, final_analysis, never
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.game.symmetry import canonical, orientations
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.daily import DAILY_START, Outcome
from ttt_tui.puzzles.maker import Maker, NoPuzzleError
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.progress import Result
from ttt_tui.puzzles.puzzle import as_a_puzzle, key_of
from ttt_tui.puzzles.themes import BLOCK, DEEP, FORK, STOP_FORK, THEMES, WIN
from ttt_tui.store.store import Store

WIDE = Position(Rules(4, 3, 3))


def wins_at_once(start, player):
    """By trying each cell, as if it were that player's turn."""
    theirs = start._replace(turn=player)
    return {move for move in theirs.moves if theirs.play(move).winner is player}


def fork_cells(start, player):
    theirs = start._replace(turn=player)
    return {move for move in theirs.moves if len(wins_at_once(theirs.play(move), player)) > 1}


@cache
def classic_puzzles(theme):
    table = table_for(CLASSIC)
    starts = sorted({canonical(start) for start in table.positions() if start.moves})
    return [puzzle for start in starts if (puzzle := as_a_puzzle(start, theme, table, never))]


def some(start, count, seed=1):
    maker = Maker(start, DEEP, seed)
    return [maker.make() for _ in range(count)]


def practising(start, *results):
    store = Store(None)
    for result in results:
        store.save_result(result)
    return Practice(start, store, seed=1)


def record(practice, puzzle, solved):
    outcome = Outcome.SOLVED if solved else Outcome.MISSED
    difficulty = puzzle.difficulty * (puzzle.theme is DEEP)
    practice.store.save_result(Result(puzzle.position, outcome, puzzle.theme, 1.0, difficulty))


def take(practice, theme=None):
    puzzle = practice.next_puzzle(theme)
    practice.serve(puzzle)
    return puzzle


def serve(practice, solved):
    puzzle = take(practice)
    record(practice, puzzle, solved)
    return puzzle


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_puzzle_of_3x3_has_a_solution_and_its_theme_is_true(theme):
    assert len(classic_puzzles(theme)) >= 5
    for puzzle in classic_puzzles(theme):
        start = puzzle.position
        answers = set(puzzle.answers)
        moves = brute_force(start)
        mover = start.turn
        wins = {move for move, plies in moves.items() if plies > 0}
        assert set() < answers < set(moves)
        assert answers == (wins or {move for move, plies in moves.items() if plies == 0})
        match puzzle.theme.key:
            case "win":
                assert set() < wins_at_once(start, mover) <= answers
            case "block":
                assert answers == wins_at_once(start, mover.other)
            case "fork":
                assert set() < fork_cells(start, mover) <= answers
            case "stop-fork":
                assert fork_cells(start, mover.other)
                assert not wins
            case "only-draw":
                assert (len(answers), wins) == (1, set())
            case "deep":
                assert (min(moves[move] for move in wins), puzzle.wins_in) == (5, 3)
            case key:
                pytest.fail(f"add a case that checks what the theme {key!r} claims")


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(misere=True), WIDE.rules, Rules(4, 3, 3, True), Rules(4, 4, 4, True)),
        pytest.param(Rules(4, 4, 4), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_deep_puzzles_agree_with_brute_force(rules):
    puzzles = some(Position(rules), 5)
    assert len({frozenset(orientations(puzzle.position)) for puzzle in puzzles}) == 5
    for puzzle in puzzles:
        wins = {move: plies for move, plies in brute_force(puzzle.position).items() if plies > 0}
        assert puzzle.answers == tuple(wins)
        assert len(wins) <= 3 <= puzzle.wins_in == (min(wins.values()) + 1) // 2


@pytest.mark.parametrize(
    "rules", [DAILY_START.rules, Rules(6, 5, 4), Rules(6, 6, 4, True)], ids=str
)
def test_deep_puzzles_of_large_boards_agree_with_the_analysis(rules):
    for puzzle in some(Position(rules), 2):
        analysis = final_analysis(Engine(), puzzle.position)
        assert (analysis.value.score, analysis.optimal) == (1, puzzle.answers)
        assert len(puzzle.answers) <= 3 <= puzzle.wins_in == (analysis.value.plies + 1) // 2


def test_3x3_gives_each_of_its_deep_puzzles_once_but_no_solved_one():
    keys = [puzzle.key for puzzle in classic_puzzles(DEEP)]
    solved = [orientations(puzzle.position)[3] for puzzle in classic_puzzles(DEEP)[:4]]
    practice = practising(Position(), *(Result(start, Outcome.SOLVED, DEEP) for start in solved))
    served = []
    with suppress(NoPuzzleError):
        while len(served) < len(keys):
            served.append(take(practice, DEEP).key)
    assert sorted(served) == sorted(keys[4:])


def test_the_daily_puzzle_depends_on_the_date_alone():
    days = [date(2027, 1, day) for day in (1, 1, 2)]
    one, same, other = (Maker.daily(DAILY_START, day).make() for day in days)
    assert one == same != other


def test_making_can_be_stopped():
    with pytest.raises(StoppedError):
        Maker(WIDE, DEEP).make(lambda: True)


@pytest.mark.parametrize("start", [WIDE, Position(Rules(4, 3, 3, True))], ids=["wide", "misere"])
def test_any_move_that_keeps_the_win_counts_and_the_defence_is_the_slowest(start):
    engine = Engine()
    for puzzle in some(start, 5):
        attempt = Attempt(puzzle, Game(puzzle.position))
        while not attempt.over:
            moves = brute_force(attempt.game.position)
            for move, plies in moves.items():
                assert (attempt.play(move, engine, never).wrong_ply is None) == (plies > 0)
            attempt = attempt.play(max(moves, key=moves.get), engine, never)  # The slowest win.
            if replied := attempt.reply(engine, never):
                defences = brute_force(attempt.game.position)
                attempt = replied
                assert defences[attempt.game.moves[-1]] == min(defences.values())
        assert (attempt.solved, attempt.game.position.winner) == (True, puzzle.position.turn)


def test_a_wrong_move_is_refuted_and_one_that_loses_is_played_to_the_end():
    engine = Engine()
    for puzzle in classic_puzzles(DEEP) + classic_puzzles(STOP_FORK):
        start = puzzle.position
        moves = brute_force(puzzle.position)
        for move in set(moves) - set(puzzle.answers):
            attempt = Attempt(puzzle, Game(puzzle.position)).play(move, engine, never)
            while replied := attempt.reply(engine, never):
                attempt = replied
            assert (attempt.wrong_ply, attempt.solved) == (1, False)
            assert len(attempt.game.moves) > 1
            assert attempt.game.position.winner is (start.turn.other if moves[move] else None)


def test_puzzles_grow_harder_when_solved_and_easier_after_misses():
    practice = practising(DAILY_START)
    first = [serve(practice, True).theme for _ in range(5)]
    assert first == [WIN, WIN, BLOCK, BLOCK, FORK]
    rising = [serve(practice, True).difficulty for _ in range(6)]
    assert rising[0] == 3
    assert mean(rising[:3]) + 1 < mean(rising[3:])
    level = practice.level
    falling = [serve(practice, False).difficulty for _ in range(4)]
    assert practice.level == level - 4
    assert falling[-1] < max(rising)


def test_a_quiet_first_move_is_harder_than_a_threat():
    puzzles = some(DAILY_START, 12)
    assert {puzzle.is_quiet for puzzle in puzzles} == {False, True}
    for puzzle in puzzles:
        start = puzzle.position
        me = puzzle.position.turn
        threatens = any(wins_at_once(start.play(move), me) for move in puzzle.answers)
        is_quiet = not threatens and not wins_at_once(start, me.other)
        assert puzzle.difficulty == 2 * puzzle.wins_in - 3 + is_quiet


def test_solving_an_easy_puzzle_that_came_back_does_not_lower_the_level():
    start = classic_puzzles(BLOCK)[0].position
    practice = practising(Position(), Result(start, Outcome.MISSED, BLOCK, level=7))
    assert (serve(practice, True).key, practice.level) == (key_of(start), 7)


def test_a_theme_serves_only_its_own_puzzles():
    start = classic_puzzles(STOP_FORK)[0].position
    practice = practising(Position(), Result(start, Outcome.MISSED, STOP_FORK))
    for theme in THEMES.values():
        puzzles = [take(practice, theme) for _ in range(2)]
        assert [puzzle.theme for puzzle in puzzles] == [theme] * 2
        assert (puzzles[0].key in practice.progress.missed) == (theme is STOP_FORK)


@pytest.mark.parametrize("solved", [True, False])
def test_the_next_puzzle_is_ready_when_it_is_asked_for(monkeypatch, solved):
    practice = practising(WIDE)
    for _ in range(4):
        serve(practice, True)
    puzzle = take(practice)
    practice.prepare(None, never)
    record(practice, puzzle, solved)
    monkeypatch.delattr(Maker, "make")
    assert practice.next_puzzle().theme is (DEEP if solved else BLOCK)
