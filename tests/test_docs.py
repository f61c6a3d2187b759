"""Every `console` and `pycon` example in the docs is run, and must print what the page shows."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import ttt_tui
from tests.command import PATIENCE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


SHELL = shutil.which("sh")
"""The examples are for a Unix shell. On Windows, Git has one."""
ABOUT_THIS_SYSTEM = re.compile(r"^ttt-tui: this system does not limit .*\n", re.M)
"""Windows and macOS have no limit on memory, and a command that would set one says so."""


def output_of(command):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        [SHELL, "-c", command],
        cwd=ROOT,
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8", "MSYS_NO_PATHCONV": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    return ABOUT_THIS_SYSTEM.sub("", done.stdout)


EXAMPLES = [
    example.split("\n", 1)
    for page in PAGES
    for block in blocks(page, "console")
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]
]


@pytest.mark.skipif(not SHELL, reason="needs a Unix shell, such as Git's on Windows")
@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_a_command_prints_what_is_shown(command, shown):
    assert output_of(command) == shown


def test_the_python_examples():
    text = "\n".join(block for page in PAGES for block in blocks(page, "pycon"))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "docs", None, 0)
    )
    assert results.attempted > 0
    assert results.failed == 0


def test_the_table_of_spellings():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    table = page.split("| Kind | Spelling |")[1].split("\n\n")[0]
    spellings = re.findall(r"`(.+)` \|$", table, re.M)
    assert len(spellings) > 8
    for spelling in spellings:
        text = spelling.replace(" ⏎ ", "\n").replace("\\|", "|")
        assert ttt_tui.analyze(text).position == "XO./.X./..O", spelling


@pages
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_ci_runs_the_readmes_test_command():
    [command] = [
        line
        for block in blocks(PAGES[0], "sh")
        for line in block.splitlines()
        if ".venv/bin/pytest" in line
    ]
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
