"""It takes a win at once, and else searches by one function with the mover's mark."""

from rules import actions, player, result, terminal, utility, winner


def immediate_win(board):
    for action in actions(board):
        if winner(result(board, action)) == player(board):
            return action
    return None


def position_value(board, current):
    if terminal(board):
        return utility(board)
    following = "O" if current == "X" else "X"
    best = -2 if current == "X" else 2
    for action in actions(board):
        value = position_value(result(board, action), following)
        if (current == "X" and value > best) or (current == "O" and value < best):
            best = value
    return best


def minimax(board):
    if immediate_win(board):
        return immediate_win(board)
    following = "O" if player(board) == "X" else "X"
    values = {a: position_value(result(board, a), following) for a in actions(board)}
    return min(values, key=values.get) if following == "X" else max(values, key=values.get)
