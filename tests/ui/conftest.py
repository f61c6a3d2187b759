"""The fixtures that the screens' tests share."""

import re
import time

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.css.stylesheet import Stylesheet


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.fixture(autouse=True, scope="session")
def stylesheets_parsed_once():
    """Textual parses them again for each app and each new screen, at a sixth of the tests' time."""
    parse = Stylesheet._parse_rules
    known = {}

    def parse_once(stylesheet, *arguments, **options):
        key = (*arguments, *options.items(), *stylesheet._variables.items())
        if key not in known:
            known[key] = parse(stylesheet, *arguments, **options)
        return known[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield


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
