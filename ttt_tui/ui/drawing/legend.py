"""What the signs on the screen mean."""

from ttt_tui.text.spans import Line, Role, Span

_SIGNS = (
    ("+1", "wins, whatever is answered", Role.WIN),
    (" 0", "draws with best play", Role.DRAW),
    ("−1", "loses to best play", Role.LOSS),
    (" …", "not yet proven", Role.FAINT),
    (" ≈", "an estimate, not a proof", Role.ESTIMATE),
    (" ■", "a reply that would lose", Role.ACCENT),
    (" •", "the last move", Role.ACCENT),
    ("X¹", "a reason's first move", Role.X),
    (" ?", "a mistake", Role.LOSS),
    (" *", "a win, but not the fastest", Role.FAINT),
    (" ~", "played without a proof", Role.FAINT),
)
_WORDS = (
    "A score is for whoever makes the move, and is always proven.",
    '"Wins in 2" counts the winner\'s own moves. A fork makes two threats at once.',
)


def legend_lines() -> list[Line]:
    signs = [[Span(f"{sign} ", role), Span(meaning)] for sign, meaning, role in _SIGNS]
    return [[Span("Signs", Role.STRONG)], *signs, [], *([Span(words)] for words in _WORDS)]
