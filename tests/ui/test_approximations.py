"""The Learn tab's approximations."""

from tests.ui.driving import running
from ttt_tui.approximations.measure import TrainingPlan
from ttt_tui.approximations.methods import METHODS
from ttt_tui.approximations.training import Trainings
from ttt_tui.engine.engine import Engine
from ttt_tui.game.position import Player
from ttt_tui.ui.thinker import Thinker

QUICK = (
    TrainingPlan("heuristic", 1),
    TrainingPlan("mcts", 1),
    TrainingPlan("td", 20),
    TrainingPlan("net", 10),
)
ENDLESS = (TrainingPlan("td", 10**9),)


def approximating(plans=QUICK, **options):
    def prepare(workspace):
        workspace.trainings = Trainings(plans, 1)

    return running(tab="approximations", prepare=prepare, **options)


async def test_the_mistakes_are_explained_and_every_method_says_what_it_is(check):
    async with approximating() as user:
        assert "…" not in user.words_in("#methods")
        assert user.words_in("Board").count("≈") == 9
        await user.press("right")
        assert "Mistake 1 of" in user.text
        assert "In 20 games it never met the position after" in user.words_in("WhyPanel")

        # The net's figures vary with NumPy's version, so the pictures leave its row out.
        net = user.screen.model.by_method.pop("net")
        await user.click("Cut-off search")
        await user.press("right")
        assert "It looks only 1 ply ahead" in user.words_in("WhyPanel")
        check(user, "80x24")
        for size in (120, 35), (40, 12):
            await user.pilot.resize_terminal(*size)
            await user.settle()
            check(user, "{}x{}".format(*size))
        user.screen.model.by_method["net"] = net
        for method in METHODS.values():
            assert method.idea in user.words_in("#idea")
            await user.press("down")


async def test_a_game_against_it_and_a_game_that_it_loses():
    async with approximating() as user:
        inspection = user.screen.inspection
        await user.click("Play against it")
        await user.press("9")
        assert "It made a mistake: a1 loses in 3, but b2 draws." in user.text
        assert "never met" in user.words_in("WhyPanel")
        await user.press("left enter 7")
        assert "X wins with a3–b3–c3." in user.text
        await user.press("u")
        assert inspection.game.position.turn is Player.X
        assert len(inspection.game.moves) == 4
        await user.press("m")
        assert "You have O, it has X" in user.text

        await user.click("Watch it lose")
        assert inspection.game.moves == inspection.player.judgement.shortest_loss
        await user.press("v")
        assert user.position == inspection.game.position

        user.open_tab("approximations")
        await user.settle()
        assert f"It loses as {inspection.its_side}" in user.text


async def test_training_stands_still_in_another_tab_and_its_figures_are_marked_as_unfinished():
    async with approximating(ENDLESS, settle=False) as user:
        await user.sees("so far")
        training = user.screen.model.chosen
        await user.press("escape")
        points = len(training.curve)
        user.open_tab("approximations")
        await user.until(lambda: len(training.curve) > points)


async def test_a_guests_training_pauses_at_the_limit():
    async with approximating(ENDLESS, thinker=Thinker(Engine(), 0.03)) as user:
        assert "Paused at a guest's limit" in user.text
