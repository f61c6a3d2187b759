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
        if found.name != "ttt_tui.ui.driver":  # It needs a Unix terminal, and has no bindings.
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


def test_a_widget_uses_nothing_of_the_app_that_textual_does_not_give_it():
    textuals = set(dir(App)) | {"cursor_position"}
    for file in (UI / "widgets").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith(".app"):
                assert node.attr in textuals, f"{file.name}, line {node.lineno}"
            if isinstance(node, ast.ImportFrom):
                assert not node.module.startswith(("ttt_tui.ui.app", "ttt_tui.ui.screens")), file
