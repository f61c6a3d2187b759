"""Judges the calls of functions about the rules, by what each gives on other boards.

A helper that tells the end of a game has one usual result while the game goes on. Any other result
is a *signal*.
"""

from collections import defaultdict
from statistics import fmean, mode

from ttt_tui.checker.host import specification
from ttt_tui.checker.recursion.calls import Assessment, Call, Function, true_score
from ttt_tui.checker.recursion.results import result_words
from ttt_tui.game.position import Position

_USUALLY = 0.7
_FEWEST_OF_THE_ASSIGNMENT = 4


class _Group:
    """The calls of one function with the same flags, on boards that a game can reach."""

    def __init__(self, calls: list[Call], has_flags: bool) -> None:
        self.calls = calls
        self.has_flags = has_flags
        during = [repr(call.result) for call in calls if not call.board.finished]
        self.usual = mode(during or [repr(None)])
        ends = [call for call in calls if call.board.finished]
        self.signals = [call for call in ends if repr(call.result) != self.usual]
        false_share = fmean([result != self.usual for result in during] or [1])
        self.tells_the_end = false_share < min(
            1 - _USUALLY, len(self.signals) / (2 * len(ends) + 1)
        )
        self.wins = [call for call in self.signals if call.board.winner and call.board.empty]

    def signals_like(self, board: Position) -> list[Call]:
        """Those for a tie, or for the same winner with the same kind of line."""
        if not board.winner:
            return [call for call in self.signals if not call.board.winner]
        return [call for call in self.wins if _kinds(call.board) <= _kinds(board)]


class Helpers:
    def __init__(self, functions: list[Function]) -> None:
        self._groups: dict[Call, _Group] = {}
        names = {function.name for function in functions} & {*specification.FUNCTIONS}
        self._is_the_assignment = len(names) > _FEWEST_OF_THE_ASSIGNMENT
        for function in (each for each in functions if each.is_a_helper):
            calls = [c for c in function.calls if c.has_a_board and true_score(c.board) is not None]
            flags = [name for c in calls[:1] for name in c.arguments if _is_a_flag(name, calls)]
            alike = defaultdict(list)
            for call in (each for each in calls if each.has_returned):
                values = (call.arguments.get(name) for name in flags)
                alike[call.root.turn, *(call.player_in(v) or repr(v) for v in values)].append(call)
            for members in alike.values():
                self._groups |= dict.fromkeys(members, _Group(members, bool(flags)))

    def assess(self, call: Call) -> Assessment | None:
        """`None` if its meaning is unknown."""
        if not (group := self._groups.get(call)):
            return None
        if call.board_returned or call.board_after != call.board:
            return _new_board(call)
        is_as_specified = self._is_the_assignment and [*call.symbols] == ["X", "O"]
        if is_as_specified and not call.arguments and (assessment := _by_the_assignment(call)):
            return assessment
        return self._end_of_the_game(call, group) if group.tells_the_end else _moves(call, group)

    def has_signalled(self, call: Call) -> bool:
        group = self._groups.get(call)
        return bool(group and group.tells_the_end and repr(call.result) != group.usual)

    def _end_of_the_game(self, call: Call, group: _Group) -> Assessment:
        board = call.board
        gave = f"gave {result_words(call.result)}, although {state_words(board)}"
        if not board.finished:
            usual = next(each.result for each in group.calls if repr(each.result) == group.usual)
            words = f"{gave}. On most such boards it gives {result_words(usual)}"
            return Assessment(call.result, usual, self.has_signalled(call), words)
        right = next((each.result for each in group.signals_like(board)), None)
        if self.has_signalled(call):
            names_winners = [
                each.player_in(each.result) is each.board.winner for each in group.wins
            ]
            names_the_loser = board.winner and call.player_in(call.result) is board.winner.other
            if names_the_loser and fmean(names_winners or [0]) > _USUALLY:
                return Assessment(call.result, call.symbols[board.winner == "O"], True, gave)
        elif group.signals_like(board) or self._is_alone_to_tell(call, group):
            return Assessment(
                call.result, right, True, f"{gave}. It gives the same while a game goes on"
            )
        return Assessment(call.result, call.result, is_wrong=False)

    def _is_alone_to_tell(self, call: Call, group: _Group) -> bool:
        """Whether its caller asks no other function about this winner, as for another line."""
        siblings = (
            each for each in (call.caller or call).calls if each.definition != call.definition
        )
        groups = [self._groups[each] for each in siblings if each in self._groups]
        winners = {each.board.winner for each in group.wins}
        is_about_it = call.board.winner in winners or (winners and not group.has_flags)
        has_partners = any(each.tells_the_end and each.wins for each in groups)
        return bool(call.board.winner and is_about_it) and not has_partners


def state_words(position: Position) -> str:
    if not position.finished:
        return "the game is not over"
    return f"{position.winner} has won" if position.winner else "the game is a tie"


def _kinds(board: Position) -> set[tuple[object, int]]:
    """Each line's owner, with 1 for a row, 3 for a column and 0 for a diagonal."""
    lines = board.lines_of(board.winner or board.turn)
    steps = {0b111: 1, 0b1001001: 3}
    return {(board.winner, steps.get(line // (line & -line), 0)) for line in lines}


def _is_a_flag(name: str, calls: list[Call]) -> bool:
    return len({repr(call.arguments.get(name)) for call in calls}) <= 2


def _by_the_assignment(call: Call) -> Assessment | None:
    name = call.function
    applies = {"winner": True, "terminal": True, "utility": call.board.finished}
    if not applies.get(name, name == "player" and not call.board.finished):
        return None
    right = specification.RIGHT_FUNCTIONS[name](specification.board_of(call.board))
    gave = {"terminal": bool(call.result), "winner": call.player_in(call.result)}.get(
        name, call.result
    )
    words = f"gave {result_words(call.result)}, but should give {result_words(right)}"
    return Assessment(call.result, right, gave != right, words)


def _new_board(call: Call) -> Assessment:
    """A function that copies a board, or plays a move on it, or takes one back."""
    before = call.board
    after = call.board_returned or call.board_after or before
    if call.board_returned and not call.returns_its_board and call.board_after != before:
        return Assessment(
            str(call.board_after), str(before), True, "changed the board that it was given"
        )
    added = [cell for cell in before.moves if after.mark_at(cell)]
    is_told = any(map(call.player_in, call.arguments.values())) or not call.board_returned
    if len(added) != 1 or is_told or after.mark_at(added[0]) is before.turn:
        return Assessment(str(after), str(after), is_wrong=False)
    words = f"put an {before.turn.other} on a board where {before.turn} is to move"
    return Assessment(str(after), str(before.play(added[0])), True, words)


def _moves(call: Call, group: _Group) -> Assessment | None:
    """A function that often gives as many items as there are free cells, always should."""
    during = [
        each for each in group.calls if each.board.moves[1:] and isinstance(each.result, tuple)
    ]
    lengths = [len(each.result) for each in during if len(each.result) == len(each.board.moves)]
    if (
        len(set(lengths)) < 2
        or len(lengths) < len(during) / 5
        or not isinstance(call.result, tuple)
    ):
        return None
    free = call.board.moves
    words = f"gave {len(call.result)} moves, where {len(free)} can be made"
    right = tuple(divmod(cell, 3) for cell in free)
    is_wrong = bool(free) and len(call.result) != len(free)
    return Assessment(call.result, right, is_wrong, words)
