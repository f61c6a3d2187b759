"""Tries one function of CS50 AI's tic-tac-toe assignment on every position.

It demands only what the specification does. That leaves `player` and `actions` open on a finished
board, and so `result` too, and it leaves `utility` open on an unfinished one.
"""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple

from ttt_tui.checker.host import specification as right
from ttt_tui.checker.host.specification import (
    CELLS,
    Action,
    Board,
    Function,
    Requirement,
    board_of,
    copy_of,
)
from ttt_tui.engine.engine import table_for
from ttt_tui.game.rules import CLASSIC

_ILLEGAL = {
    Requirement.CELL_OUTSIDE: [(3, 0), (0, 3)],
    Requirement.NEGATIVE_CELL: [(-1, 0), (0, -1)],
}
_REFUSALS = (Requirement.TAKEN_CELL, *_ILLEGAL)
_ORDER = {requirement: place for place, requirement in enumerate(Requirement)}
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


def check(name: str, function: Function) -> tuple[dict[str, Any], tuple[Any, ...] | None]:
    """On how many boards it is `wrong`, a tally for each requirement, and arguments that fail.

    `minimax` is tried here on finished boards alone. The checker judges its moves.
    """
    tried = set[Requirement]()
    examples: dict[Requirement, str] = {}
    answers = set[str]()
    failures: dict[tuple[bool, int], _Case] = {}
    wrong = 0
    for board, finished in _boards()[: 1 if name == "initial_state" else None]:
        is_wrong = False
        for case in _cases(name, function, board, finished):
            tried.add(case.requirement)
            if len(answers) < 2:
                answers.add(repr(case.gave))
            if not case.is_kept:
                is_wrong = True
                if case.requirement not in examples:
                    examples[case.requirement] = _example(name, case)
                failures.setdefault(_gravity(case), case)
        wrong += is_wrong
    gravest = failures[min(failures)] if failures else None
    has_crashed = bool(gravest and isinstance(gravest.gave, _Raised))
    reply = {
        "example": gravest and _example(name, gravest),
        "wrong": wrong,
        "tallies": [(each.name, examples.get(each)) for each in Requirement if each in tried],
        "is_blank": len(answers) == 1 and (has_crashed or (wrong > 1 and name != "minimax")),
    }
    return reply, gravest and deepcopy(gravest.arguments)


def _gravity(case: _Case) -> tuple[bool, int]:
    """A crash comes first, and then the rules in their order."""
    is_a_crash = isinstance(case.gave, _Raised) and case.requirement not in _REFUSALS
    return not is_a_crash, _ORDER[case.requirement]


@cache
def _boards() -> list[tuple[Board, bool]]:
    """Each board, and whether it is finished. The emptiest come first."""
    return [(board_of(at), at.finished) for at in table_for(CLASSIC).positions()]


def _cases(name: str, function: Function, board: Board, finished: bool) -> Iterator[_Case]:
    match name:
        case "initial_state":
            gave = _outcome(function)
            is_kept = _equal(gave, board) and not _shares_a_row(gave)
            yield _Case(Requirement.EMPTY_BOARD, is_kept, (), gave, board)
        case "player" if not finished:
            yield _exactly(Requirement.TURN, function, board, right.player(board))
        case "actions" if not finished:
            yield from _actions_cases(function, board)
        case "result" if not finished:
            yield from _result_cases(function, board)
        case "winner":
            yield from _winner_cases(function, board)
        case "terminal":
            yield from _terminal_cases(function, board, finished)
        case "utility" if finished:
            yield _exactly(_UTILITIES[right.winner(board)], function, board, right.utility(board))
        case "minimax" if finished:
            case = _exactly(Requirement.NONE_AT_THE_END, function, board, None)
            # A value beside the move is a slip that has a rule of its own.
            is_a_pair = isinstance(case.gave, tuple | list) and [*case.gave].count(None) == 1
            yield case._replace(is_kept=case.is_kept or (is_a_pair and _gives_pairs(function)))


def _gives_pairs(minimax: Function) -> bool:
    gave = _outcome(minimax, [["X", "O", "X"], ["X", "O", "O"], ["O", "X", None]])
    return isinstance(gave, tuple | list) and any(isinstance(part, tuple | list) for part in gave)


def _shares_a_row(board: object) -> bool:
    """Whether two rows are the same list, as in `[[EMPTY] * 3] * 3`."""
    return isinstance(board, list) and len(set(map(id, board))) < len(board)


def _exactly(requirement: Requirement, function: Function, board: Board, expected: object) -> _Case:
    """The function gets a copy of the board, so that one that changes it spoils no later call."""
    gave = _outcome(function, copy_of(board))
    return _Case(requirement, _equal(gave, expected), (board,), gave, expected)


def _actions_cases(actions: Function, board: Board) -> Iterator[_Case]:
    case = _exactly(Requirement.FREE_CELLS, actions, board, right.actions(board))
    cells = _outcome(lambda: set(map(tuple, case.gave)))  # type: ignore[call-overload]
    yield case._replace(is_kept=_equal(cells, case.expected))
    has_the_type = isinstance(case.gave, set | frozenset)
    is_kept = case.is_kept or (has_the_type and not _equal(cells, case.expected))
    yield case._replace(requirement=Requirement.SET_OF_TUPLES, is_kept=is_kept)


def _winner_cases(winner: Function, board: Board) -> Iterator[_Case]:
    case = _exactly(Requirement.WINNER, winner, board, right.winner(board))
    if case.expected:
        yield case
        return
    names_one = isinstance(case.gave, _Raised) or any(_equal(case.gave, mark) for mark in "XO")
    yield case._replace(requirement=Requirement.NO_WINNER, is_kept=not names_one)
    yield case._replace(requirement=Requirement.NONE_FOR_NOBODY, is_kept=case.is_kept or names_one)


def _terminal_cases(terminal: Function, board: Board, finished: bool) -> Iterator[_Case]:
    if not finished:
        requirement = Requirement.OPEN_GAME
    else:
        requirement = Requirement.WON_GAME if right.winner(board) else Requirement.FULL_BOARD
    case = _exactly(requirement, terminal, board, finished)
    means_it = not isinstance(case.gave, _Raised) and _outcome(bool, case.gave) is finished
    yield case._replace(is_kept=means_it)
    yield case._replace(requirement=Requirement.TRUE_OR_FALSE, is_kept=case.is_kept or not means_it)


def _result_cases(result: Function, board: Board) -> Iterator[_Case]:
    free = right.actions(board)
    mark = right.player(board)
    for action in sorted(free):
        given = copy_of(board)
        gave = _outcome(result, given, action)
        after = copy_of(board)
        after[action[0]][action[1]] = mark
        yield _Case(Requirement.NEXT_BOARD, _equal(gave, after), (board, action), gave, after)
        if given != board:
            gave = given
        yield _Case(Requirement.BOARD_UNCHANGED, given == board, (board, action), gave, board)
    taken: list[Action] = [cell for cell in CELLS if cell not in free]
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


def _outcome(function: Function, *arguments: object) -> object:
    try:
        return function(*arguments)
    except BaseException as error:
        return _Raised(error)


def _equal(gave: object, expected: object) -> bool:
    try:
        return bool(gave == expected)
    except ValueError:  # A NumPy array compares cell by cell.
        return False
