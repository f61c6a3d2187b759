"""Workspaces on one data folder, used as a front end would use them."""

from concurrent.futures import wait
from functools import partial

from tests.command import PATIENCE
from tests.play.playing import ENGINE, answer, findings_of
from ttt_tui.engine.solver import never
from ttt_tui.game.notation import parse_cell
from ttt_tui.game.rules import CLASSIC
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import Setup
from ttt_tui.puzzles.words import progress_line
from ttt_tui.reading.pasted import read_pasted
from ttt_tui.store.store import Store
from ttt_tui.text.spans import text_of
from ttt_tui.workspace.workspace import Workspace

TWO_PEOPLE = Setup(seats=Seats(Side.BOTH))
WON = "a1 a2 b1 b2 c1"
"""Whoever begins wins."""


class Window(Workspace):
    def __init__(self, home, seed=1, resume=True):
        super().__init__(Store(home), seed=seed)
        self.home = home
        self.recall(resume)

    @property
    def match(self):
        return self.game.match

    def ask(self, request, *arguments):
        """Whether it was done. The engine and the coach then have their turn."""
        self.notice = ""
        is_done = self.do(partial(request, *arguments))
        if is_done and self.tab == "play":
            self.do(partial(answer, self.game))
        self.catch_up()
        return is_done

    def must(self, request, *arguments):
        assert self.ask(request, *arguments), self.notice
        return self

    def catch_up(self):
        """Wait for all that is queued, and take in what the file now holds."""
        self.store.is_open_elsewhere(1).result(PATIENCE)
        wait(self.refresh(), PATIENCE)
        self.poll()
        return self

    def close(self):
        assert self.store.close(PATIENCE)

    def restart(self):
        self.close()
        return Window(self.home, self.seed)

    def play(self, names):
        for name in names.split():
            self.must(self.game.play, parse_cell(name, self.match.position.rules))
        return self

    def go(self, tab):
        return self.must(self.open_tab, tab)

    def paste(self, text):
        return self.must(self.open_games, read_pasted(text, CLASSIC))

    def practise_the_first_move(self):
        """As "Play on from here" does, from this game's first move."""
        game = self.match.game.until(1)
        return self.must(self.practise, self.match.tree.with_main(game))

    def analyze_fully(self):
        self.findings = findings_of(self.analysis.study.whole_game)
        return self.must(self.analysis.seek, self.findings)

    def begin(self, source):
        self.go("puzzles").must(self.puzzles.leave_the_puzzle)
        solving = self.puzzles.begin(source)
        if solving.attempt is None:
            solving.begin(solving.find(never))
        return solving

    def row(self, source):
        self.go("puzzles")
        return text_of(progress_line(source, self.puzzles.practice))

    def listed(self):
        return self.go("games").saved_games.games

    def best_move(self):
        return ENGINE.choose(self.match.position).cell
