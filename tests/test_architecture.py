import ast
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

import ttt_tui

ROOT = Path(ttt_tui.__file__).parent
LAYERS = [
    ["game"],
    ["engine"],
    ["reading"],
    ["text"],
    ["console"],
    ["play"],
    ["puzzles", "explorer", "approximations", "rooms", "checker"],
    ["classroom", "debugger", "course"],
    ["store"],
    ["workspace"],
    ["ui"],
    ["ssh"],
    ["cli"],
]
"""A package imports only from the layers before its own, and not from a package beside it."""
ALLOWED = {
    package: {package, *chain(*LAYERS[:index])}
    for index, layer in enumerate(LAYERS)
    for package in layer
}
LIBRARIES = {"textual": "ui", "asyncssh": "ssh", "sqlite3": "store"}


def imports(package):
    for file in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield file, node.module.split(".")


def test_every_package_has_a_layer():
    assert {file.parent.name for file in ROOT.glob("*/__init__.py")} <= set(ALLOWED)


@pytest.mark.parametrize("package", ALLOWED)
def test_imports_run_one_way(package):
    for file, (top, *rest) in imports(package):
        assert LIBRARIES.get(top, package) == package, file
        assert top != "ttt_tui" or not rest or rest[0] in ALLOWED[package], file


@pytest.mark.parametrize(
    "arguments",
    [
        ["-c", "import ttt_tui; ttt_tui.analyze('X../.../...')"],
        *(
            ["-m", "ttt_tui", *words.split()]
            for words in ("judge XXX/OO./...", "analyze", "table", "review a1", "tree", "--plain")
        ),
    ],
    ids=lambda arguments: arguments[min(2, len(arguments) - 1)],
)
def test_only_the_full_screen_imports_textual(arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True
    )
    assert "ttt_tui.game" in done.stderr
    assert "textual" not in done.stderr
