import random

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.value import UNPROVEN, Value
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC


def test_a_partial_analysis_claims_only_what_the_whole_one_confirms():
    rng = random.Random(2)
    table = table_for(CLASSIC)
    for each in table.positions():
        whole = table.look_up(each)
        part = Analysis(
            each,
            {
                cell: rng.choice([value, value, Value(value.score), UNPROVEN])
                for cell, value in whole.moves.items()
            },
        )
        assert part.value in (whole.value, Value(whole.value.score), UNPROVEN)
        assert part.best in (whole.best, None)
        assert whole.best is not None


def test_moves_are_ranked_best_first():
    values = [Value(1, 1), Value(1, 5), Value(1), Value(0), UNPROVEN, Value(-1, 6), Value(-1, 2)]
    analysis = Analysis(Position(), dict(enumerate(reversed(values))))
    assert [analysis.moves[cell] for cell in analysis.ranked] == values
