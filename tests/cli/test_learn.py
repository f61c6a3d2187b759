import json
import subprocess
import sys

import pytest

from ttt_tui.approximations.methods import METHODS
from ttt_tui.cli.main import main


@pytest.fixture
def learn(capfd):
    """Runs the command in this process, and returns what it printed."""

    def printed(options, status=0):
        assert main(["learn", *options.split()]) == status
        out, err = capfd.readouterr()
        return out + err

    return printed


def test_a_row_for_each_checkpoint_up_to_the_budget(learn):
    rows = list(map(json.loads, learn("td --budget 30 --json").splitlines()))
    assert [row["budget"] for row in rows] == [10, 20, 30]
    assert list(rows[0])[:5] == ["method", "budget", "positions", "wrong", "shortest_loss"]
    assert {(row["method"], row["positions"]) for row in rows} == {("td", 4520)}
    assert rows[0]["wrong"] > 0
    assert len(rows[0]["shortest_loss"]) == 5


@pytest.mark.parametrize("run", ["mcts --budget 2", "td --budget 10", "net --budget 10"])
def test_a_seed_repeats_a_run(learn, run):
    first, again, other = (learn(f"{run} --json --seed {seed}") for seed in (1, 1, 2))
    assert first == again != other


def test_the_net_has_the_width_that_is_asked_for(learn):
    assert json.loads(learn("net --budget 1 --width 8 --json"))["stored"] == 18 * 8 + 8 + 8 + 1


def test_with_no_method_it_runs_all_four_and_compares_them(learn, monkeypatch):
    for name, method in METHODS.items():
        monkeypatch.setitem(METHODS, name, method._replace(usual_budget=1))
    text = learn("--seed 7")
    assert all(f"({name} --seed 7)" in text for name in METHODS)
    *methods, exact = (" ".join(row.split()) for row in text.splitlines()[-5:])
    assert methods[0] == "Cut-off search 0 534 yes, in 3 moves"
    assert exact == "Exact table 5,478 0 no"


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--budget 5", "name one"),
        ("td --width 8", "is for the net"),
        ("heuristic --budget 10", "up to 9 plies"),
    ],
)
def test_a_refusal_says_what_would_work(learn, options, remedy):
    assert remedy in learn(options, status=2)


def test_no_other_method_loads_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "ttt_tui", "learn", "td", "--budget", "1"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    assert b"approximations.td" in done.stderr
    assert b"numpy" not in done.stderr
    assert b"textual" not in done.stderr
