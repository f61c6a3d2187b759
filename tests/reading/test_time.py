"""Time grows in step with the input, however the input is made."""

import time
from contextlib import suppress

import pytest

from tests.reading.test_games import read as read_file_of_games
from tests.reading.test_reader import read as read_boards
from ttt_tui.game.errors import InputError
from ttt_tui.game.rules import Rules
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options
from ttt_tui.reading.pasted import read_pasted

READERS = {
    "boards": read_boards,
    "a table's row": lambda text: read_boards(f"id,board\n1,XO..X...O\n2,{text}"),
    "a list": lambda text: read_boards(f"[{text}]"),
    "a file of games": read_file_of_games,
    "moves": lambda text: read_game(None, text, Options()),
    "pasted": lambda text: read_pasted(text, Rules()),
}
OTHER_PIECES = [
    *"x \t,|-_a()\"'\\/=:.>#?é",
    "1 ",
    "1,",
    "x,",
    "a1 ",
    "a=",
    "a:",
    "(1,1)",
    "1)",
    "1.",
]
OTHER_PIECES += ["[]", "[x]", '"a",', "_x_|", "e+00", ":white_", "o to ", "--k ", "\x1b[", "x\n"]


def processor_seconds(reader, text):
    began = time.process_time()
    with suppress(InputError):
        READERS[reader](text)
    return time.process_time() - began


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    "pieces", [["1"], pytest.param(OTHER_PIECES, marks=pytest.mark.slow)], ids=["digits", "others"]
)
def test_a_line_16_times_as_long_takes_nowhere_near_256_times_as_long(reader, pieces):
    for piece in pieces:
        short = piece * (3900 // len(piece))
        allowed = 50 * max(processor_seconds(reader, f"{short}!"), 0.005)
        assert processor_seconds(reader, f"{short * 16}!") < allowed, piece
