"""Judges the calls of functions about the rules, by what each gives on other boards.

A helper that tells the end of a game has one usual result while the game goes on. Any other result
is a *signal*.
"""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean, mode

from ttt_tui.checker.host import specification
from ttt_tui.checker.recursion.calls import Assessment, Call, Function, flags_of, true_score
from ttt_tui.game import Position

_FALSE_SIGNALS = 0.3
"""A helper that signals in more of the games that go on is about something else."""


def assess_helpers(root: Call, functions: list[Function]) -> None:
    """Each of their calls in that search gets an assessment, unless its meaning is unknown."""
    names = {function.name for function in functions} & {*specification.FUNCTIONS}
    is_the_assignment = len(names) > specification.HALF_OF_THE_FUNCTIONS
    groups = {call: g for f in functions if f.is_a_helper for g in _groups(f) for call in g.calls}
    for call in (each for each in root.walk() if each in groups):
        if call.board_returned or call.board_after != call.board:
            call.assessment = _new_board(call)
        else:
            as_specified = _by_the_assignment(call) if is_the_assignment else None
            call.assessment = as_specified or groups[call].assess(call)


class _Group:
    """The calls of one function with the same flags, on boards that a game can reach."""

    def __init__(self, calls: list[Call]) -> None:
        self.calls = calls
        results = [repr(call.result) for call in calls if not call.board.finished]
        usual = mode(results or [repr(None)])
        ends = [call for call in calls if call.board.finished]
        signals = [call for call in ends if repr(call.result) != usual]
        false_share = fmean([result != usual for result in results] or [1])
        true_share = len(signals) / (len(ends) or 1)
        self._tells_the_end = false_share < min(_FALSE_SIGNALS, true_share / 2)
        self._signals = {
            _kinds(call.board): call
            for call in reversed(signals)
            if call.board.empty or not call.board.winner
        }
        """The first for each kind of win and for a tie. A win on a full board could be either."""
        self._winners = {call.board.winner for call in self._signals.values()} - {None}
        for call in calls if self._tells_the_end else ():
            call.has_signalled = repr(call.result) != usual
            call.definition.tells_wins |= bool(self._winners)

    def assess(self, call: Call) -> Assessment | None:
        board = call.board
        if not self._tells_the_end:
            return _moves(call, self.calls)
        if not board.finished:
            return Assessment(call.result, None, call.has_signalled)
        if call.has_signalled:  # It must not give the loser's mark.
            named = isinstance(call.result, str) and board.winner and call.player_in(call.result)
            return Assessment(call.result, None, named is board.turn)
        # The like of it is a tie, or a win by the same side with the same kind of line.
        alike = [each.result for kinds, each in self._signals.items() if kinds <= _kinds(board)]
        is_wrong = bool(alike) or self._is_alone_to_tell(call)
        return Assessment(call.result, next(iter(alike), None), is_wrong)

    def _is_alone_to_tell(self, call: Call) -> bool:
        """Whether its caller asks no other function about this winner, as for another line."""
        others = {each.definition for each in (call.caller or call).calls} - {call.definition}
        is_about_it = call.board.winner in self._winners or (self._winners and not call.arguments)
        return bool(call.board.winner and is_about_it) and not any(f.tells_wins for f in others)


def _groups(function: Function) -> Iterable[_Group]:
    flags = flags_of(function.calls)
    calls = [c for c in function.calls if c.has_a_board and true_score(c.board) is not None]
    alike = defaultdict(list)
    for call in (each for each in calls if each.has_returned):
        values = map(call.arguments.get, flags)
        alike[call.root.turn, *(call.player_in(v) or repr(v) for v in values)].append(call)
    return map(_Group, alike.values())


def _kinds(board: Position) -> frozenset[tuple[object, int]]:
    """Each line's owner, with 1 for a row, 3 for a column and 0 for a diagonal or for a tie."""
    lines = board.lines_of(board.winner or board.turn) or [1]
    steps = {0b111: 1, 0b1001001: 3}
    return frozenset((board.winner, steps.get(line // (line & -line), 0)) for line in lines)


def _by_the_assignment(call: Call) -> Assessment | None:
    name = call.function
    applies = ("winner", "terminal", "utility" if call.board.finished else "player")
    if name not in applies or call.arguments or [*call.symbols] != ["X", "O"]:
        return None
    right = specification.RIGHT_FUNCTIONS[name](specification.board_of(call.board))
    meant = {"terminal": bool(call.result), "winner": call.player_in(call.result)}
    return Assessment(call.result, right, meant.get(name, call.result) != right)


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


def _moves(call: Call, calls: list[Call]) -> Assessment | None:
    """A function that often gives as many items as there are free cells, always should."""
    during = [each for each in calls if each.board.moves[1:] and isinstance(each.result, tuple)]
    lengths = [len(each.result) for each in during if len(each.result) == len(each.board.moves)]
    lists_moves = len(set(lengths)) > 1 and len(lengths) >= len(during) / 5
    if not lists_moves or not isinstance(call.result, tuple):
        return None
    free = call.board.moves
    words = f"gave {len(call.result)} moves, where {len(free)} can be made"
    return Assessment(call.result, None, bool(free) and len(call.result) != len(free), words)
