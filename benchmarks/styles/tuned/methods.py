"""A class that holds the cells and the turn, with moves that are made and taken back."""

from rules import LINES


class Game:
    def __init__(self, board):
        self.cells = [mark for row in board for mark in row]
        self.turn = "X" if self.cells.count(None) % 2 else "O"

    def legal_moves(self):
        return [i for i in range(9) if self.cells[i] is None]

    def get_winner(self):
        for a, b, c in LINES:
            if self.cells[a] and self.cells[a] == self.cells[b] == self.cells[c]:
                return self.cells[a]
        return None

    def push(self, index):
        self.cells[index] = self.turn
        self.turn = "O" if self.turn == "X" else "X"

    def pop(self, index):
        self.turn = self.cells[index]
        self.cells[index] = None

    def search(self):
        won = self.get_winner()
        if won:
            return 1 if won == "O" else -1
        values = []
        for index in self.legal_moves():
            self.push(index)
            values.append(self.search())
            self.pop(index)
        if not values:
            return 0
        return max(values) if self.turn == "O" else min(values)


def minimax(board):
    game = Game(board)
    values = {}
    for index in game.legal_moves():
        game.push(index)
        values[index] = game.search()
        game.pop(index)
    choose = max if game.turn == "O" else min
    return divmod(choose(values, key=values.get), 3)
