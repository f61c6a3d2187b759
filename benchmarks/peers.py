"""The search beside other Python solvers, each scoring every move of an empty board.

Each run has a fresh process. The other solvers come with the `peers` extra.

python -m benchmarks.peers [YARDSTICKS]    the limit for one run, 30 unless given
"""

import multiprocessing
import signal
import sys
import time
from importlib import import_module

from benchmarks import yardstick
from benchmarks.solver import peak_megabytes
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import final_analysis
from ttt_tui.game.cells import cells_of
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules

BOARDS = [Rules(4, 3, 3), Rules(4, 4, 4), Rules(4, 4, 4, misere=True), Rules(5, 5, 4)]


def ours(position):
    """It proves the plies as well."""
    return [value.score for value in final_analysis(Engine(), position).moves.values()]


def easyai(position):
    """Negamax with alpha-beta and its transposition table. A faster win scores higher."""
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    rules = position.rules
    through = [[line for line in rules.lines if line >> cell & 1] for cell in range(rules.size)]

    class Game(TwoPlayerGame):
        def __init__(self):
            self.players = [None, None]
            self.current_player = 1
            self.marks = [0, position.mine, position.theirs]
            self.has_line = False

        def possible_moves(self):
            return list(cells_of(rules.full & ~(self.marks[1] | self.marks[2])))

        def make_move(self, cell):
            self.marks[self.current_player] |= 1 << cell
            marks = self.marks[self.current_player]
            self.has_line = any(line & marks == line for line in through[cell])

        def unmake_move(self, cell):
            self.marks[self.current_player] ^= 1 << cell
            self.has_line = False

        def is_over(self):
            return self.has_line or self.marks[1] | self.marks[2] == rules.full

        def scoring(self):
            return (100 if rules.misere else -100) * self.has_line

        def ttentry(self):
            return self.marks[1], self.marks[2]

    search = Negamax(rules.size, tt=TranspositionTable())
    scores = []
    for cell in position.moves:
        game = Game()
        game.play_move(cell)
        if not game.is_over():
            search(game)
        worth = game.scoring() if game.is_over() else search.alpha
        scores.append((worth < 0) - (worth > 0))
    return scores


def openspiel(position):
    """Its Python alpha-beta, over its m,n,k game in C++. It finds no plies."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    rules = position.rules
    name = f"mnk(m={rules.width},n={rules.height},k={rules.k})"
    game = pyspiel.load_game(f"misere(game={name})" if rules.misere else name)
    state = game.new_initial_state()
    marks = [
        list(cells_of(position.marks(side))) for side in (position.first, position.first.other)
    ]
    while marks[state.current_player()]:
        state.apply_action(marks[state.current_player()].pop())
    mover = state.current_player()
    return [
        round(alpha_beta_search(game, state.child(cell), None, rules.size, mover)[0])
        for cell in position.moves
    ]


SOLVERS = {ours: "ttt_tui.engine.search.search", easyai: "easyAI", openspiel: "pyspiel"}
"""Each solver, with the module to import before its time starts."""


def time_out(*_):
    raise TimeoutError


def timed(solve, position, limit):
    """The scores, the yardsticks of CPU time, and the peak memory."""
    import_module(SOLVERS[solve])
    before = yardstick.estimate()
    signal.signal(signal.SIGPROF, time_out)
    began = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, limit * before)
    scores = solve(position)
    signal.setitimer(signal.ITIMER_PROF, 0)
    seconds = time.process_time() - began
    return scores, seconds / ((before + yardstick.estimate()) / 2), peak_megabytes()


def main(limit):
    for rules in BOARDS:
        print(f"Empty {rules}")
        for solve in SOLVERS:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                try:
                    scores, yardsticks, megabytes = pool.apply(
                        timed, (solve, Position(rules), limit)
                    )
                except TimeoutError:
                    print(f"  {solve.__name__:<10} not finished after {limit:g} yardsticks")
                    continue
            print(f"  {solve.__name__:<10} {yardsticks:.3f} yardsticks, {megabytes:.0f} MB")
            if scores != ours(Position(rules)):
                print("  Its scores differ from ours.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 30)
