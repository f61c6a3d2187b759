"""Exercises on one board. Every value in them is for X."""

from itertools import permutations

from ttt_tui.course.exercises.exercise import Exercise, Feedback, numbers_near, one_right_choice
from ttt_tui.course.pictures import RIGHT_SIGN, WRONG_SIGN, BoardPicture
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.best_line import best_line
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.solver import never
from ttt_tui.game.cells import Cell, cells_of
from ttt_tui.game.game import Game
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options
from ttt_tui.text.words import cells_words, counted, line_words, score_sign


def solved(board: str) -> Analysis:
    """The position that a lesson writes as `X../.O./...`, with the score of every move."""
    return table_for(CLASSIC).look_up(read_game(board, "", Options()).position)


def value_for_x(truth: Analysis) -> int:
    score = truth.value.score or 0
    return score if truth.position.turn is Player.X else -score


def state_words(position: Position) -> str:
    """Whether the game is over, and how that can be seen."""
    if winner := position.winner:
        line = line_words(CLASSIC, cells_of(position.lines_of(winner)[0]))
        return f"{winner} has three in a line: {line}."
    if position.finished:
        return "The board is full, and nobody has three in a line."
    free = cells_words(CLASSIC, position.moves)
    return f"Nobody has three in a line, and {position.turn} can still play {free}."


def verdict_signs(given: Cell, right: tuple[Cell, ...]) -> dict[Cell, str]:
    """A right answer is marked alone. A wrong one is marked beside the right ones."""
    if given in right:
        return {given: RIGHT_SIGN}
    return {given: WRONG_SIGN, **dict.fromkeys(right, RIGHT_SIGN)}


def winner(board: str) -> Exercise:
    position = solved(board).position
    answer = position.winner or ("a draw" if position.finished else "not over")
    choices = ("X", "O", "a draw", "not over")
    return Exercise(
        "Who has won?",
        BoardPicture(position, shows_the_line=False),
        one_right_choice(choices, answer, state_words(position), BoardPicture(position)),
    )


def worth(board: str) -> Exercise:
    """The value of a finished position."""
    truth = solved(board)
    position = truth.position
    answer = score_sign(value_for_x(truth))
    result = f"A win for {position.winner}" if position.winner else "A draw"
    explanation = f"{state_words(position)} {result} is worth {answer}."
    return Exercise(
        "What is the value of this position?",
        BoardPicture(position, shows_the_line=False),
        one_right_choice(("−1", "0", "+1"), answer, explanation, BoardPicture(position)),
    )


def best_play(board: str) -> Exercise:
    """The value of a position that is not finished."""
    truth = solved(board)
    line = Game(truth.position, best_line(truth, table_for(CLASSIC), never) or ())
    answer = score_sign(value_for_x(truth))
    explanation = f"Best play goes {_moves_words(line)}. {state_words(line.position)}"
    return Exercise(
        f"{truth.position.turn} is to move. What is the value, if both play their best?",
        BoardPicture(truth.position),
        one_right_choice(("−1", "0", "+1"), answer, explanation, _numbered(line)),
    )


def move(board: str, scores: bool = False) -> Exercise:
    """A best move for X. With `scores`, they are shown before the answer as well as after it."""
    truth = solved(board)
    position = truth.position
    best = cells_words(CLASSIC, truth.best or (), "or")

    def feedback(cell: Cell) -> Feedback:
        is_right = cell in truth.optimal
        explanation = f"After {CLASSIC.name(cell)}, {_outcome_words(truth, cell)}."
        if not is_right:
            explanation += f" After {best}, {_outcome_words(truth, truth.ranked[0])}."
        signs = verdict_signs(cell, truth.optimal)
        title = "If both then play their best"
        return Feedback(is_right, explanation, BoardPicture(position, title, truth, signs=signs))

    return Exercise(
        "Play the best move for X.",
        BoardPicture(position, "X to move", truth if scores else None),
        {CLASSIC.name(cell): feedback(cell) for cell in position.moves},
        is_on_the_board=True,
    )


def _outcome_words(truth: Analysis, cell: Cell) -> str:
    """How the game ends after a move by X."""
    value = truth.moves[cell]
    if value.score == 0:
        return "it ends in a draw, which is worth 0"
    if value.score == 1:
        manner = "has won" if value.plies == 1 else "wins whatever O does"
        return f"X {manner}, which is worth +1"
    replies = table_for(CLASSIC).look_up(truth.position.play(cell))
    manner = "wins" if value.plies == 2 else "can then force a win"
    return f"O plays {CLASSIC.name(replies.ranked[0])} and {manner}, which is worth −1"


def plies(board: str) -> Exercise:
    """How far away X's win is."""
    truth = solved(board)
    line = Game(truth.position, best_line(truth, table_for(CLASSIC), never) or ())
    explanation = f"{_moves_words(line)}. X wins, and O could not have held out longer."
    count = len(line.moves)
    return Exercise(
        "X can force a win. How many plies does it take, if O holds out as long as it can?",
        BoardPicture(truth.position, "X to move"),
        one_right_choice(numbers_near(count), str(count), explanation, _numbered(line)),
    )


def same_position(moves: str, others: list[str]) -> Exercise:
    """Which of the other lists of moves leads to the same position."""
    game = read_game(None, moves, Options())

    def feedback(other: Game) -> Feedback:
        cells = range(CLASSIC.size)
        changed = [c for c in cells if other.position.mark_at(c) != game.position.mark_at(c)]
        explanation = "Every mark ends in the same cell. Only the order differs."
        if changed:
            explanation = (
                f"That gives this board, which differs in {cells_words(CLASSIC, changed)}."
            )
        return Feedback(not changed, explanation, _numbered(other))

    games = [read_game(None, other, Options()) for other in others]
    return Exercise(
        "Which other order of moves gives the same position?",
        _numbered(game),
        {_moves_words(other): feedback(other) for other in games},
    )


def orders(board: str) -> Exercise:
    """How many games lead to a position in which nobody has a line."""
    position = solved(board).position
    by_x = len(list(permutations(cells_of(position.x))))
    by_o = len(list(permutations(cells_of(position.o))))
    explanation = (
        f"X can place its marks in {counted(by_x, 'order')} and O in {by_o}, "
        f"and {by_x} times {by_o} is {by_x * by_o}."
    )
    picture = BoardPicture(position)
    return Exercise(
        "How many different orders of moves give this position?",
        picture,
        one_right_choice(numbers_near(by_x * by_o), str(by_x * by_o), explanation, picture),
    )


def _moves_words(game: Game) -> str:
    moves = zip(game.positions, game.moves, strict=False)
    return ", ".join(f"{position.turn} {CLASSIC.name(cell)}" for position, cell in moves)


def _numbered(game: Game) -> BoardPicture:
    """The game's last position, with each move's number in its cell."""
    numbers = {cell: str(number) for number, cell in enumerate(game.moves, start=1)}
    return BoardPicture(game.position, _moves_words(game), signs=numbers)
