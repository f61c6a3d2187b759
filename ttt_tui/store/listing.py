"""The saved games and the record, in words."""

import time

from ttt_tui.engine.opponents import Level
from ttt_tui.play.games import seat_names
from ttt_tui.store.rows import Record, SavedGame
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import rules_words, size_words


def saved_game_line(saved: SavedGame) -> Line:
    """The comment that `ttt-tui games` prints."""
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.time))
    names = " vs ".join(seat_names(saved.match.seats).values())
    result = _result(saved, "tie")
    return [Span(f"{when}  {result.text:<12}{names:<19}{rules_words(saved.match.position.rules)}")]


def saved_game_row(saved: SavedGame, width: int) -> Line:
    """A row of the Games tab, with as many columns as fit."""
    match, result = saved.match, _result(saved, "draw")
    when = time.strftime("%b %d %H:%M" if width > 50 else "%b %d", time.localtime(saved.time))
    players = {"both": "two people", "none": "engine alone"}.get(match.seats.side)
    opponent = "practice" if match.practice else players or f"vs {match.seats.level.title()}"
    moves = " ".join(map(match.position.rules.name, match.game.moves))
    return [
        Span(f"{when}  ", Role.FAINT),
        result._replace(text=f"{result.text:<11}"),
        Span(f"{opponent:<13}"),
        Span(f"{size_words(match.position.rules):<12}", Role.FAINT),
        Span(moves if width > 60 else "", Role.FAINT),
    ]


def record_lines(record: Record) -> list[Line]:
    """Games won, drawn and lost, for each board and level, with assisted games apart."""
    if not record:
        return [[Span("Finished games against the engine are counted here.", Role.FAINT)]]
    lines = [[Span(f"{'won/drawn/lost':<21}{'alone':>8}{'assisted':>10}", Role.FAINT)]]
    levels = list(Level)
    pairings = {(pairing.rules, levels.index(pairing.level)) for pairing in record}
    for rules, index in sorted(pairings):
        line = [Span(f"{size_words(rules):<13}{levels[index].title():<8}")]
        for assisted, width in ((False, 8), (True, 10)):
            found = (n for each, n in record.items() if each == (rules, levels[index], assisted))
            counts = next(found, None)
            text = "/".join(str(counts[score]) for score in (1, 0, -1)) if counts else "·"
            line.append(Span(f"{text:>{width}}", Role.FAINT if assisted else Role.STRONG))
        lines.append(line)
    return lines


def _result(saved: SavedGame, drawn: str) -> Span:
    end, you = saved.match.position, saved.match.seats.lone_human
    if end.winner and you:
        return Span("won", Role.WIN) if end.winner is you else Span("lost", Role.LOSS)
    return Span(f"{end.winner} won" if end.winner else drawn if end.finished else "unfinished")
