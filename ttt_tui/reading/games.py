"""Reads a game: a position, a list of moves, or both."""

import re
from functools import reduce

from ttt_tui.game import (
    Game,
    ImpossibleError,
    InputError,
    Numbering,
    Player,
    Position,
    UnreadableError,
    WrittenMove,
    parse_cell,
    split_moves,
)
from ttt_tui.reading.options import Options

# This is what stands before a list, as in `moves = [` or `Game 1:`.
_NAME = re.compile(r"(?i)^\s*+([a-z_][\w .]*+=\s*+(?=[\[('\"])|[a-z_]{2}[\w .]*+[=:](?!>))")
_TWO_NUMBERS = re.compile(r"\s*+[\[(]\s*+(\d++)\s*+,?\s*+(\d++)\s*+[\])]\s*")
_BARE_PAIRS = re.compile(r"\s*+(\d,\d(\s*+;\s*+|\s++|$))+")
_ONE_COUNT = re.compile(r"(?i)\s*+1((\s++([a-f]\d|[\[(]\d, ?\d[\])])){1,2})\s*")


def read_game(position: str | None, moves: str, options: Options) -> Game:
    """The game from a position, or else from the empty board, with some moves played."""
    if position is not None:
        from ttt_tui.reading.source import read_value  # The game starts sooner without it.

        return play_moves(read_value(position, options), moves, options)
    written = split_moves(_NAME.sub("", moves))
    named = written[0].player if written else None
    start = Position(options.rules(), turn=options.first or named or Player.X)
    return play_moves(start, moves, options)


def play_moves(start: Position, text: str, options: Options) -> Game:
    """Where a text can be read in two ways, the first that makes a game counts, with a note."""
    text = _NAME.sub("", text)
    if sum(map(text.count, "[(")) != sum(map(text.count, "])")) and not re.search(r"\d\)", text):
        raise UnreadableError('a bracket is left open in the moves; list them, as in "b2 a1 c3"')
    readings = _readings(text, options)
    games = {}
    errors = []
    for name, each in readings.items():
        try:
            games[name] = _replay(start, split_moves(each), options)
        except InputError as error:
            errors.append(error)
    if not games:
        raise type(errors[0])(errors[0].cause, errors[0].advice or errors[-1].advice)
    first, *others = games
    if others or any(error.advice for error in errors):
        [other] = readings.keys() - {first}
        options.note(
            f"the moves are read as {first}, not as {other}; names such as b2 leave no doubt"
        )
    return games[first]


def _readings(text: str, options: Options) -> dict[str, str]:
    """The ways to read a list, by name and the likeliest first, each written to leave no doubt."""
    if two := _TWO_NUMBERS.fullmatch(text):
        return {"one [row, column] pair": text, "two cell numbers": f"{two[1]} {two[2]}"}
    if _BARE_PAIRS.fullmatch(text):
        numbers = {"cell numbers": text}
        pairs = {"row,column pairs": re.sub(r"\d,\d", r"[\g<0>]", text)}
        return pairs | numbers if options.numbering.pairs else numbers | pairs
    if short := _ONE_COUNT.fullmatch(text):
        return {"beginning with cell 1": text, "a list numbered 1": short[1]}
    return {"": text}


def _replay(start: Position, moves: list[WrittenMove], options: Options) -> Game:
    # Bare numbers may count off moves that are written in another way, as in `1 b2 2 a1`.
    if re.match(r"1( \D[^ ]*+){1,2} 2 \D", " ".join(move.text.replace(" ", "") for move in moves)):
        raise UnreadableError(
            "can't tell whether 1 and 2 are cells or count the moves; "
            "write the counts as in '1. b2 a1 2. c3', and cells by their names"
        )
    game = Game(start)
    for ply, move in enumerate(moves, start=1):
        try:
            if move.player not in (None, game.position.turn):
                raise ImpossibleError(f"it is {game.position.turn}'s turn, not {move.player}'s")
            game = game.play(parse_cell(move.text, start.rules, options.numbering))
        except InputError as error:
            # Another numbering is advised only if it makes a game of the whole list.
            if error.advice and not _fits_another_numbering(start, moves):
                error.advice = ""
            raise error.at(options.place(ply)) from None
    return game


def _fits_another_numbering(start: Position, moves: list[WrittenMove]) -> bool:
    other = Numbering(cells=0, pairs=1)
    try:
        reduce(Position.play, (parse_cell(text, start.rules, other) for text, _ in moves), start)
    except InputError:
        return False
    return True
