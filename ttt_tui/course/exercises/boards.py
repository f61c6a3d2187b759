"""Exercises on one board. Every value in them is for X."""

from math import factorial

from ttt_tui.course.exercises.exercise import Exercise, how_many, multiple_choice, pick_a_cell
from ttt_tui.course.pictures import BoardPicture
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.best_line import best_moves
from ttt_tui.engine.engine import solved, table_for
from ttt_tui.engine.solver import never
from ttt_tui.game import CLASSIC, Cell, Game, Player, Position
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options
from ttt_tui.text.analysis import moves_words
from ttt_tui.text.words import cells_words, counted, result_words, score_sign

_VALUES = ("−1", "0", "+1")


def read_board(text: str) -> Position:
    """The position that a lesson writes as `X../.O./...`."""
    return read_game(text, "", Options()).position


def value_for_x(board: Position) -> int:
    score = solved(board).value.score or 0
    return score if board.turn is Player.X else -score


def about_the_end(
    question: str, board: Position, choices: tuple[str, ...], answer: str
) -> Exercise:
    """A question that turns on whether there is a line, so none stands out before the answer."""
    picture = BoardPicture(board, shows_the_line=False)
    return multiple_choice(
        question, picture, choices, answer, _state_words(board), BoardPicture(board)
    )


def winner(board: Position) -> Exercise:
    answer = board.winner or ("a draw" if board.finished else "not over")
    return about_the_end("Who has won?", board, ("X", "O", "a draw", "not over"), answer)


def worth(board: Position) -> Exercise:
    """The value of a finished position."""
    answer = score_sign(value_for_x(board))
    return about_the_end("What is the value of this position?", board, _VALUES, answer)


def best_play(board: Position) -> Exercise:
    """The value of a position that is not finished."""
    line = _best_line(board)
    return multiple_choice(
        f"{board.turn} is to move. What is the value, if both play their best?",
        BoardPicture(board),
        _VALUES,
        answer=score_sign(value_for_x(board)),
        explanation=f"Best play goes {moves_words(line)}. {_state_words(line.position)}",
        revealed=_numbered(line),
    )


def move(board: Position, scores: bool = False) -> Exercise:
    """A best move for X. With `scores`, they are shown before the answer as well as after it."""
    truth = solved(board)
    best = cells_words(CLASSIC, truth.best or (), "or")

    def explain(cell: Cell) -> str:
        better = f" After {best}, {_outcome_words(truth, truth.ranked[0])}."
        played = f"After {CLASSIC.name(cell)}, {_outcome_words(truth, cell)}."
        return played if cell in truth.optimal else played + better

    return pick_a_cell(
        "Play the best move for X.",
        BoardPicture(board, "X to move", truth if scores else None),
        truth.optimal,
        explain,
        revealed=BoardPicture(board, "If both then play their best", truth),
    )


def _outcome_words(truth: Analysis, cell: Cell) -> str:
    """How the game ends after a move by X."""
    value = truth.moves[cell]
    if value.score == 0:
        return "it ends in a draw, which is worth 0"
    if value.score == 1:
        manner = "has won" if value.plies == 1 else "wins whatever O does"
        return f"X {manner}, which is worth +1"
    reply = solved(truth.position.play(cell)).ranked[0]
    manner = "wins" if value.plies == 2 else "can then force a win"
    return f"O plays {CLASSIC.name(reply)} and {manner}, which is worth −1"


def plies(board: Position) -> Exercise:
    """How far away X's win is."""
    line = _best_line(board)
    return how_many(
        "X can force a win. How many plies does it take, if O holds out as long as it can?",
        BoardPicture(board, "X to move"),
        answer=len(line.moves),
        explanation=f"{moves_words(line)}. X wins, and O could not have held out longer.",
        revealed=_numbered(line),
    )


def same_position(moves: str, others: list[str]) -> Exercise:
    """Which of the other lists of moves leads to the same position."""
    game, *rivals = (read_game(None, each, Options()) for each in [moves, *others])
    [same] = (other for other in rivals if other.position == game.position)
    return multiple_choice(
        "Which other order of moves gives the same position?",
        _numbered(game),
        map(moves_words, rivals),
        answer=moves_words(same),
        explanation="Every mark ends in the same cell. Only the order differs.",
        revealed=_numbered(same),
    )


def orders(board: Position) -> Exercise:
    """How many games lead to a position in which nobody has a line."""
    by_x = factorial(board.x.bit_count())
    by_o = factorial(board.o.bit_count())
    return how_many(
        "How many different orders of moves give this position?",
        BoardPicture(board),
        answer=by_x * by_o,
        explanation=f"X can place its marks in {counted(by_x, 'order')} and O in {by_o}, "
        f"and {by_x} times {by_o} is {by_x * by_o}.",
    )


def _state_words(board: Position) -> str:
    """Whether the game is over, and how that can be seen."""
    if board.finished:
        return result_words(board)
    free = cells_words(CLASSIC, board.moves)
    return f"Nobody has three in a line, and {board.turn} can still play {free}."


def _best_line(board: Position) -> Game:
    return Game(board, tuple(best_moves(board, solved(board).value, table_for(CLASSIC), never)))


def _numbered(game: Game) -> BoardPicture:
    """The game's last position, with each move's number in its cell."""
    numbers = {cell: str(number) for number, cell in enumerate(game.moves, start=1)}
    return BoardPicture(game.position, moves_words(game), signs=numbers)
