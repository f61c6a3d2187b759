"""Runs the real command, in a process of its own."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "ttt_tui"]
PATIENCE = 60
"""Seconds to wait for a condition before a test fails. Passing tests never wait that long."""


def run(*arguments, stdin=None, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        stdin=subprocess.DEVNULL if stdin is None else None,
        capture_output=True,
        timeout=PATIENCE,
        **options,
    )
    done.stdout = done.stdout.decode().replace(os.linesep, "\n")
    done.stderr = done.stderr.decode().replace(os.linesep, "\n")
    assert "Traceback" not in done.stderr
    return done


def run_json(*arguments, **options):
    return list(map(json.loads, run(*arguments, "--json", **options).stdout.splitlines()))
