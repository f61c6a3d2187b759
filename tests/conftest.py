import gc
import os
import sys
from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest

from tests.command import PATIENCE
from ttt_tui.engine import judgement

# Textual reads some of these when it is imported, so they go before any test module is.
for name in list(os.environ):
    if name.startswith(("TEXTUAL", "LC_", "TTT_TUI")) or name in ("NO_COLOR", "COLORTERM", "STY"):
        del os.environ[name]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Every command would compile the package anew.
os.environ |= {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
if sys.platform == "win32":
    os.environ["PYTHONUTF8"] = "1"  # A command would write to the tests' pipes in cp1252.

# Each app makes many objects, and collecting them less often saves much of the tests' time.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A data folder of its own for each test, which does not exist yet."""
    folder = tmp_path_factory.mktemp("user") / "ttt-tui"
    monkeypatch.setenv("TTT_TUI_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def patient_reads(monkeypatch):
    """However busy the machine is, what a test reads from the store is there when it looks."""
    monkeypatch.setattr("ttt_tui.store.store.MOMENT", PATIENCE)
    monkeypatch.setattr("ttt_tui.workspace.workspace._SECONDS_FOR_THE_STORE", PATIENCE)
    monkeypatch.setattr("ttt_tui.workspace.resumption.SECONDS_AT_THE_START", PATIENCE)


@pytest.fixture
def today(monkeypatch):
    """Pins the date that chooses the daily puzzle."""
    day = date(2027, 1, 15)
    monkeypatch.setattr("ttt_tui.puzzles.daily.date", SimpleNamespace(today=lambda: day))
    return day


@pytest.fixture
def few_positions(monkeypatch):
    """Engines are asked only in some late positions, and after the centre opening. Gives those."""
    import_module("ttt_tui.debugger.advice")  # A module that loads later would keep the patch.
    import_module("ttt_tui.cli.check")
    every = judgement.right_moves().items()
    few = {
        position: right
        for index, (position, right) in enumerate(every)
        if (index % 12 == 0 and len(position.moves) <= 5) or str(position) == ".../.X./..."
    }
    monkeypatch.setattr(judgement, "right_moves", lambda: few)
    return list(few)
