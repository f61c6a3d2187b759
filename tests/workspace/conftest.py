import pytest

from tests.workspace import windows


@pytest.fixture
def window(home, monkeypatch, today):
    """Opens a window. All of them are closed after the test."""
    opened = []
    start = windows.Window.__init__

    def noting(window, *arguments, **options):
        opened.append(window)
        start(window, *arguments, **options)

    monkeypatch.setattr(windows.Window, "__init__", noting)
    yield lambda **options: windows.Window(home, **options)
    for each in opened:
        each.close()


@pytest.fixture
def impatient(monkeypatch):
    """Nothing waits for the file."""
    monkeypatch.setattr("ttt_tui.store.store.MOMENT", 0)
    monkeypatch.setattr("ttt_tui.workspace.resumption.SECONDS_AT_THE_START", 0)
