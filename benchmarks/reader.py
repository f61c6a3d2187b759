"""Whether each reader's time grows in step with its input, however that is made.

python -m benchmarks.reader
"""

import time
from contextlib import suppress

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
PIECES = [
    *"1x \t,|-_a()\"'\\/=:.>#?é",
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
PIECES += ["[]", "[x]", '"a",', "_x_|", "e+00", ":white_", "o to ", "--k ", "\x1b[", "x\n"]


def processor_seconds(reader, text):
    began = time.process_time()
    with suppress(InputError):
        READERS[reader](text)
    return time.process_time() - began


def main():
    """A line 16 times as long would take 256 times as long if the time were quadratic."""
    for reader in READERS:
        long = {}
        growth = {}
        for piece in PIECES:
            short = piece * (3900 // len(piece))
            long[piece] = processor_seconds(reader, f"{short * 16}!")
            growth[piece] = long[piece] / max(processor_seconds(reader, f"{short}!"), 0.005)
        print(
            f"{reader}: 62 kB of digits {long['1']:.2f} s, of anything {max(long.values()):.2f} s; "
            f"at most {max(growth.values()):.0f} times as long as a sixteenth"
        )


if __name__ == "__main__":
    main()
