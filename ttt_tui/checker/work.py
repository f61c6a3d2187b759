"""An engine's work: the files and folders that belong to it, and that it gets a copy of."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from glob import escape
from importlib.machinery import PathFinder
from itertools import filterfalse
from pathlib import Path

from ttt_tui.checker.submissions import FOLDERS_UP, entries

_MOST_FILES = 1000
_MOST_MEGABYTES = 50
_IMPORTS = re.compile(r"(?:\bfrom +(\.*)(\w*)[\w.]* +)?\bimport +(\([^)]*\)|[\w., *]+)")
_PARTS_OF_A_WORD = re.compile(r"""[^\s=:;'"]+""")
_FOR_NODE = ("package.json", "node_modules")


def work_of_a_file(file: Path, is_barred: Callable[[Path], bool] = lambda _: False) -> list[Path]:
    """Its folder, and what it imports from there or from above, unless that is barred."""
    work = [file]
    for place in work:  # The list grows as imports are found.
        for source in sorted(place.glob("*.py")) if place.is_dir() else [place]:
            work += filterfalse(is_barred, {*_imported_by(source, file)} - {*work})
    return work if is_barred(file.parent) else [*work, file.parent]


def _imported_by(source: Path, engine: Path) -> Iterator[Path]:
    """The modules and packages that a file's imports may mean, other than installed ones."""
    with suppress(OSError):
        text = source.read_text("utf-8", "replace") if source.is_file() else ""
        for dots, origin, imported in _IMPORTS.findall(text):
            folders = source.parents[len(dots) - 1 : len(dots)] if dots else engine.parents
            for name in [origin] if origin else re.findall(r"\w+", imported):
                places = [folder / f"{name}.py" for folder in folders[:1]]
                places += [folder / name for folder in folders[: FOLDERS_UP + 1]]
                found = [each for each in places if _holds_python(each)]
                if found and (dots or not _is_installed(name)):
                    yield found[0]


def _holds_python(path: Path) -> bool:
    return path.is_file() if path.suffix == ".py" else any(path.glob("*.py"))


def _is_installed(module: str) -> bool:
    libraries = [folder for folder in sys.path if folder.endswith("-packages")]
    return module in sys.stdlib_module_names or bool(PathFinder.find_spec(module, libraries))


def paths_named_by(word: str) -> list[str]:
    """The files and folders in a word of a command, as in `-cp=lib:.` or `./engine --fast`.

    A word with spaces is a script, in which a `/` or a `.` may be anything but a folder.
    """
    parts = _PARTS_OF_A_WORD.findall(word)
    folders = [word] if " " in word else [word, *parts]
    return [*filter(os.path.isfile, [word, *parts]), *filter(os.path.isdir, folders)]


def work_of_a_command(command: Sequence[str]) -> list[Path]:
    """What it names, and the code beside each such file: the files with the same ending."""
    words = [*command, *(f"{word}.class" for word in command)]  # Java names a class, not its file.
    named = [Path(os.path.abspath(path)) for word in words for path in paths_named_by(word)]
    work = [*named]
    for file in named:
        if file.suffix and file.is_file():
            work += file.parent.glob(f"*{escape(file.suffix)}")
        if file.suffix.endswith("js"):
            work += (file.with_name(name) for name in _FOR_NODE)
    return work


def copy_of(path: Path, root: Path) -> Path:
    """A copy keeps its whole path below the root, so relative paths lead where they did."""
    return root / os.path.abspath(path).lstrip(os.sep)


def copy_work(work: Sequence[Path], root: Path) -> None:
    """A folder may be a user's whole home. So it is copied from the top, code first, up to a limit.

    A link inside a folder is copied as a link, and so gives no way to what it points at.
    """
    room = _MOST_MEGABYTES << 20
    paths = list(work)
    for index, path in enumerate(paths):  # The list grows as folders are opened.
        copy = copy_of(path, root)
        is_named = index < len(work)
        with suppress(OSError):  # If the engine misses the file, that is reported.
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_symlink() and not is_named:
                copy.symlink_to(path.readlink())
            elif path.is_dir() and path != root:
                copy.mkdir(exist_ok=True)
                inside = sorted(entries(path), key=lambda entry: entry.suffix != ".py")
                paths += inside[: max(0, _MOST_FILES - len(paths))]
            elif path.is_file() and not copy.exists() and (is_named or path.stat().st_size <= room):
                room -= path.stat().st_size
                shutil.copy(path, copy)
