"""A recorded search as an outline, whose calls can be selected, opened and closed."""

import re

from ttt_tui.checker.recursion.calls import Call, CallTree
from ttt_tui.game import CLASSIC, printable
from ttt_tui.text.layout import width_of
from ttt_tui.text.spans import Line, Lines, Role, Span, accent, faint, player_role

_FIRST_WRONG = " ◂ first wrong"
_LONGEST_RESULT = 13
"""That is a whole board, with its quotes."""


class CallOutline:
    """At first the way to the first wrong call is open, and that call is selected."""

    def __init__(self, tree: CallTree) -> None:
        self.tree = tree
        self.call = self._start = tree.first_wrong_call or tree.root
        """The selected one."""
        self._open = set(self.call.stack())

    @property
    def place(self) -> int:
        """The index of the selected row."""
        return list(self._rows(self.tree.root)).index(self.call)

    @property
    def is_at_the_start(self) -> bool:
        return self.call is self._start

    def select(self, place: int) -> None:
        calls = list(self._rows(self.tree.root))
        self.call = calls[max(0, min(place, len(calls) - 1))]

    def open_or_close(self) -> None:
        """Show or hide the calls that the selected one made."""
        self._open ^= {self.call}

    def lines(self, width: int) -> Lines:
        """A heading, and then each row with what it returned and what is right."""
        rows = self._rows(self.tree.root)
        results = [_short(words) for c in rows for words in (c.returned_words, c.right_words)]
        column = 2 + max(len("true"), *map(len, results))
        left = max(len("call"), *map(width_of, rows.values()))
        note = _FIRST_WRONG if left + 2 * column + len(_FIRST_WRONG) <= width else " ◂"
        lines = [[faint(f"{'call':<{left}}{'yours':>{column}}{'true':>{column}}")]]
        for call, name in rows.items():
            is_the_first = call is self.tree.first_wrong_call
            is_wrong = is_the_first or call.is_wrong
            returned = _short(call.returned_words).rjust(column)
            right = _short(call.right_words).rjust(column)
            lines.append(
                [
                    *name,
                    Span(" " * (left - width_of(name))),
                    Span(returned, Role.LOSS if is_wrong else Role.PLAIN),
                    Span(right, Role.WIN if is_wrong else Role.FAINT),
                    accent(note if is_the_first else ""),
                ]
            )
        return lines

    def _rows(self, call: Call, branch: str = "") -> dict[Call, Line]:
        """A call and those that show below it, each with a name such as "├ X b2 min_value"."""
        name = [faint(branch)]
        if call.move is not None:
            mover = call.position.turn.other
            name += [Span(mover, player_role(mover)), Span(f" {CLASSIC.name(call.move)} ")]
        more = "…" if call.calls and call not in self._open else ""
        rows = {call: [*name, Span(printable(call.function[:24])), faint(more)]}
        indent = branch.replace("├", "│").replace("└", " ")
        for each in call.calls if call in self._open else ():
            rows |= self._rows(each, indent + ("└ " if each is call.calls[-1] else "├ "))
        return rows


def with_cell_names(words: str) -> str:
    """The words, with the name on the board's edges in place of each lone `(row, column)`."""

    def name(pair: re.Match[str]) -> str:
        return CLASSIC.name(3 * int(pair[1]) + int(pair[2]))

    return re.sub(r"(?<!\()(?<!\d, )\(([0-2]), ([0-2])\)", name, words)


def _short(result: str) -> str:
    words = with_cell_names(result)
    return words if len(words) <= _LONGEST_RESULT else f"{words[: _LONGEST_RESULT - 1]}…"
