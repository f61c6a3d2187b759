import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the server needs a system that can fork")
def test_a_visitor_opens_every_tab_and_dialog_with_no_file_and_nothing_of_debug():
    command = [sys.executable, "-m", "tests.ssh.tour"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.stdout, done.stderr, done.returncode) == ("", "", 0)
