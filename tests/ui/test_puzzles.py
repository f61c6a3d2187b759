"""The Puzzles tab, with the ladder."""

from datetime import date

import pytest

from tests.ui.driving import playing
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import final_analysis
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.play.settings import Setup
from ttt_tui.puzzles.maker import DAILY_RULES, Maker
from ttt_tui.store.store import Store
from ttt_tui.ui.dialogs.new_game import PuzzleBoardDialog
from ttt_tui.ui.screens.analyze import AnalyzeScreen

DEEP = "p end enter"


async def play(user, cell):
    before = user.position
    await user.press(str(cell + 1))
    assert user.position != before, user.text


async def solve(user):
    """With the slowest win each time, since any move that keeps the win counts."""
    while not user.screen.attempt.over:
        analysis = final_analysis(Engine(), user.position)
        await play(user, max(analysis.optimal, key=lambda cell: analysis.moves[cell].plies or 0))


async def miss(user):
    await play(user, min(set(user.position.moves) - set(user.screen.attempt.puzzle.answers)))


async def test_a_deep_puzzle_is_played_to_its_end():
    async with playing() as user:
        await user.press(DEEP)
        solver = user.position.turn
        assert "+1" not in user.text
        await solve(user)
        assert (user.position.winner, len(user.screen.attempt.game.moves)) == (solver, 5)
        assert "Solved." in user.text


async def test_a_wrong_move_is_refuted_and_one_key_opens_it_in_analyze():
    async with playing() as user:
        await user.press("p down down down down down enter")
        start = user.position
        await miss(user)
        assert user.position.winner is start.turn.other
        await user.press("v")
        assert (type(user.screen), user.position) == (AnalyzeScreen, start)


async def test_hints_come_in_steps_and_a_told_move_does_not_count():
    async with playing() as user:
        await user.press(f"{DEEP} i")
        assert "Hint:" in user.text
        await user.press("i")
        assert user.cursor in user.screen.attempt.puzzle.answers
        await solve(user)
        assert "0 solved, 1 missed" in user.text
        assert "it counts as a miss" in user.words_in("#card")


async def test_a_missed_puzzle_comes_back_and_progress_lasts(home):
    async with playing(store=Store(home)) as user:
        await user.press("p enter")
        missed = user.screen.attempt.puzzle
        await miss(user)
        for _ in range(3):
            await user.press("enter")
            await solve(user)
        await user.press("enter")
        assert user.screen.attempt.puzzle.key == missed.key
    async with playing(store=Store(home), size=(100, 30)) as user:
        await user.press("p")
        assert "level 4" in user.text
        assert "2 solved, 1 missed" in user.text


async def test_ones_own_mistake_comes_back_until_it_is_solved():
    async with playing() as user:
        await user.press("1 2 4 p down down enter")
        assert user.board == "XXO/.O./..."
        await user.press("7 enter")
        assert "no mistake that is left" in user.text


async def test_a_challenge_counts_only_without_help(home):
    async with playing(store=Store(home)) as user:
        for keys, verdict in (
            ("p right down down enter i i", "does not count"),
            ("m", "Challenge met"),
        ):
            await user.press(keys)
            while not user.position.finished:
                await play(user, final_analysis(Engine(), user.position).ranked[0])
            assert verdict in user.words_in("#card")
        await user.press("m")
        assert (user.board, "−1" in user.text) == (".../.X./...", False)
        await user.press("2")
        while not user.position.finished:
            await play(user, user.position.moves[0])
        assert "Challenge not met. v shows where" in user.words_in("#card")
    async with playing(store=Store(home)) as user:
        await user.press("p")
        assert all(words in user.text for words in ("Ladder: 1 of 10", "✓  3."))


@pytest.mark.parametrize("key", ["t", "s"])
async def test_a_challenge_warns_once_before_it_gives_help(key):
    async with playing() as user:
        await user.press(f"p right down down enter {key}")
        assert "will not count for the ladder" in user.text
        assert (user.screen.TAB, user.match.assisted) == ("play", False)
        await user.press(key)
        assert user.match.assisted


async def test_the_ending_points_to_the_ladder_once():
    async with playing() as user:
        pointed = []
        for _ in range(4):
            await user.press("1 2 4")
            pointed.append("ladder" in user.words_in("#card"))
            await user.press("m")
        assert pointed == [False, False, True, False]


async def test_the_daily_puzzle_is_the_makers_and_leads_back_to_the_lists():
    async with playing() as user:
        await user.press("p down enter")
        puzzle = user.screen.attempt.puzzle
        assert puzzle == Maker.daily(Position(DAILY_RULES), date.today()).make()
        wrong = min(set(puzzle.position.moves) - set(puzzle.answers))
        await user.press(" ".join([*DAILY_RULES.name(wrong), "enter"]))
        assert "lets the win slip" in user.text
        await user.press("enter")
        assert "Ladder: 0 of 10" in user.text


async def test_another_board_can_be_chosen():
    async with playing() as user:
        await user.press("p down down down enter")
        assert isinstance(user.screen, PuzzleBoardDialog)
        user.screen.dismiss(Setup(Position(Rules(4, 3, 3, misere=True))))
        await user.settle()
        await user.press("enter")
        assert user.position.rules == Rules(4, 3, 3, misere=True)
        await user.press("escape down down down down enter")
        assert "Misère play has two themes" in user.text
