"""The Learn tab's approximations."""

from tests.ui.driving import running
from ttt_tui.approximations.measure import TrainingPlan as Run
from ttt_tui.engine.engine import Engine
from ttt_tui.ui.screens.approximate import ApproximateScreen
from ttt_tui.ui.thinker import Thinker

QUICK = (Run("heuristic", 1), Run("mcts", 1), Run("td", 10), Run("net", 10))


def approximating(runs=QUICK, **options):
    return running(tab="approximations", screen=lambda: ApproximateScreen(runs), **options)


async def test_the_table_the_estimates_and_the_next_mistake():
    async with approximating() as user:
        assert "…" not in user.words_in("#methods")
        assert "Exact table 5,478 9 look-ups 0 no" in user.words_in("#methods")
        assert user.words_in("Board").count("≈") == 9
        await user.click("Cut-off search")
        seen = set()
        for _ in range(3):
            await user.press("i")
            assert "It plays" in user.text
            seen.add(user.screen.game.position)
        assert len(seen) == 3
        assert seen <= set(user.screen.trainings["heuristic"].latest.judgement.wrong)


async def test_it_can_be_played_against_and_watched_losing():
    async with approximating() as user:
        await user.press("z 5")
        assert len(user.screen.game.moves) == 2
        await user.press("w")
        assert user.screen.game.moves == user.screen.trainings["td"].latest.judgement.shortest_loss
        assert f"It has {user.screen.game.position.winner.other}." in user.text


async def test_training_can_be_paused_and_resumed():
    async with approximating((*QUICK, Run("td", 10**9)), settle=False) as user:
        await user.until(lambda: user.screen.trainings["td"].latest)
        await user.press("r")
        training = user.screen.trainings["td"]
        points = len(training.curve)
        assert "paused" in user.text
        await user.press_at_once("r")
        await user.until(lambda: len(training.curve) > points)


async def test_a_guests_training_pauses_at_the_limit():
    endless, thinker = (Run("td", 10**9),), Thinker(Engine(), 0.03)
    async with approximating(endless, thinker=thinker) as user:
        assert "Paused at a guest's limit" in user.text
