"""Finds the files that start a console game with a given file in it, without running any."""

from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.sources import asks_for_input, imported_names, parse_or_empty, starts_something
from ttt_tui.checker.submissions import Submission

_MOST_FILES = 200
_WINDOWS = {"tkinter", "Tkinter", "customtkinter", "pygame", "turtle", "kivy", "wx", "pyglet"}
_WINDOWS |= {"PyQt5", "PyQt6", "PySide2", "PySide6", "arcade", "PySimpleGUI"}


class Program(NamedTuple):
    starts: list[Path]
    """The files that can be run to reach an `input()`. The one that was given comes first."""
    window: str | None
    """The library with which it opens a window."""


def program_of(submission: Submission) -> Program:
    if not (file := submission.file):
        return Program([], None)
    places = submission.work or [file.parent]
    near = (place.rglob("*.py") if submission.work else place.glob("*.py") for place in places)
    files = {*(each for found in near for each in islice(found, _MOST_FILES)), *places, file}
    files = {each for each in files if each.is_file() and not each.name.startswith((".", "test"))}

    module = cache(parse_or_empty)

    def reach(start: Path) -> list[Path]:
        found = [start]
        for source in found:  # The list grows as imports are followed.
            names = imported_names(module(source))
            found += [f for f in files if _import_name(f) in names and f not in found]
        return found

    def is_a_start(start: Path) -> bool:
        if not starts_something(module(start)) or file not in (sources := reach(start)):
            return False
        return any(asks_for_input(module(source)) for source in sources)

    starts = list(filter(is_a_start, [file, *sorted(files - {file})]))
    imports = {name for source in reach(file) for name in imported_names(module(source))}
    return Program(starts, min(imports & _WINDOWS, default=None))


def _import_name(file: Path) -> str:
    return file.parent.name if file.stem == "__init__" else file.stem
