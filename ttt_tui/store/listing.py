"""The saved games and the record, in words."""

import time

from ttt_tui.engine.opponents import Level
from ttt_tui.play.ladder import CHALLENGES
from ttt_tui.play.match import Match, Side
from ttt_tui.play.status import outcome
from ttt_tui.store.rows import Record, SavedGame
from ttt_tui.text.spans import Line, Lines, Span, faint, strong
from ttt_tui.text.words import size_words


def saved_game_row(saved: SavedGame, width: int) -> Line:
    """A row of the Games tab, or a comment of `ttt-tui games`, with as many columns as fit."""
    match = saved.match
    rules = match.position.rules
    you = match.seats.lone_human
    result = outcome(match.position.winner, you) if match.over else Span("Unfinished")
    moves = " ".join(rules.names(match.game.moves)) if width > 75 else ""
    return [
        faint(f"{_when(saved.time):<12} "),
        result._replace(text=f"{result.text:<11}"),
        Span(_kind(match).ljust(24 if width > 60 else 12)),
        faint(f" {size_words(rules):<11}{moves}".rstrip()),
    ]


def _when(seconds: float) -> str:
    """A game of an earlier year has the year in place of the time of day."""
    then = time.localtime(seconds)
    is_old = then.tm_year != time.localtime().tm_year
    return time.strftime("%b %d %Y" if is_old else "%b %d %H:%M", then)


def _kind(match: Match) -> str:
    if challenge := CHALLENGES.get(match.challenge):
        return challenge.title
    if match.seats.side is Side.BOTH:
        return "analysis" if match.practice else "two people"
    if match.seats.side is Side.NONE:
        return "engine alone"
    return "practice" if match.practice else f"vs {match.seats.level.title()}"


def record_lines(record: Record) -> Lines:
    """Games won, drawn and lost, for each board and level, with those that had help apart."""
    if not record:
        return [[faint("Finished games against the engine are counted here.")]]
    lines = [[faint(f"{'won':>32}{'drawn':>7}{'lost':>6}")]]
    levels = list(Level)
    for key in sorted(record, key=lambda key: (key.rules, levels.index(key.level), key.assisted)):
        games = f"{size_words(key.rules)} {key.level.title()}"
        note = ", with help" if key.assisted else ""
        won, drawn, lost = (record[key][score] for score in (1, 0, -1))
        counts = strong(f"{won:>3}{drawn:>7}{lost:>6}")
        lines.append([Span(games), faint(note.ljust(29 - len(games))), counts])
    return lines
