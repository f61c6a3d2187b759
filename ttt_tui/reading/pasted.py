"""Reads what someone types or pastes into the game: a position, moves, or one of our commands."""

import re
import shlex

from ttt_tui.game.errors import InputError, UnreadableError, quoted
from ttt_tui.game.game import Game
from ttt_tui.game.notation import move_number, split_moves
from ttt_tui.game.position import Player
from ttt_tui.game.rules import Rules
from ttt_tui.reading.games import Place, read_game
from ttt_tui.reading.options import Options, parse_size

_OPTION = re.compile(r"--(k\b|[a-z]{3})")
_COMMAND = re.compile(
    r"^[$> \t]*+(?:ttt-tui\b(.*)|([^#\n]*[ \t]--(?:k|size|misere|first)\b.*))", re.M
)


def read_pasted(text: str, rules: Rules) -> list[Game]:
    """The game in a text, or each game in a list such as `ttt-tui games` prints.

    A command names its own rules. For anything else the present ones hold, as far as they fit.
    """
    if not text.strip():
        raise UnreadableError("type a position, such as X../.O./..., or moves, such as b2 a1")
    if commands := _COMMAND.findall(text):
        return [read_command(whole or bare, _place) for whole, bare in commands]
    return [_position_or_moves(text, rules)]


def read_command(text: str, place: Place) -> Game:
    """The game that the words after `ttt-tui` stand for."""
    try:
        words = shlex.split(re.sub(r"(--(size|k|first|from|moves))\s++", r"\1=", text))
    except ValueError:
        raise UnreadableError("a quote is left open; paste the whole line") from None
    given = dict(word.partition("=")[::2] for word in words if _OPTION.match(word))
    if unknown := sorted(
        given.keys() - {"--size", "--k", "--misere", "--first", "--from", "--moves"}
    ):
        raise UnreadableError(f"{quoted(unknown[0])} says nothing of a game; leave it out")
    k = given.get("--k", "")
    first = given.get("--first", "").upper()
    if not re.fullmatch("[0-9]{0,3}", k) or first not in ("", *Player):
        raise UnreadableError("--k takes a number, and --first takes x or o")
    options = Options(
        misere="--misere" in given,
        size=parse_size(given["--size"]) if "--size" in given else None,
        k=int(k) if k else None,
        first=Player(first) if first else None,
    )
    rest = " ".join(
        word
        for word in words
        if word not in ("review", "analyze", "play") and not _OPTION.match(word)
    )
    if "review" in words or _looks_like_moves(rest):
        return read_game(given.get("--from"), rest, options, place)
    return read_game(rest or None, given.get("--moves", ""), options, place)


def _position_or_moves(text: str, rules: Rules) -> Game:
    present = Options((rules.width, rules.height), rules.k, rules.misere)
    try:
        return read_game(text, "", present)
    except InputError:
        if _looks_like_moves(text):
            return read_game(None, text, present, _place)
    return read_game(text, "", Options(misere=rules.misere))


def _looks_like_moves(text: str) -> bool:
    moves = [move.text for move in split_moves(text)]
    plausible = [move for move in moves if len(move) < 9 and any(map(str.isdigit, move))]
    zeros = moves.count("0")
    return len(plausible) > len(moves) / 2 and zeros < 2 and "|" not in text and "/" not in text


def _place(ply: int) -> str:
    return f"move {move_number(ply)}"
