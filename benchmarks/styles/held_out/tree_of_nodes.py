"""It builds the whole tree of nodes first, and then works out their values."""

from rules import actions, player, result, terminal, utility


class Node:
    def __init__(self, board, action):
        self.board = board
        self.action = action
        self.children = []


def expand(node):
    if not terminal(node.board):
        for action in actions(node.board):
            child = Node(result(node.board, action), action)
            node.children.append(child)
            expand(child)


def node_value(node):
    if not node.children:
        return utility(node.board)
    values = [node_value(child) for child in node.children]
    return max(values) if player(node.board) == "X" else min(values)


def minimax(board):
    root = Node(board, None)
    expand(root)
    pick = max if player(board) == "X" else min
    return pick(root.children, key=node_value).action
