"""What holds for every screen and widget, those of later features included."""

import ast
import pkgutil
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode

import ttt_tui.ui
from ttt_tui.course.in_progress import LessonInProgress
from ttt_tui.explorer.model import Explorer
from ttt_tui.play.analysis_board import AnalysisBoard
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.inspection import Inspection
from ttt_tui.puzzles.solving import Solving
from ttt_tui.rooms.attendance import Attendance

UI = Path(ttt_tui.ui.__file__).parent


def our_classes():
    for found in pkgutil.walk_packages([str(UI)], "ttt_tui.ui."):
        # The driver needs a Unix terminal, and has no bindings.
        if found.name != "ttt_tui.ui.terminal.driver":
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


def test_every_request_names_a_method_of_a_model():
    models = (
        AnalysisBoard,
        Attendance,
        Explorer,
        GameInProgress,
        Inspection,
        LessonInProgress,
        Solving,
    )
    methods = {name for model in models for name in dir(model)}
    text = "".join(file.read_text(encoding="utf-8") for file in UI.rglob("*.py"))
    assert {"undo", "go"} <= set(re.findall(r"request\('(\w+)'", text)) <= methods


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
