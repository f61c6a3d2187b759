"""The public interface: plain values that can outlive any change to the engine."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.faults import Answer, Fault, FaultKind, legal
from ttt_tui.engine.judgement import judge, positions_for
from ttt_tui.engine.solver import final_analysis, never
from ttt_tui.game import Cell, ImpossibleError, InputError, UnreadableError, parse_cell, quoted
from ttt_tui.game import position as rules
from ttt_tui.reading.options import Options, parse_marks, parse_size
from ttt_tui.reading.source import read_value
from ttt_tui.text.analysis import analysis_json

__all__ = [
    "Analysis",
    "Grade",
    "ImpossibleError",
    "InputError",
    "Move",
    "Position",
    "UnreadableError",
    "analyze",
    "grade",
    "position",
]

MoveLike = str | int | tuple[int, int]
"""A name such as `"b2"`, an index into `Position.cells`, or a `(row, column)` pair from 0."""


@dataclass(frozen=True, repr=False)
class Position:
    """A board and whose turn it is. It is immutable and hashable. `position` makes one."""

    _position: rules.Position

    @property
    def turn(self) -> str:
        """`"X"` or `"O"`. In a finished position, the side that would have moved next."""
        return self._position.turn.value

    @property
    def moves(self) -> tuple[str, ...]:
        """The names of the cells that may be played, in reading order."""
        return self._position.rules.names(self._position.moves)

    @property
    def cells(self) -> tuple[str | None, ...]:
        """`"X"`, `"O"` or `None` for each cell, in reading order."""
        return tuple(None if mark == "." else mark for mark in "".join(self._position.rows))

    @property
    def winner(self) -> str | None:
        winner = self._position.winner
        return winner.value if winner else None

    @property
    def finished(self) -> bool:
        return self._position.finished

    def play(self, move: MoveLike) -> "Position":
        """The position after a move. Text is always a name, and a number always counts from 0."""
        return Position(self._position.play(_cell(move, self._position)))

    def __str__(self) -> str:
        return str(self._position)

    def __repr__(self) -> str:
        width, height, k, misere = self._position.rules
        options = f", k={k}" * (k != min(width, height, 4)) + ", misere=True" * misere
        return f"ttt_tui.position({str(self)!r}{options})"


@dataclass(frozen=True, kw_only=True)
class Move:
    """A move's score (+1, 0 or -1) for the player who makes it. A draw has no `plies`."""

    cell: str
    score: int
    plies: int | None
    reason: str


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A position's score for the player to move. `best` and `moves` are in reading order."""

    position: str
    turn: str
    complete: bool
    score: int
    plies: int | None
    best: tuple[str, ...]
    moves: tuple[Move, ...]
    line: tuple[str, ...] = field(default=(), compare=False)
    """The cells of one best line, to the end of the game."""

    @property
    def optimal(self) -> tuple[str, ...]:
        """Every move that keeps the score, slower wins included, as `grade` counts them."""
        return tuple(move.cell for move in self.moves if move.score == self.score)


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How a bot did in every position of 3x3. The fields are those of `check --json`."""

    engine: str
    passed: bool
    positions: int
    wrong: int
    errors: int
    shortest_loss: tuple[str, ...] | None
    verdict: str
    first_error: str | None


def position(
    board: object = None,
    *,
    k: int | None = None,
    misere: bool = False,
    first: str | None = None,
    size: str | None = None,
    marks: str | None = None,
) -> Position:
    """The position for a board, or else the empty one.

    `board` is text in any spelling that the commands read, or a list, tuple, dictionary or array of
    cells. The other arguments mean what the commands' options of the same names mean. Raises
    `UnreadableError` or `ImpossibleError`, which are both an `InputError` and a `ValueError`.
    """
    if k is not None and type(k) is not int:
        raise UnreadableError(f"k can't be {quoted(str(k))}: it is a whole number")
    options = Options(
        size=None if size is None else parse_size(str(size)),
        k=k,
        misere=bool(misere),
        first=_player("first", first),
        marks=None if marks is None else parse_marks(str(marks)),
    )
    if isinstance(board, Position):  # It keeps its own rules, unless others are named.
        own = board._position.rules
        options = options._replace(k=k or own.k, misere=misere or own.misere)
        board = str(board)
    if board is None:
        return Position(rules.Position(options.rules(), turn=options.first or rules.Player.X))
    return Position(read_value(board, options))


_read = position


def analyze(
    position: object,
    *,
    k: int | None = None,
    misere: bool = False,
    first: str | None = None,
    size: str | None = None,
    marks: str | None = None,
) -> Analysis:
    """Prove the score of every move in a `Position`, or in anything that `position` reads."""
    if position is None:
        raise UnreadableError("None is no position; ttt_tui.position() gives the empty board")
    start = _read(position, k=k, misere=misere, first=first, size=size, marks=marks)._position
    engine = Engine()
    fields = analysis_json(final_analysis(engine, start), engine, never)
    fields["moves"] = tuple(Move(**move) for move in fields["moves"])
    return Analysis(**fields)


def grade(bot: Callable[[Position], MoveLike], *, side: str | None = None) -> Grade:
    """Ask a bot for its move in every unfinished position of 3x3, or where `side` is to move.

    A move is wrong when it lowers the score. An exception or an illegal move is an error. The bot
    runs in this process, with no limit on its time.

    >>> import ttt_tui
    >>> def bot(position):
    ...     # Win if you can, or else leave the other side no win. Try the centre first.
    ...     for move in position.moves:
    ...         if position.play(move).winner:
    ...             return move
    ...     for move in sorted(position.moves, key=lambda move: move != "b2"):
    ...         after = position.play(move)
    ...         if not any(after.play(reply).winner for reply in after.moves):
    ...             return move
    ...     return position.moves[0]
    >>> result = ttt_tui.grade(bot)
    >>> result.passed, result.wrong, result.shortest_loss
    (False, 220, ('b3', 'b2', 'a1', 'b1', 'a3', 'c1', 'a2'))
    """
    # This module brings the whole checker with it, which `analyze` has no need to load.
    from ttt_tui.checker.fields import judgement_json

    if not callable(bot):
        raise UnreadableError("a bot is a function that takes a position and returns a move")
    player = _player("side", side)
    judgement = judge({at: _answer(bot, at) for at in positions_for(player)}, player)
    return Grade(**judgement_json(getattr(bot, "__name__", type(bot).__name__), judgement))


def _answer(bot: Callable[[Position], MoveLike], at: rules.Position) -> Answer:
    try:
        move = bot(Position(at))
    except Exception as error:
        return Fault(
            FaultKind.EXCEPTION,
            f"{type(error).__name__}: {error!s:.200}",
            error=type(error).__name__,
        )
    try:
        return legal(at, _cell(move, at))
    except InputError as error:
        return Fault(FaultKind.NO_MOVE, error.cause)


def _player(name: str, value: object) -> rules.Player | None:
    try:
        return None if value is None else rules.Player(str(value).upper())
    except ValueError:
        raise UnreadableError(f"{name} can't be {quoted(str(value))}: it is 'x' or 'o'") from None


def _cell(move: object, at: rules.Position) -> Cell:
    last = at.rules.size - 1
    try:
        if isinstance(move, str) and move.strip()[:1].isalpha():
            return parse_cell(move, at.rules)
        if isinstance(move, tuple | list) and len(move) == 2:
            return parse_cell(str([operator.index(part) for part in move]), at.rules)
        if not isinstance(move, bool) and 0 <= (index := operator.index(move)) <= last:  # type: ignore[arg-type]
            return index
    except TypeError:
        pass
    except InputError as error:
        raise UnreadableError(error.cause) from None
    raise UnreadableError(
        f"{quoted(repr(move))[1:-1]} is no move: give a name such as 'b2', "
        f"an index from 0 to {last}, or a (row, column) pair from (0, 0)"
    )
