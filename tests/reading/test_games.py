import gc
import json
import sys
import tracemalloc

import pytest

from ttt_tui.game.errors import InputError, UnreadableError
from ttt_tui.game.notation import Numbering
from ttt_tui.reading.game_files import read_games
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options

GAMES = ["b2 a1 c3", "a1 b1"]


def names(game):
    return " ".join(map(game.start.rules.name, game.moves))


def read(text, **options):
    return [
        f"line {line}: {found}" if isinstance(found, InputError) else names(found)
        for line, found in read_games(text.split("\n"), None, Options(**options))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "b2 a1 c3\n\na1 b1\nend",
        "Round 1\n# Ours\nb2 a1 c3 # a draw\na1 b1 X wins",
        "Our games\nb2,a1,c3\na1,b1",
        "Week 3, games\nb2 a1 c3\na1 b1",
        "1) b2 a1 2) c3\n1) a1 2) b1",
        "b2 > a1 > c3\n(0, 0) -> (0, 1)",
        "5→1→9\n1 → 2",
        "1,2,3,result\n5,1,9,win\n1,2,,open",
        "1,2,3\nb2,a1,c3\na1,b1,",
        "1,2,3,4,5,6,7,8,9\n5,1,9\n1,2",
        "Game 1: b2 a1 c3\nGame 2: a1 b1",
        "1. b2 a1 2. c3 1/2-1/2\n1. a1 b1 1-0",
        "5,1,9,,,draw\n1,2,,,,win",
        "5,1,9,-1,X\n1,2,-1,-1,O",
        "5 1 9 0 0\n1 2 0",
        "[5, 1, 9, None]\n[1, 2, None, None]",
        "7,b2,a1,c3,0\n8,a1,b1,1",
        "b2,a1,c3,7,X\na1,b1,,8,draw",
        "first,second,b2 a1 c3\nsecond,first,a1 b1",
        'game,moves,winner\n1,b2 a1 c3,X\n2,"a1,b1",draw',
        "id;m1;m2;m3;result\n3;5;1;9;0\n4;1;2;?;1",
        ",0,1,2\n0,5,1,9.0\n1,1,2,",
        "Winner,Move 1 (X),Move 2 (O),Move 3 (X)\nX,1-1,0-0,2-2\nO,0-0,0-1,---",
        "@relation games\n@attribute m1 {1,5}\n@data\n5,1,9,draw\n1,2,?,win",
        "[[1,1],[0,0],[2,2]]\n[[0,0],[0,1]]",
        '{"id": 1, "moves": [5, 1, 9]}\n{"moves": ["a1", "b1", null]}',
        json.dumps({"games": [{"moves": game.split()} for game in GAMES]}, indent=2),
        json.dumps(GAMES, indent=2),
        "[[5, 1, 9], [1, 2]]",
        'ttt-tui review "b2 a1 c3"\nttt-tui review "a1 b1"',
    ],
)
def test_a_file_of_games(text):
    assert read(text) == GAMES


def test_a_first_game_in_reading_order_is_no_header():
    assert read("1,2,3,win\n5,1,9,win") == ["a1 b1 c1", "b2 a1 c3"]
    assert read("[1, 2, 5, 9]") == ["a1 b1 b2 c3"]
    assert read("1 2\n5 1 9") == ["a1 b1", "b2 a1 c3"]


def test_a_list_of_one_pair_is_one_move():
    assert read('[[1, 2]]\n{"moves": [[1, 2]]}\n{"moves": [1, 2]}') == ["c2", "c2", "a1 b1"]


def test_a_missing_first_move_is_no_padding():
    assert "after a gap" in read("id,m1,m2\n1,,5")[0]


def test_columns_name_the_moves():
    assert read("3,5,1,9,1\n4,1,2,,0", columns=range(1, 4)) == GAMES


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("b2 b2", "b2 is taken"),
        ("nachos", "'nachos' is no cell"),
        ("5,?,9,win", "after a gap"),
        ("5 1 0", "--zero-based"),
        ("[5, 1", "bracket"),
        ("Total,5", "expected moves"),
        ("1 b2 2 a1", "count the moves"),
        ('{"id": 3}', 'expected "moves"'),
    ],
)
def test_a_bad_game_keeps_its_place(bad, cause):
    first, refusal, last = read(f"b2 a1 c3\n{bad}\na1 b1")
    assert [first, last] == GAMES
    assert refusal.startswith("line 2:")
    assert cause in refusal


def test_a_file_without_games_is_refused():
    with pytest.raises(UnreadableError, match="found no game"):
        read("id,moves\n")


@pytest.mark.parametrize(
    ("text", "numbering", "moves", "note"),
    [
        ("[0, 1]", Numbering(cells=0), "b1", "read as one [row, column] pair"),
        ("[8, 3]", Numbering(cells=0), "c3 a2", None),
        ("(2,2) (1,3)", Numbering(pairs=1), "b2 c1", None),
        ("2,3 2,1", Numbering(pairs=1), "c2 a2", None),
        ("1 b2 c3", Numbering(), "a1 b2 c3", "not as a list numbered 1"),
        ("history = [(1, 1), (0, 0)]", Numbering(), "b2 a1", None),
    ],
)
def test_pairs_and_a_note_where_they_could_be_cells(text, numbering, moves, note):
    notes = []
    assert names(read_game(None, text, Options(numbering=numbering, note=notes.append))) == moves
    assert [note in each for each in notes] == [True] * bool(note)


@pytest.mark.parametrize("text", ["[[[[", "[[0, 0], [1, 1]", "]"])
def test_an_unmatched_bracket_is_an_error(text):
    with pytest.raises(UnreadableError, match="bracket"):
        read_game(None, text, Options())


@pytest.mark.slow
@pytest.mark.parametrize(("first", "line"), [("moves", "b2 a1"), ("[", '{"moves": [5, 1, 9]},')])
def test_memory_does_not_grow_with_the_file(first, line):
    def lines(games):
        for number in range(games + 1):
            # Python keeps up to 4,096 names that `re` has looked up, by their chance addresses.
            getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
            yield line if number else first

    def peak(games):
        gc.collect()  # This empties Python's free lists, which only the first run would fill.
        tracemalloc.start()
        found = read_games(lines(games), None, Options())
        assert sum(not isinstance(game, InputError) for _, game in found) == games
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(1500) < peak(500) + 20_000
