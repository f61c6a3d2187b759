"""The rows of the Games tab."""

import time
from collections import Counter

from ttt_tui.engine.opponents import Level
from ttt_tui.game.rules import CLASSIC
from ttt_tui.play.ladder import CHALLENGES, begin_challenge
from ttt_tui.play.match import Match
from ttt_tui.store.listing import record_lines, saved_game_row
from ttt_tui.store.rows import RecordKey, SavedGame
from ttt_tui.text.spans import text_of


def test_a_row_names_a_challenge_and_has_the_year_of_an_old_game_alone():
    match = begin_challenge(Match(), CHALLENGES["centre"])
    in_2020 = time.mktime((2020, 6, 15, 12, 0, 0, 0, 0, -1))
    old, new = (text_of(saved_game_row(SavedGame(t, match), 48)) for t in (in_2020, time.time()))
    assert old == "Jun 15 2020  Unfinished Hold the centre opening 3×3"
    assert time.strftime("%Y") not in new


def test_the_record_counts_under_words():
    record = {RecordKey(CLASSIC, Level.HARD, assisted=True): Counter({1: 2, -1: 11})}
    assert list(map(text_of, record_lines(record))) == [
        "                             won  drawn  lost",
        "3×3 Hard, with help            2      0    11",
    ]
