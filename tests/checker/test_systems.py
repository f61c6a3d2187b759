"""`check` where the memory can't be limited."""

import os

import pytest

from tests.checker.checking import write_files
from tests.command import run

SYSTEMS = {
    "macOS": """
import resource
def refuse(kind, limits):
    if kind == resource.RLIMIT_DATA:
        raise ValueError("current limit exceeds maximum limit")
resource.setrlimit = refuse
""",
    "without the POSIX modules": """
import psutil, subprocess, sys
sys.modules.update(dict.fromkeys(["resource", "fcntl", "termios", "pty"]))
""",
}


@pytest.mark.skipif(os.name != "posix", reason="it imitates other systems on POSIX")
@pytest.mark.parametrize("system", SYSTEMS)
def test_check_goes_on_without_the_limit_and_says_so_once(tmp_path, system):
    write_files(tmp_path, {"sitecustomize.py": SYSTEMS[system]})
    engines = tmp_path / "a.py", tmp_path / "b.py"
    for engine in engines:
        engine.write_text("def minimax(): ...")
    done = run("check", *engines, "--unconfined", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.stdout.count("it has minimax(), not minimax(board)") == 2
    assert done.stderr.count("\n") == done.stderr.count("does not limit an engine's memory") == 1
