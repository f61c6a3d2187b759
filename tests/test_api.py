import pytest

import ttt_tui


def test_analyze():
    analysis = ttt_tui.analyze("XXO/OX./O..")
    assert (analysis.score, analysis.best) == (1, ("b3", "c3"))
    moves = [(move.cell, move.score, move.plies) for move in analysis.moves]
    assert moves == [("c2", 1, 3), ("b3", 1, 1), ("c3", 1, 1)]


def test_options_and_other_spellings():
    assert ttt_tui.analyze(".........", misere=True).best == ("b2",)
    assert ttt_tui.analyze("X../.O./...", first="o").turn == "O"
    assert ttt_tui.analyze("." * 12, size="4x3", k=3).plies == 7
    assert (
        ttt_tui.analyze([[2, 0, 0], [0, 0, 0], [0, 0, 0]], marks="2,1,0").position == "X../.../..."
    )


@pytest.mark.parametrize(
    ("position", "options", "error"),
    [
        ("nachos", {}, ttt_tui.UnreadableError),
        (None, {}, ttt_tui.UnreadableError),
        (".........\nX........", {}, ttt_tui.UnreadableError),
        (".........", {"k": 4}, ttt_tui.UnreadableError),
        (".........", {"k": "3"}, ttt_tui.UnreadableError),
        (".........", {"first": "y"}, ttt_tui.UnreadableError),
        ("XX./.../...", {}, ttt_tui.ImpossibleError),
    ],
)
def test_bad_input_raises_a_value_error(position, options, error):
    with pytest.raises(error) as raised:
        ttt_tui.analyze(position, **options)
    assert isinstance(raised.value, ValueError)
