"""Games as text: reading a position or a list of moves, and writing them again."""

import re
import time
from collections import Counter
from typing import TYPE_CHECKING

from ttt_tui.game.errors import InputError, UnreadableError
from ttt_tui.game.notation import split_moves
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import make_rules
from ttt_tui.play.game import Game, replay
from ttt_tui.play.match import Seats
from ttt_tui.text.reader.options import Options
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import rules_words

if TYPE_CHECKING:
    from ttt_tui.play.store.rows import SavedGame


def read_game(position: str | None, moves: str, options: Options, zero_based: bool = False) -> Game:
    """The game from a position, or else from the empty board, with some moves played."""
    written = split_moves(moves) if moves else []
    if position is None:
        first = options.first or (written and written[0].player) or Player.X
        return replay(Position(options.rules(), turn=first), written, zero_based)
    from ttt_tui.text.reader.boards import read_position

    return replay(read_position(position, options), written, zero_based)


def read_position_or_moves(text: str, current: Position) -> Game:
    """Whichever a text is. The present rules hold, as far as they fit the board in it."""
    width, height, k, misere = current.rules
    if not text.strip():
        raise UnreadableError("type a position, such as X../.O./..., or moves, such as b2 a1")
    try:
        game = read_game(text, "", Options(misere=misere))
        if game.start.rules[:2] != (width, height) or game.start.rules == current.rules:
            return game
    except InputError:
        if _reads_as_moves(text):
            return read_game(None, text, Options((width, height), k, misere))
    try:
        return read_game(text, "", Options((width, height), k, misere))
    except UnreadableError:
        return read_game(text, "", Options(misere=misere))  # For the error that names no option.


def lacks_rows(error: InputError) -> bool:
    """Whether all that is wrong with a text is that its grid is not yet whole."""
    return re.search(r"found \d+ rows? of", str(error)) is not None


def without_options(error: InputError) -> str:
    """An error's cause, without the advice that only holds on the command line."""
    return re.sub(r"; [^;]*--.*| \(--.*", "", str(error))


def _reads_as_moves(text: str) -> bool:
    moves = [move.text for move in split_moves(text)]
    plausible = [move for move in moves if len(move) < 9 and any(map(str.isdigit, move))]
    zeros = moves.count("0")
    return len(plausible) > len(moves) / 2 and zeros < 2 and "|" not in text and "/" not in text


def review_command(game: Game) -> str:
    """The command that reviews a game, rules and all. No user's text is in it."""
    start, rules = game.start, game.start.rules
    words = [f'ttt-tui review "{" ".join(map(rules.name, game.moves))}"']
    if start.x | start.o:
        words.append(f'--from "{start}"')
    else:
        if rules[:2] != (3, 3):
            words.append(f"--size {rules.width}x{rules.height}")
        if start.first is Player.O:
            words.append("--first o")
    if rules.k != make_rules(rules.width, rules.height).k:
        words.append(f"--k {rules.k}")
    if rules.misere:
        words.append("--misere")
    return " ".join(words)


def seat_name(seats: Seats, player: Player) -> str:
    if seats.lone_human is player:
        return "You"
    return "Player" if seats.is_human(player) else seats.level.title()


def saved_game_line(saved: "SavedGame", brief: bool = False) -> Line:
    end, you = saved.game.position, saved.seats.lone_human
    if end.winner and you:
        result = Span(*(("won", Role.WIN) if end.winner is you else ("lost", Role.LOSS)))
    else:
        result = Span(
            f"{end.winner} won" if end.winner else "tie" if end.finished else "unfinished"
        )
    names = " vs ".join(seat_name(saved.seats, player) for player in Player)
    when = time.strftime("%m-%d" if brief else "%Y-%m-%d %H:%M", time.localtime(saved.saved))
    return [
        Span(f"{when}  ", Role.FAINT),
        result._replace(text=f"{result.text:<12}"),
        Span(names if brief else f"{names:<19}"),
        Span("" if brief else rules_words(end.rules), Role.FAINT),
    ]


def tally_words(tally: Counter[Player | None]) -> str:
    return f"X {tally[Player.X]} · O {tally[Player.O]} · ties {tally[None]}"
