"""The debugger's model, on real files and processes, and the starter."""

import os
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.checker.checking import ASSIGNMENT, ENGINES, GAME, changed, replaced
from tests.command import PATIENCE
from ttt_tui.checker.host.specification import FUNCTIONS, board_of
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.debugger import live_check
from ttt_tui.debugger.advice import advise, checklist, headline
from ttt_tui.debugger.debugger import Debugger
from ttt_tui.debugger.starter import EXERCISES, blanks_in, starter_text, write_starter
from ttt_tui.game.errors import InputError
from ttt_tui.reading.options import Options
from ttt_tui.reading.source import read_value
from ttt_tui.text.spans import text_of


@contextmanager
def debugging(file, source, **options):
    file.write_text(source)
    with Debugger(Submission(file.name, file), CheckOptions(**options)) as debugger:
        yield debugger


def said(debugger):
    advice = advise(debugger)
    return "\n".join([advice.title, *map(text_of, advice.lines)]) if advice else ""


def wait_until(debugger, condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        debugger.poll()
        if not debugger.is_out_of_date and condition():
            return
        assert time.monotonic() < deadline, f"still waiting, at this advice:\n{said(debugger)}"
        time.sleep(0.05)


def wait_for(debugger, words):
    """Returns the line of source that the advice points at."""
    wait_until(debugger, lambda: words in said(debugger))
    advice = advise(debugger)
    source = debugger.source(advice.file or debugger.submission.file)
    return advice.line and source[advice.line - 1].strip()


def save_by_renaming(file, source):
    file.with_suffix(".new").write_text(source)
    os.replace(file.with_suffix(".new"), file)


def test_the_starter_has_every_function_blank_and_never_replaces_a_file(tmp_path):
    file = tmp_path / "tictactoe.py"
    write_starter(file)
    assert tuple(blanks_in(file)) == FUNCTIONS
    file.write_text("mine")
    for refused in (file, tmp_path / "notes.txt", tmp_path / "no" / "folder.py"):
        with pytest.raises(InputError):
            write_starter(refused)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [(file.name, "mine")]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_example_is_what_a_right_engine_gives(name):
    position, call, answer = EXERCISES[name].example
    scope = {"board": board_of(read_value(position, Options()))}
    exec(ASSIGNMENT, scope)
    assert eval(call, scope) == eval(answer, scope)


def test_the_starter_leads_from_one_function_to_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(live_check, "_SECONDS_TO_SEEM_STUCK", 0.3)
    file = tmp_path / "tictactoe.py"

    def written(*bodies):
        source = starter_text()
        for body in bodies:
            source = source.replace("raise NotImplementedError", body, 1)
        return source

    empty_board = "return [[EMPTY] * 3 for _ in range(3)]"
    with debugging(file, written()) as debugger:
        assert wait_for(debugger, "Step 1 of 8") == "raise NotImplementedError"
        file.write_text(written("return [EMPTY] * 9"))
        assert wait_for(debugger, "does not give the empty board") == "return [EMPTY] * 9"
        file.write_text(written("print('here'); return true"))
        wait_for(debugger, "This call printed:\n  here")
        assert "Did you mean: 'True'?\n" in said(debugger)
        file.write_text(written(empty_board, "while True: pass"))
        assert wait_for(debugger, "is at line") == "while True: pass"
        file.write_text(written(empty_board))
        wait_for(debugger, "Step 2 of 8")
        assert debugger.source(file)[advise(debugger).first_line - 1] == "def player(board):"
        rows = [text_of(row).split() for row in checklist(debugger.progress)]
        assert rows[:2] == [["✓", "initial_state", "right"], ["▸", "player", "to", "write"]]
        assert text_of(headline(debugger)) == "tictactoe.py · 1 of 8 functions right"


def test_each_kind_of_failure_shows_its_line_and_leaves_no_process(tmp_path):
    file = tmp_path / "engine.py"
    others = set(psutil.Process().children(recursive=True))
    with debugging(file, "def minimax(board):\n    return (0,\n", timeout=2) as debugger:
        assert wait_for(debugger, "SyntaxError") == "return (0,"
        file.unlink()
        wait_for(debugger, "The file is gone.")

        crash = "raise OSError('\x1b[2J')"
        save_by_renaming(file, f"def minimax(board):\n    {crash}\n")
        assert wait_for(debugger, "OSError: ?[2J") == "raise OSError('?[2J')"

        (tmp_path / "rules.py").write_text("def free(board):\n    return {}[0]\n")
        file.write_text("from rules import free\n\ndef minimax(board):\n    return free(board)\n")
        assert wait_for(debugger, "KeyError") == "return {}[0]"
        (tmp_path / "rules.py").write_text("def free(board):\n    while True: pass\n")
        assert wait_for(debugger, "no answer within 2 s") == "while True: pass"
    assert set(psutil.Process().children(recursive=True)) <= others


def test_right_moves_with_a_broken_rule_are_not_called_perfect(tmp_path):
    with debugging(tmp_path / "engine.py", changed("min(i, j) < 0 or ", "")) as debugger:
        assert wait_for(debugger, "accepts a negative cell") == "return after"
        assert "Every move is right" in said(debugger)
        assert not advise(debugger).is_good_news


def test_a_value_beside_the_move_is_shown_as_it_was_returned_and_at_its_line(tmp_path):
    source = changed("return choose(board)(sorted", "return 1, choose(board)(sorted")
    with debugging(tmp_path / "engine.py", source) as debugger:
        wait_until(debugger, lambda: debugger.outline)
        assert wait_for(debugger, "It returned (1, (").startswith("return 1, choose(board)")


def test_an_engine_of_another_shape_is_sent_to_an_adapter(tmp_path):
    with debugging(tmp_path / "engine.py", "def minimax(board, is_max): pass") as debugger:
        wait_for(debugger, "give it to --adapter")


def test_a_game_is_played_and_shows_its_first_wrong_call_with_what_that_printed(tmp_path):
    source = replaced(
        GAME, "best = -2 if is_mine else 2", "best = 0; print('at', cells.count(' '))"
    )
    with debugging(tmp_path / "game.py", source) as debugger:
        wait_until(debugger, lambda: debugger.progress.grade and debugger.outline)
        assert wait_for(debugger, "This call printed").startswith("best = 0")
        assert text_of(headline(debugger)).endswith("start with worth()")
        (tmp_path / "game.py").write_text(GAME)
        wait_for(debugger, "Nobody can beat it in its own game")


def test_the_starter_tells_of_code_that_can_not_run_and_of_what_the_file_printed(tmp_path):
    source = starter_text().replace("Error\n", "Error\n    return []\n", 1)
    with debugging(tmp_path / "tictactoe.py", f"{source}print('\\x1b[2Jhello')\n") as debugger:
        wait_for(debugger, "can't be reached")
        wait_for(debugger, "the file printed:\n  ?[2Jhello")


def test_an_engine_whose_adapter_changes_the_marks_can_be_traced(tmp_path):
    source = (ENGINES / "shapes" / "find_best_move.py").read_text().replace("return 1", "return 0")
    adapters = (ENGINES / "adapters" / "find_best_move.py",)
    with debugging(tmp_path / "engine.py", source, adapters=adapters) as debugger:
        wait_until(debugger, lambda: debugger.inspection.mistake and not debugger.is_tracing)
        assert debugger.inspection.wrong_move
        assert adapters[0] in debugger.watched


def test_a_command_is_checked_again_when_a_file_that_it_names_is_saved(tmp_path):
    script = tmp_path / "engine.py"
    program = "import sys\nfor line in sys.stdin: print(line.replace('/', '').{}('.') + 1)"
    script.write_text(program.format("index"))
    command = Submission("engine", command=(sys.executable, str(script)))
    with Debugger(command, CheckOptions()) as debugger:
        inspection = debugger.inspection
        wait_until(debugger, lambda: inspection.mistake)
        assert inspection.its_move == inspection.mistake.moves[0]
        assert (advise(debugger), debugger.outline) == (None, None)
        script.write_text(program.format("rindex"))
        wait_until(debugger, lambda: inspection.mistake)
        assert inspection.its_move == inspection.mistake.moves[-1]
