"""The fixture that compares a screen with its snapshot."""

import re
import time

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def check(snapshot, monkeypatch, today):
    """After `pytest --snapshot-update`, open each picture that has changed."""
    monkeypatch.setattr(time, "localtime", lambda _=0: time.gmtime(1_800_000_000))

    def check(user, name=None):
        """A test that takes several pictures gives each a name."""
        svg = user.app.export_screenshot(simplify=True)
        svg = re.sub(r"terminal-\d+", "t", svg)
        svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S)
        assert re.sub(r"\n\s*", "\n", svg) == snapshot(extension_class=Picture, name=name)

    return check
