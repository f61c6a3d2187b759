"""The line-by-line game, and what is kept from one run to the next."""

import io
import random

import pytest

from tests.command import PATIENCE, run
from tests.store.killing import play_and_kill
from tests.store.saving import read
from tests.store.test_store import copy_version
from tests.terminal import Terminal
from ttt_tui.cli.main import main
from ttt_tui.console.streams import Dialogue
from ttt_tui.engine.engine import Engine
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.game.tree import GameTree
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.plain import PlainGame
from ttt_tui.play.settings import Settings
from ttt_tui.store.store import Store


@pytest.fixture
def command(capfd, monkeypatch):
    """Runs the command in this process. It gives the status, the output and the messages."""

    def command(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(list(arguments)), *capfd.readouterr()

    return command


def replies(*answers, rules=CLASSIC, seconds=60):
    """What the game says after each answer, when one person at a terminal plays both sides."""
    said = [[]]
    waiting = list(answers)

    def ask(prompt):
        said[-1].append(prompt)
        said.append([])
        return waiting.pop(0) if waiting else None

    match = Match(GameTree(Game(Position(rules))), Seats(Side.BOTH))
    dialogue = Dialogue(lambda text: said[-1].append(text), ask, interactive=True)
    PlainGame(GameInProgress(match, Settings()), Engine(), dialogue, seconds=seconds).run()
    return ["\n".join(lines) for lines in said[1:-1]]


def test_a_piped_game(home):
    done = run(stdin="a1\n2\n[1, 0]\n")
    assert done.returncode == 0
    assert "X | X | O\nX | O | _\nO | _ | _\nO wins with c1–b2–a3." in done.stdout
    assert not home.exists()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("11", "no cell 11"),
        ("-1", "no cell -1"),
        ("nachos", "'nachos' is no cell"),
        ("5", "taken by O"),
    ],
)
def test_a_bad_answer_gets_the_reason_and_costs_no_turn(command, answer, reason):
    out = command("--plain", stdin=f"1\n{answer}\n2\n")[1]
    assert reason in out
    assert "X | X | O" in out


def test_zero_based_cells_and_scores(command):
    out = command("--zero-based", "--scores", "--as", "both", stdin="0\n")[1]
    assert "X | _ | _" in out
    assert "b1  -1  loses in 3" in out


def test_board_lists_the_marks():
    empty, *_, begun = replies("board", "a1", "c3", "b2", "BOARD")
    assert empty.startswith("X: none. O: none.")
    assert begun.startswith("X: a1, b2. O: c3.")


def test_a_hint_gives_the_idea_and_then_the_move():
    *_, idea, move, _, next_idea = replies("a1", "b1", "b2", "c3", "hint", "hint", "a2", "hint")
    assert "Hint: You can make two threats at once. Type hint again" in idea
    assert "Hint: a2 makes two threats, at c2 and a3" in move
    assert "Hint: Every move loses" in next_idea


def test_why_explains_a_named_move_or_the_last_of_each_side():
    nothing, _, _, last, named, taken, unknown = replies(
        "why", "a1", "b1", "why", "why c1", "why a1", "why nachos"
    )
    assert "No move has been made" in nothing
    assert "X: a1 sets a trap" in last
    assert "O: b1 lets X" in last
    assert "c1 throws away the win" in named
    assert "a1 is taken by X" in taken
    assert "'nachos' is no cell" in unknown


def test_review_names_the_mistakes_during_a_game_and_after_it():
    _, clean, _, during, *_, end, after, hint, scores = replies(
        "a1", "review", "b1", "review", "b2", "c3", "a3", "a2", "c1", "review", "hint", "scores"
    )
    assert "Nobody made a mistake." in clean
    assert "O's b1 is the last mistake." in during
    assert "Type review" in end
    assert "Move 1, O: b1 lets X" in after
    assert "Better was b2.\nO's b1 decided the game." in after
    assert "The game is over." in hint
    assert "The game is over." in scores


