"""What holds for every screen and widget, those of later features included."""

import ast
import pkgutil
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode

import ttt_tui.ui

UI = Path(ttt_tui.ui.__file__).parent


def our_classes():
    for found in pkgutil.walk_packages([str(UI)], "ttt_tui.ui."):
        if (
            found.name != "ttt_tui.ui.terminal.driver"
        ):  # It needs a Unix terminal, and has no bindings.
            for each in vars(import_module(found.name)).values():
                if isinstance(each, type) and each.__module__ == found.name:
                    yield each


def test_a_letter_has_one_meaning_in_the_whole_app():
    ids = defaultdict(set)
    for node in our_classes():
        if issubclass(node, DOMNode):
            for binding in Binding.make_bindings(vars(node).get("BINDINGS", ())):
                if len(binding.key) == 1 and binding.key.isalpha():
                    ids[binding.key].add(binding.id)
    assert set(ids) >= set("abcdefhjklurisnoyvptgmwxq")
    assert [letter for letter in ids if len(ids[letter]) > 1 or None in ids[letter]] == []
    assert len({each for found in ids.values() for each in found}) == len(ids)


def nodes_of_the_ui():
    for file in UI.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            yield file, node


def test_little_is_asked_of_the_app_and_only_what_textual_offers():
    asked = [
        node.attr
        for _, node in nodes_of_the_ui()
        if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith(".app")
    ]
    assert set(asked) <= set(dir(App)) | {"cursor_position"}
    assert len(asked) <= 30


def test_no_feature_imports_the_app_or_another_screen_and_nothing_shared_imports_a_feature():
    features = {"play", "analyze", "puzzles", "learn", "games", "debug", "room"}
    for file, node in nodes_of_the_ui():
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ttt_tui.ui."):
            package = node.module.split(".")[2]
            assert not node.module.endswith("screen"), file
            assert package != "app" or file.name == "launch.py", file
            assert package not in features - {file.parent.name} or file.name == "app.py", file
