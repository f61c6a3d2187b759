"""Runs a command in the tests' own process, which is many times quicker than starting one."""

import io
import json
import os
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from ttt_tui.cli.main import main


def call(*arguments, stdin=None):
    """As `tests.command.run`. Without `stdin`, standard input is the null device."""
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n")
    messages = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n")
    with (
        _input(stdin) as source,
        patch.object(sys, "stdin", source),
        redirect_stdout(output),
        redirect_stderr(messages),
    ):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
    return CompletedProcess(arguments, status, _written(output), _written(messages))


def call_json(*arguments, stdin=None):
    return list(map(json.loads, call(*arguments, "--json", stdin=stdin).stdout.splitlines()))


def _input(text):
    if text is None:
        return open(os.devnull)
    file = tempfile.TemporaryFile("w+", encoding="utf-8", newline="")  # noqa: SIM115
    file.write(text)
    file.seek(0)
    return file


def _written(stream):
    stream.seek(0)
    return stream.read()