def test_nothing_unproven_is_claimed_when_time_runs_out():
    _, hint, why, review = replies("a1", "hint", "why", "review", rules=Rules(6, 6, 4), seconds=0)
    assert hint.startswith("No best move is proven yet.\n")
    assert "a1 is not yet proven" in why
    assert "not proven in time" in review


def test_the_coach_calls_a_mistake_which_can_be_taken_back_or_played_on():
    called, quiet, call, refused, undone, _, played_on = replies(
        "coach", "a1", "b1", "c3", "undo", "c1", ""
    )
    assert "The coach will speak" in called
    assert "Careful" not in quiet + undone + played_on
    assert "Careful: b1 throws away the draw.\nType undo, or press Enter" in call
    assert "Take your move back, or play on." in refused
    assert played_on.endswith("X | _ | O\n_ | _ | _\n_ | _ | _\nX to move: ")


def test_undo_redo_and_new():
    nothing, _, undone, redone, _, board = replies("undo", "b2", "undo", "redo", "new", "board")
    assert "There is nothing to undo." in nothing
    assert "_ | X | _" not in undone
    assert "_ | X | _" in redone
    assert board.startswith("X: none. O: none.")


def test_a_seed_repeats_a_game(command):
    games = [command("--as", "none", "--level", "easy", "--seed", seed) for seed in "112"]
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", "7x7"], "from 3 to 6"),
        (["--size", "4x4", "--k", "5"], "from 3 to 4"),
        (["XXX/XX./..."], "X moved twice"),
        (["--moves", "a1 a1"], "ply 2"),
        (["jugde"], "neither a command nor a position"),
    ],
)
def test_what_cannot_be_played(arguments, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_saved_game_is_resumed_with_its_settings(home):
    copy_version(2, home)
    with Terminal() as terminal:
        terminal.wait_for("Resumed")
        terminal.wait_for("X c3")
        assert "Medium (O)" in terminal.text
        assert "The coach speaks" in terminal.text


def test_a_game_and_the_settings_are_resumed_unless_an_option_asks_for_another():
    with Terminal("--level", "hard", "--seed", 1) as terminal:
        terminal.wait_for("Your move")
        terminal.send("1")
        terminal.wait_for("O played")
        terminal.send("sq")
        terminal.wait_for_exit()
    with Terminal("--new") as terminal:
        terminal.wait_for("Scores are hidden")
        assert "X a1" not in terminal.text
    with Terminal() as first:
        first.wait_for("Resumed")
        first.wait_for("X a1")
        assert "Hard (O)" in first.text
        with Terminal() as second:
            second.wait_for("Your move")
            assert "X a1" not in second.text
    assert run("games").stdout.splitlines()[1].startswith('ttt-tui review "a1 ')


def test_a_plain_game_at_a_terminal_is_saved(command):
    with Terminal("--plain", "--as", "both") as terminal:
        terminal.wait_for("X to move:")
        terminal.send("b2\rwhy\rquit\r")
        assert terminal.wait_for_exit() == 0
    assert 'ttt-tui review "b2"' in command("games")[1]


def test_a_folder_that_cannot_be_used_is_said_once_and_the_game_plays(home):
    home.write_text("in the way")
    with Terminal() as terminal:
        terminal.wait_for("Not saving")
        terminal.send("1")
        terminal.wait_for("O played")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.output.count(b"ttt-tui: Not saving") == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_at_most_the_move_in_flight(home, seed):
    shown, saved = play_and_kill(home, random.Random(seed))
    assert shown - 1 <= saved


def test_a_game_whose_moves_were_given_stays_out_of_the_record(home):
    with Terminal("--moves", "a1 b1 a2 b2") as terminal:
        terminal.wait_for("Your move")
        terminal.send("7")
        terminal.wait_for("You win")
        terminal.send("g")
        terminal.wait_for("vs Perfect")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    store = Store(home)
    assert read(store.record) == {}
    store.close(PATIENCE)
