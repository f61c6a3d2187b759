"""The rules of solving, with no screen: which try counts, and what it does to the level."""

from datetime import timedelta

import pytest

from tests.command import PATIENCE
from tests.play.playing import ENGINE
from tests.store.saving import read
from ttt_tui.engine.solver import never
from ttt_tui.game.errors import RefusedError
from ttt_tui.game.position import Position
from ttt_tui.play.confirmation import Confirmation
from ttt_tui.play.findings import findings_at
from ttt_tui.puzzles.daily import Outcome, streak
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, Solving, Source
from ttt_tui.puzzles.themes import BLOCK, DEEP
from ttt_tui.puzzles.words import progress_line
from ttt_tui.store.store import Store
from ttt_tui.text.spans import text_of

pytestmark = pytest.mark.usefixtures("today")


@pytest.fixture
def begin(home):
    """Begins the next puzzle of a source. Each call stands for a new run of the program."""
    stores = []

    def begin(source, **options):
        assert all(store.close(PATIENCE) for store in stores)
        stores.append(Store(home))
        read(stores[-1].results)
        practice = Practice(Position(), stores[-1], seed=1)
        return go_on(Solving(practice, source, Confirmation(), **options))

    yield begin
    assert all(store.close(PATIENCE) for store in stores)


def go_on(solving):
    solving.begin(solving.find(never))
    return solving


def move(solving, cell):
    solving.play(cell)
    while attempt := solving.next_step(ENGINE, never):
        solving.advance(attempt)
    return solving


def solve(solving):
    while not solving.attempt.over:
        move(solving, ENGINE.choose(solving.game.position).cell)
    assert solving.attempt.solved
    return solving


def miss(solving):
    puzzle = solving.attempt.puzzle
    return move(solving, min(set(puzzle.position.moves) - set(puzzle.answers)))


def solve_when_told(solving):
    solving.ask_for_a_hint()
    solving.ask_for_a_hint()
    return solve(solving)


def row(solving):
    return text_of(progress_line(solving.source, solving.practice))


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (solve, miss, "solved, 1-day streak"),
        (miss, solve, "missed"),
        (solve_when_told, solve, "solved with help"),
        (miss, solve_when_told, "missed"),
    ],
)
def test_todays_row_says_how_the_first_try_went(begin, first, second, words):
    solving = begin(DAILY)
    assert row(solving) == "new"
    assert row(first(solving)) == words
    assert row(second(go_on(solving))) == words
    assert row(second(begin(DAILY))) == words
    assert row(begin(DAILY)) == words


def test_a_daily_puzzle_on_another_board_has_no_part_in_the_streak(begin):
    assert row(solve(begin(DAILY, daily_start=Position()))) == "new"


@pytest.mark.parametrize(
    ("outcomes", "days"),
    [("", 0), ("s", 1), ("ss.", 2), ("s.s", 1), ("ssm", 0), ("shs", 1), ("ss..", 0)],
)
def test_the_streak_counts_days_in_a_row_without_help(today, outcomes, days):
    """A letter stands for a day, and the last for today. A dot is a day without a try."""
    kinds = {"s": Outcome.SOLVED, "h": Outcome.HELPED, "m": Outcome.MISSED}
    tried = {
        today - timedelta(days=ago): kinds[letter]
        for ago, letter in enumerate(reversed(outcomes))
        if letter in kinds
    }
    assert streak(tried) == days


def test_a_miss_never_raises_the_level(begin):
    solve(go_on(solve(begin(BY_LEVEL))))
    solving = miss(begin(BY_LEVEL))
    missed = solving.attempt.puzzle
    assert (missed.theme, row(solving)) == (BLOCK, "level 2")
    solving = miss(begin(Source.of(BLOCK)))
    assert solving.attempt.puzzle.key == missed.key
    assert (solving.practice.level, begin(BY_LEVEL).practice.level) == (1, 1)


def test_a_missed_puzzle_comes_back_after_three_others(begin):
    solving = miss(begin(BY_LEVEL))
    keys = [solving.attempt.puzzle.key]
    keys += [solve(go_on(solving)).attempt.puzzle.key for _ in range(4)]
    assert [key == keys[0] for key in keys] == [True, False, False, False, True]


def test_only_the_first_try_counts(begin):
    solving = miss(begin(Source.of(DEEP)))
    solving.undo()
    assert solving.game.moves == ()
    assert row(solve(solving)) == "0 solved, 1 missed"


def test_the_first_hint_is_free_and_the_second_is_a_miss_even_if_you_leave(begin):
    solving = begin(Source.of(DEEP))
    solving.ask_for_a_hint()
    assert row(solve(solving)) == "1 solved"
    go_on(solving).ask_for_a_hint()
    solving.ask_for_a_hint()
    hint = solving.hint(findings_at(solving.game.position, ENGINE, never))
    assert hint.cell in solving.attempt.puzzle.answers
    assert row(begin(Source.of(DEEP))) == "1 solved, 1 missed"


def test_a_look_at_the_scores_warns_first_and_is_free_once_the_try_is_over(begin):
    solving = begin(Source.of(DEEP))
    with pytest.raises(RefusedError, match="will not count"):
        solving.ask_to_see_scores()
    solve(solving).ask_to_see_scores()
    assert row(solving) == "1 solved"
    with pytest.raises(RefusedError):
        go_on(solving).ask_to_see_scores()
    solving.ask_to_see_scores()
    assert row(solve(solving)) == "1 solved, 1 missed"
