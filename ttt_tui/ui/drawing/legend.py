"""What the signs on a screen mean, for help."""

from collections.abc import Iterable
from typing import NamedTuple

from ttt_tui.text.spans import Lines, Role, Span, strong


class Sign(NamedTuple):
    text: str
    meaning: str
    role: Role = Role.ACCENT


SCORE_SIGNS = (
    Sign("+1", "wins, whatever is answered", Role.WIN),
    Sign("0", "draws with best play", Role.DRAW),
    Sign("−1", "loses to best play", Role.LOSS),
)
SCORE_NOTES = (
    "A score is for whoever makes the move, and is always proven.",
    '"Wins in 2" counts the winner\'s own moves. A fork makes two threats at once.',
)


def legend_lines(signs: Iterable[Sign], notes: Iterable[str] = ()) -> Lines:
    """The signs in a column, and then each note as a paragraph."""
    lines = [[Span(f"{sign.text:>2} ", sign.role), Span(sign.meaning)] for sign in signs]
    heading = [[strong("Signs in this tab")]] if lines else []
    return [*heading, *lines, *(line for note in notes for line in ([], [Span(note)]))]
