"""Runs `check` in this process, and writes engines for it."""

import io
import json
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryFile
from types import SimpleNamespace

import psutil

from ttt_tui.cli.main import main

ENGINES = Path(__file__).parents[1] / "engines"
ASSIGNMENT = (ENGINES / "assignment.py").read_text()
GAME = (ENGINES / "console_game.py").read_text()


def check(*arguments):
    with (
        TemporaryFile("w+", encoding="utf-8") as output,
        redirect_stdout(output),
        redirect_stderr(io.StringIO()) as messages,
    ):
        try:
            status = main(["check", *map(str, arguments)])
        except SystemExit as error:  # That is how argparse refuses an option.
            status = error.code
        output.seek(0)
        return SimpleNamespace(returncode=status, stdout=output.read(), stderr=messages.getvalue())


def check_json(*arguments):
    return list(map(json.loads, check(*arguments, "--json").stdout.splitlines()))


def changed(*replacements):
    return replaced(ASSIGNMENT, *replacements)


def replaced(source, *replacements):
    """The source, with each old text replaced by the next one."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["# My game"]}, *code]})


def sleeper(tag):
    """A line of Python that starts a process, which `sleepers` finds by the tag."""
    return f"__import__('subprocess').Popen(['sh', '-c', 'sleep 99; :', {str(tag)!r}])"


def sleepers(tag):
    living = (each.info["cmdline"] or () for each in psutil.process_iter(["cmdline"]))
    return [words for words in living if [*words[:1], *words[3:]] == ["sh", str(tag)]]
