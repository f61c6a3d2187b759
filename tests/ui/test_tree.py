"""The Learn tab's explorer."""

from itertools import pairwise

from tests.reference import position
from tests.ui.driving import LOST, playing, running
from ttt_tui.engine.engine import Engine
from ttt_tui.explorer.trace import Search
from ttt_tui.explorer.trees import BoardTree, NumberTree
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.text.spans import Tint
from ttt_tui.ui.screens.explorer import ExplorerScreen
from ttt_tui.ui.thinker import Thinker

SMALL = NumberTree([[3, 5], [2, 9]])
LESSON = BoardTree(position("XOX/OO./.X."))
LARGE = BoardTree(Position(Rules(4, 4, 4)))


def exploring(tree, search=Search(), **options):
    return running(tab="learn", screen=lambda: ExplorerScreen(tree, search), **options)


async def test_stepping_forwards_and_back_shows_the_cut_and_its_line_of_code():
    async with exploring(SMALL) as user:
        start = user.text
        await user.press("right down")
        assert user.words_in("StatusBar") == "Min can get 3 here; max's best so far is 3."
        await user.press("right right right")
        assert "now α = 3 has reached β = 2, so min skips 1 branch" in user.words_in("StatusBar")
        assert user.words_in("SourceView") == "▸ if alpha > beta: 3 > 2 break"
        assert all(words in user.words_in("TreeView") for words in ("╳", "α 3 │ β +∞", "β 2"))
        await user.press("end")
        assert "that is the root's value" in user.words_in("StatusBar")
        await user.press("up")
        assert user.text == start


async def test_a_quiz_shows_no_counts_and_tells_how_to_answer():
    async with exploring(SMALL) as user:
        await user.press("z n")
        assert "An answer is not typed" in user.words_in("StatusBar")
        assert "minimax needs" not in user.text


async def test_the_lessons_tree_stays_whole_at_its_end():
    async with exploring(LESSON, Search("minimax")) as user:
        await user.press("end")
        # Each of the 14 boards has these two rows, one above the other.
        rows = list(pairwise(user.lines))
        tops = [
            (x, y) for y, (top, _) in enumerate(rows) for x in range(80) if top[x:][:5] == "X O X"
        ]
        assert sum(rows[y][1][x:][:3] == "O O" for x, y in tops) == 14


async def test_values_rise_and_the_best_line_is_marked_only_at_the_end():
    def marked(user):
        spans = (span for line in user.screen.query_one("TreeView Text").lines for span in line)
        return {span.target for span in spans if span.tint is Tint.MARKED}

    async with exploring(SMALL) as user:
        await user.press("right down")
        assert "≥3" in user.words_in("TreeView")
        assert marked(user) == {(0,)}
        await user.press("end")
        assert marked(user) == {(), (0,), (0, 0)}


async def test_27_leaves_are_drawn_as_a_tree():
    leaves = iter(range(10, 37))
    tree = NumberTree([[[next(leaves) for _ in "abc"] for _ in "abc"] for _ in "abc"])
    async with exploring(tree) as user:
        assert set(map(str, range(10, 37))) <= set(
            user.words_in("TreeView").replace("│", " ").split()
        )


async def test_it_runs_to_the_end():
    async with exploring(SMALL) as user:
        await user.press("space")
        await user.until(lambda: user.screen.moment.is_last)
        await user.settle()
        assert "that is the root's value" in user.words_in("StatusBar")


async def test_t_opens_the_present_position_with_every_method_and_depth():
    async with playing("XO./.X./..O") as user:
        await user.press("t")
        searches = set()
        for _ in range(4):
            await user.press("m end")
            searches.add(user.screen.trace.search)
            assert user.screen.trace.value == 1
        assert len(searches) == 4
        await user.press("- - - end")
        assert (user.screen.trace.search.depth, user.screen.trace.value) == (2, 0)


async def test_t_on_a_finished_game_opens_the_position_before_the_deciding_move():
    async with playing(**LOST) as user:
        await user.press("t")
        assert str(user.screen.trace.tree.start) == "X../.../..."


async def test_the_counts_in_each_order():
    async with playing("XO./.../...") as user:
        await user.press("t s")
        assert "Minimax 8,232 8,232 8,232" in user.words_in("TreeView")
        counts = user.words_in("TreeView").split("Alpha-beta ")[1].split()[:3]
        reading, best, worst = (int(count.replace(",", "")) for count in counts)
        assert best < reading < worst
        await user.press("s r")
        assert "best first" in user.text
        assert f"node 1 of {best} · minimax needs 8,232" in user.text


async def test_a_large_tree_is_folded_and_any_node_can_be_opened():
    async with playing(size=(120, 32)) as user:
        await user.press("t down")
        await user.press("i down right right")
        assert "O · X" not in user.text
        await user.press("enter")
        assert "O · X   · O X" in user.text
        await user.press("escape home")
        await user.click("· · X")
        assert user.screen.viewing.chosen == (2,)


async def test_backward_induction_shows_the_stored_children_and_once_the_twin():
    async with exploring(LESSON, Search("table")) as user:
        twins = 0
        for _ in range(11):
            await user.press("right")
            twins += "flipped twin" in user.words_in("StatusBar")
        assert twins == 1
        assert user.words_in("StatusBar").startswith("Max can get 0 here, by X c2")


async def test_the_quiz_hides_the_answer_and_tells_why_one_is_wrong():
    async with exploring(SMALL, size=(160, 45)) as user:
        await user.press("z enter")
        assert user.words_in("StatusBar").startswith("Right: here α = −∞ and β = 3")
        assert user.words_in("#answers") == "Which value does min back up here? [3] 5"
        await user.press("right enter")
        assert "was 3, not 5. Min takes the lowest of 3, 5." in user.words_in("StatusBar")
        await user.press("enter")
        assert user.screen.quiz.question.answer == "cut"
        assert "╳" not in user.text
        assert "if alpha > beta" in user.words_in("SourceView")
        assert "▸" not in user.words_in("SourceView")
        await user.click(" cut  ")
        assert "Quiz: 3 right, 1 wrong" in user.text
        await user.press("u")
        assert user.screen.trace.tree is not SMALL
        assert "Quiz: 0 right, 0 wrong" in user.text


async def test_a_guests_search_pauses_says_so_and_goes_on_at_a_key():
    tree, thinker = BoardTree(position("X../.../...")), Thinker(Engine(), 0.03)
    async with exploring(tree, Search("minimax"), thinker=thinker) as user:
        assert "Paused at a guest's limit" in user.words_in("StatusBar")
        while user.screen.trace.value is None:
            await user.press(".")
        assert user.screen.trace.nodes == 59_705


async def test_keys_work_while_a_search_is_recorded():
    async with exploring(LARGE, Search("minimax"), settle=False) as user:
        await user.sees("starts at the root")
        await user.press_at_once("right")
        await user.sees("Max tries X a1")
        assert user.screen.trace.value is None


async def test_too_large_a_search_says_what_would_work(monkeypatch):
    monkeypatch.setattr("ttt_tui.explorer.depth_first.MOST_NODES", 2000)
    async with exploring(LARGE, Search("minimax")) as user:
        await user.press("end")
        assert "try a smaller depth" in user.words_in("StatusBar")
