import os

import pytest

from tests.checker.checking import ENGINES, check

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a .py file"),
        (["nowhere.py"], "there is no file or folder"),
        (["."], "no .py file below"),
        ([ENGINES / "perfect.sh"], "need --command"),
        (["--command", "no-such-program x"], "no program that can be run"),
        (["--command", "sh 'x"], "left open"),
        (["x.py", "--timeout", "0"], "no time"),
        (["x.py", "--all"], "goes with --json"),
        (["x.py", "--adapter", "nowhere.py"], "the adapter 'nowhere.py'"),
        (["x.py", "--reports", ENGINES / "perfect.sh"], "give --reports another folder"),
        (["--class", ENGINES / "honest.py"], "takes a folder or a zip"),
        (["--class", "--command", "sh"], "not for --command"),
    ],
)
def test_wrong_usage(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    done = check(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
