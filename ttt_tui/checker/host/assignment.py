"""Tries one function of CS50 AI's tic-tac-toe assignment on every position.

It demands only what the specification does. That leaves `player` and `actions` open on a finished
board, and so `result` too, and it leaves `utility` open on an unfinished one.
"""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple

from ttt_tui.checker.host import specification as right
from ttt_tui.checker.host.failures import Reply
from ttt_tui.checker.host.specification import (
    CELLS,
    Board,
    Function,
    Requirement,
    board_of,
    copy_of,
)
from ttt_tui.engine.engine import table_for
from ttt_tui.game import CLASSIC

_ILLEGAL = {
    Requirement.CELL_OUTSIDE: [(3, 0), (0, 3)],
    Requirement.NEGATIVE_CELL: [(-1, 0), (0, -1)],
}
_REFUSALS = (Requirement.TAKEN_CELL, *_ILLEGAL)
_ORDER = list(Requirement)
_UTILITIES = {"X": Requirement.X_WON, "O": Requirement.O_WON, None: Requirement.TIE}


class _Raised(NamedTuple):
    error: BaseException

    def __str__(self) -> str:
        return type(self.error).__name__


class _Case(NamedTuple):
    """One call, held against one requirement."""

    requirement: Requirement
    is_kept: bool
    arguments: tuple[object, ...]
    gave: object
    expected: object


