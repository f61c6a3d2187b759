"""Reads what someone types or pastes into the game: a position, moves, or one of our commands."""

import re
import shlex

from ttt_tui.game import (
    Game,
    InputError,
    Player,
    Rules,
    UnreadableError,
    move_number,
    quoted,
    split_moves,
)
from ttt_tui.reading.games import read_game
from ttt_tui.reading.options import Options, parse_size

_OPTION = re.compile(r"--(k\b|[a-z]{3})")
_COMMAND = re.compile(r"(?m)^[$> \t]*+(ttt-tui\b.*|[^#\n]*[ \t]--(?:k|size|misere|first)\b.*)")
_OF_A_GAME = r"--(size|k|first|from|moves)"


def read_pasted(text: str, rules: Rules) -> list[Game]:
    """The game in a text, or each game in a list such as `ttt-tui games` prints.

    A command names its own rules. For anything else the present ones hold, as far as they fit.
    """
    if not text.strip():
        raise UnreadableError("type a position, such as X../.O./..., or moves, such as b2 a1")
    blank = Options(place=lambda ply: f"move {move_number(ply)}")
    if commands := _COMMAND.findall(text):
        return [read_command(command, blank) for command in commands]
    present = blank._replace(size=(rules.width, rules.height), k=rules.k, misere=rules.misere)
    try:
        return [read_game(text, "", present)]
    except InputError:
        if _looks_like_moves(text):
            return [read_game(None, text, present)]
    return [read_game(text, "", Options(misere=rules.misere))]


def read_command(text: str, blank: Options) -> Game:
    """The game that a `ttt-tui` command stands for, under the rules that it names."""
    try:
        words = shlex.split(re.sub(rf"{_OF_A_GAME}\s++", r"--\1=", text))
    except ValueError:
        raise UnreadableError("a quote is left open; paste the whole line") from None
    given = {}
    rest = []
    for word in words:
        if option := re.fullmatch(rf"{_OF_A_GAME}=(.*)|--misere", word):
            given[option[1] or "misere"] = option[2]
        elif _OPTION.match(word):
            raise UnreadableError(f"{quoted(word)} says nothing of a game; leave it out")
        elif word not in ("ttt-tui", "review", "analyze", "play"):
            rest.append(word)
    k = given.get("k", "")
    first = given.get("first", "").upper()
    if not re.fullmatch("[0-9]{0,3}", k) or first not in ("", *Player):
        raise UnreadableError("--k takes a number, and --first takes x or o")
    options = blank._replace(
        misere="misere" in given,
        size=parse_size(given["size"]) if "size" in given else None,
        k=int(k) if k else None,
        first=Player(first) if first else None,
    )
    text = " ".join(rest)
    if "review" in words or _looks_like_moves(text):
        return read_game(given.get("from"), text, options)
    return read_game(text or None, given.get("moves", ""), options)


def _looks_like_moves(text: str) -> bool:
    moves = [move.text for move in split_moves(text)]
    plausible = [move for move in moves if len(move) < 9 and any(map(str.isdigit, move))]
    zeros = moves.count("0")
    return len(plausible) > len(moves) / 2 and zeros < 2 and "|" not in text and "/" not in text
