import pytest

from ttt_tui.engine import judgement


@pytest.fixture
def few_positions(monkeypatch):
    """Engines are asked only in some late positions, and after the centre opening. Gives those."""
    every = judgement.right_moves().items()
    few = {
        position: right
        for index, (position, right) in enumerate(every)
        if (index % 12 == 0 and len(position.moves) <= 5) or str(position) == ".../.X./..."
    }
    monkeypatch.setattr(judgement, "right_moves", lambda: few)
    return list(few)
