"""A source that states its own rules is never answered under others."""

import pytest

from tests.cli.in_process import call

PUZZLE = '{"position": "X.../..../.O../....", "k": 3, "misere": false, "wins_in": 3}'


@pytest.mark.parametrize(
    ("command", "source", "options", "answer"),
    [
        ("analyze", PUZZLE, "--k 3", "wins"),
        ("analyze", '{"position": "O../.../..X", "k": 3, "misere": true}', "--misere", "draws"),
        ("analyze", 'ttt-tui analyze "O../.../..X" --misere', "--misere", "draws"),
        ("judge", "{'board': 'XXX/OO./...', 'misere': True}", "--misere", "Player O"),
        ("review", '{"moves": "a1 b1 a2 b2 a3", "misere": true}', "--misere", "O wins"),
    ],
)
def test_it_is_refused_with_advice_that_works(command, source, options, answer):
    refused = call(command, "-", stdin=source)
    assert refused.returncode == 2
    assert refused.stderr.endswith(f"give {options}\n")
    done = call(command, "-", *options.split(), stdin=source)
    assert done.returncode == 0
    assert answer in done.stdout


def test_the_usual_rules_may_be_stated():
    done = call("judge", stdin='{"position": "XXX/OO./...", "k": 3, "misere": false}')
    assert (done.stdout, done.returncode) == ("Player X\n", 0)
