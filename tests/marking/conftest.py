import pytest

from ttt_tui.engine import judgement


@pytest.fixture
def few_positions(monkeypatch):
    """Engines are asked in every tenth position alone, and after each opening. Gives those."""
    every = judgement.right_moves().items()
    few = {
        position: right
        for index, (position, right) in enumerate(every)
        if index % 10 == 0 or len(position.moves) == 8
    }
    monkeypatch.setattr(judgement, "right_moves", lambda: few)
    return list(few)
