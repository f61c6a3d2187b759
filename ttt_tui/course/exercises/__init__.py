"""What a step can ask. No lesson's file holds an answer: the engine works each one out.

A step's `ask` names one of the functions in `KINDS`, and its other fields are the arguments. A
`board` is passed as a position.
"""

from collections.abc import Callable
from functools import partial

from ttt_tui.course.exercises import boards, estimates, functions, trees
from ttt_tui.course.exercises.exercise import Exercise
from ttt_tui.explorer.moment import QuestionKind

KINDS: dict[str, Callable[..., Exercise]] = {
    "winner": boards.winner,
    "worth": boards.worth,
    "best play": boards.best_play,
    "move": boards.move,
    "plies": boards.plies,
    "same position": boards.same_position,
    "orders": boards.orders,
    "value": partial(trees.at_a_node, QuestionKind.VALUE),
    "cut": partial(trees.at_a_node, QuestionKind.CUT, method="alphabeta"),
    "alpha": partial(trees.at_a_node, QuestionKind.ALPHA, method="alphabeta", windows=True),
    "beta": partial(trees.at_a_node, QuestionKind.BETA, method="alphabeta", windows=True),
    "root value": trees.root_value,
    "calls": trees.calls,
    "stack": trees.stack,
    "its move": estimates.its_move,
    "worst estimate": estimates.worst_estimate,
    "player()": functions.player,
    "actions()": functions.actions,
    "result()": functions.result,
    "terminal()": functions.terminal,
    "utility()": functions.utility,
    "minimax()": functions.minimax,
}
