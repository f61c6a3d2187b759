"""Other Python solvers, set to score every move of a position. They need the `peers` extra."""

from ttt_tui.game.cells import cells_of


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
            marks = self.marks[self.current_player] = self.marks[self.current_player] | 1 << cell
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