def call_words(name: str, arguments: tuple[object, ...]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def check(name: str, function: Function) -> tuple[Reply, tuple[Any, ...] | None]:
    """On how many boards it is `wrong`, a tally for each requirement, and arguments that fail.

    `minimax` is tried here on finished boards alone. The checker judges its moves.
    """
    examples: dict[Requirement, str | None] = {}
    answers = set[str]()
    failures: list[_Case] = []  # This has the gravest on each board.
    for board in _boards_for(name):
        broken = []
        for case in (
            _result_cases(function, board) if name == "result" else _cases(name, function, board)
        ):
            if len(answers) < 2:
                answers.add(repr(case.gave))
            if not examples.get(case.requirement):
                examples[case.requirement] = None if case.is_kept else _example(name, case)
            if not case.is_kept:
                broken.append(case)
        failures += sorted(broken, key=_gravity)[:1]
    gravest = min(failures, key=_gravity, default=None)
    has_crashed = gravest and isinstance(gravest.gave, _Raised)
    reply = {
        "example": gravest and _example(name, gravest),
        "right": gravest and str(gravest.expected),
        "wrong": len(failures),
        "tallies": [(each.name, examples[each]) for each in Requirement if each in examples],
        "is_blank": len(answers) == 1
        and (has_crashed or (len(failures) > 1 and name != "minimax")),
    }
    return reply, gravest and deepcopy(gravest.arguments)


def _gravity(case: _Case) -> tuple[bool, int]:
    """A crash comes first, and then the rules in their order."""
    is_a_crash = isinstance(case.gave, _Raised) and case.requirement not in _REFUSALS
    return not is_a_crash, _ORDER.index(case.requirement)


def _boards_for(name: str) -> list[Board]:
    if name == "initial_state":
        return [right.initial_state()]
    if name in ("winner", "terminal"):
        return _boards()
    return [each for each in _boards() if right.terminal(each) == (name in ("utility", "minimax"))]


@cache
def _boards() -> list[Board]:
    """The emptiest come first."""
    return list(map(board_of, table_for(CLASSIC).positions()))


def _cases(name: str, function: Function, board: Board) -> Iterator[_Case]:
    """The function gets a copy of the board, so that one that changes it spoils no later call."""
    arguments = () if name == "initial_state" else (board,)
    gave = _outcome(function, *map(copy_of, arguments))
    expected = None if name == "minimax" else right.RIGHT_FUNCTIONS[name](*arguments)
    is_exact = _equal(gave, expected)
    has_raised = isinstance(gave, _Raised)
    match name:
        case "initial_state":
            kept = {Requirement.EMPTY_BOARD: is_exact and not _shares_a_row(gave)}
        case "player":
            kept = {Requirement.TURN: is_exact}
        case "actions":
            means_it = _equal(_outcome(lambda: set(map(tuple, gave))), expected)
            has_the_type = is_exact if means_it else isinstance(gave, set | frozenset)
            kept = {Requirement.FREE_CELLS: means_it, Requirement.SET_OF_TUPLES: has_the_type}
        case "winner" if expected:
            kept = {Requirement.WINNER: is_exact}
        case "winner":
            names_one = has_raised or _equal(gave, "X") or _equal(gave, "O")
            kept = {
                Requirement.NO_WINNER: not names_one,
                Requirement.NONE_FOR_NOBODY: is_exact or names_one,
            }
        case "terminal":
            ending = Requirement.WON_GAME if right.winner(board) else Requirement.FULL_BOARD
            rule = ending if expected else Requirement.OPEN_GAME
            means_it = not has_raised and _outcome(bool, gave) is expected
            kept = {rule: means_it, Requirement.TRUE_OR_FALSE: is_exact or not means_it}
        case "utility":
            kept = {_UTILITIES[right.winner(board)]: is_exact}
        case "minimax":
            # A value beside the move is a slip that has a rule of its own.
            is_a_pair = isinstance(gave, tuple | list) and gave.count(None) == 1
            kept = {Requirement.NONE_AT_THE_END: is_exact or (is_a_pair and _gives_pairs(function))}
    return (_Case(rule, is_kept, arguments, gave, expected) for rule, is_kept in kept.items())


def _gives_pairs(minimax: Function) -> bool:
    gave = _outcome(minimax, [["X", "O", "X"], ["X", "O", "O"], ["O", "X", None]])
    return isinstance(gave, tuple | list) and any(isinstance(part, tuple | list) for part in gave)


def _shares_a_row(board: object) -> bool:
    """Whether two rows are the same list, as in `[[EMPTY] * 3] * 3`."""
    return isinstance(board, list) and len(set(map(id, board))) < len(board)


def _result_cases(result: Function, board: Board) -> Iterator[_Case]:
    free = right.actions(board)
    for action in sorted(free):
        given = copy_of(board)
        gave = _outcome(result, given, action)
        after = right.result(board, action)
        yield _Case(Requirement.NEXT_BOARD, _equal(gave, after), (board, action), gave, after)
        yield _Case(
            Requirement.BOARD_UNCHANGED,
            given == board,
            (board, action),
            gave if given == board else given,
            board,
        )
    taken = [cell for cell in CELLS if cell not in free]
    for requirement, illegal in {Requirement.TAKEN_CELL: taken, **_ILLEGAL}.items():
        for action in illegal:
            given = copy_of(board)
            gave = _outcome(result, given, action)
            is_kept = isinstance(gave, _Raised) and given == board
            yield _Case(requirement, is_kept, (board, action), gave, board)


def _example(name: str, case: _Case) -> str:
    """A call that can be pasted, what it gave, and what is right."""
    call = call_words(name, case.arguments)
    is_illegal = case.requirement in _REFUSALS
    if case.requirement is Requirement.EMPTY_BOARD and _equal(case.gave, case.expected):
        return f"{call} uses one list for several rows, so a mark in one would show in the others"
    if case.requirement is Requirement.BOARD_UNCHANGED:
        return f"{call} changed its board to {case.gave!r:.80}, but should leave it alone"
    if is_illegal and isinstance(case.gave, _Raised):
        return f"{call} changed its board before it raised, but should leave it alone"
    if is_illegal:
        cell = "is taken" if case.requirement is Requirement.TAKEN_CELL else "is not on the board"
        expected = f"raise an exception, since that cell {cell}"
    elif isinstance(case.expected, set):
        expected = f"give the set {{{str(sorted(case.expected))[1:-1]}}}"
    else:
        expected = f"give {case.expected!r}"
    did = f"raised {case.gave}" if isinstance(case.gave, _Raised) else f"gave {case.gave!r:.80}"
    return f"{call} {did}, but should {expected}"


def _outcome(function: Function, *arguments: object) -> Any:
    try:
        return function(*arguments)
    except BaseException as error:
        return _Raised(error)


def _equal(gave: object, expected: object) -> bool:
    try:
        return bool(gave == expected)
    except ValueError:  # A NumPy array compares cell by cell.
        return False
