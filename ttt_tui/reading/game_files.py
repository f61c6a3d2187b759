"""Reads a file of games: one on each line, perhaps padded and among other fields, or JSON."""

import re
from collections.abc import Iterable, Iterator

from ttt_tui.game.errors import InputError, UnreadableError, quoted
from ttt_tui.game.game import Game
from ttt_tui.reading.brackets import Value
from ttt_tui.reading.games import read_game
from ttt_tui.reading.headers import LABEL, named, names_in, numbered
from ttt_tui.reading.lookahead import Lookahead
from ttt_tui.reading.options import Options
from ttt_tui.reading.pasted import read_command
from ttt_tui.reading.records import COMMENT, Record, delimiter_of, fields, read_records

_NAME_OF_A_VALUE = re.compile(r"""\s*+(\w++ *+= *+)?(?=\{|\[\s*+($|[\[({"']))""")
_NO_GAME = re.compile(rf"{COMMENT.pattern}|[\s,;\"]*+(end[\s,;\"]*+)?$")
_A_MOVE = re.compile(
    r"(?<![\w:./-])([a-f]?\d{1,2}|([a-f]\d)++)(?![\w:/]|-(?!-?>))|^\W*+\d++\W*+$|\b\d-\d\b"
)
_A_TITLE = re.compile(r"""["']?[a-z][a-z ]{3,}+[#(]?\d++\W*""")
_NAMES_OR_PAIRS = re.compile(r"\b[a-f]\d|[\[(]")
_RESULT = r"[xo]|.*(win|won|lo[s]+[et]?|draw|tie).*"

_FILLER = re.compile(r"[a-z_]{3,}+|[xo?_.*-]++|na|n/a|-1|[01]-[01]|1/2-1/2|")
_FIRST_LABELS = re.compile(r"^(?:[\s'\"]*+[a-z_]{3}[\w ]*+['\"]?[,;\t])+")
_OUTER_NUMBERS = re.compile(r"""^\s*+"?\d++"?[,;\t]|[,;\t] *+"?-?\d++"?\s*+$""")
_LAST_ZEROS = re.compile(r"\W*+[1-9]\d?(?P<gap>[,;\s]++)(?:[1-9]\d?(?P=gap))*(0(?:(?P=gap)0)*)\W*")
_A_GAP = re.compile(r"^\??, .*\d|\d\W?[,;\t] *+\?? *+[,;\t][,;\t ?]*+[a-f]?\d")


def read_games(
    lines: Iterable[str], start: str | None, options: Options
) -> Iterator[tuple[int, Game | InputError]]:
    """Each game or its error, with its line, in constant memory."""
    line = 0
    pads_with_zeros = False
    for line, moves in _move_lists(Lookahead(read_records(lines, _NAME_OF_A_VALUE)), options):
        if isinstance(moves, InputError):
            yield line, moves
            continue
        # One zero at the end may be a cell that is counted from 0, but two can only be padding.
        if options.numbering.cells and (zeros := _LAST_ZEROS.fullmatch(moves)):
            pads_with_zeros = pads_with_zeros or zeros[2] != "0"
            moves = moves[: zeros.start(2)] + moves[zeros.end(2) :] if pads_with_zeros else moves
        try:
            yield line, _game(moves, start, options)
        except InputError as error:
            yield line, error
    if not line:
        raise UnreadableError('found no game; put one on each line, as in "b2 a1 c3"')


def _move_lists(
    records: Lookahead[Record], options: Options
) -> Iterator[tuple[int, str | InputError]]:
    """The part of each record that lists its moves. A header settles the fields that do."""
    columns = list(options.columns or ())
    has_begun = False
    for record in records:
        line, text, values, _, error = record
        if error:
            yield line, error
        elif values and not (options.columns and delimiter_of(record.outside)):
            has_begun = True
            yield from ((line, _without_labels(game)) for v in values for game in _in_a_value(v))
        elif _NO_GAME.match(text) or (record.outside and not values):
            continue
        elif not has_begun and (names := _header(record, records)):
            each_move = named(r"(move|ply)\W?\d++\D+", names) or numbered(names)
            columns = list(options.columns or _field_of_moves(names) or each_move or columns)
        elif has_begun or (_A_MOVE.search(text) and not _A_TITLE.fullmatch(text)):
            has_begun = True
            yield line, _in_a_line(text, columns)


def _header(record: Record, records: Lookahead[Record]) -> list[str]:
    """The names in a header, or none if the line is no header."""
    names = names_in(record.text, delimiter_of(record.text))
    if not names[1:]:
        return []
    numbers = [name for name in names if name.isdigit()]
    words = [name for name in names if not name.isdigit()]
    if re.search(r"\b[a-f]\d|[\[(]\d|: *+\d", record.text):
        return []
    if not all(re.match("[a-z_#]{2}|[g-z#]|$", word) for word in words):
        return []
    if not numbers:
        return names
    # A header may count its columns, but `1,2,3,win` is a game.
    first = int(numbers[0] == "1")
    if numbers != [str(n) for n in range(first, first + len(numbers))] or not numbers[1:]:
        return []
    if named(LABEL, list(filter(None, words))) or (names[0], first) == ("", 0):
        return names
    sample = records.sample(record, lambda _: False)[1:]
    below = [names_in(each.text, delimiter_of(each.text)) for each in sample]
    is_spanning = bool(below) and all(len(row) <= len(names) for row in below)
    is_a_value = named(_RESULT, words) or any(word in row for row in below for word in words)
    return names if is_spanning and not is_a_value and (words or numbers[7:]) else []


def _field_of_moves(names: list[str]) -> list[int]:
    if numbered(names)[2:]:
        return []  # Each move has a field of its own.
    patterns = (r"moves|move\W?(list|sequence|history)", "sequence|history|actions", "games?")
    return [index for pattern in patterns for index in named(pattern, names)][:1]


def _in_a_line(text: str, columns: list[int]) -> str:
    if text.lstrip().startswith("ttt-tui "):
        return text.lstrip()
    text = re.sub(r"\s(#|//).*", "", text)
    if not columns:
        text = _FIRST_LABELS.sub("", text.replace("|", ","))
        return _without_labels(_OUTER_NUMBERS.sub("", text) if _has_numbers_apart(text) else text)
    values = fields(text, delimiter_of(text) or ("\t" if len(columns) == 1 else None))
    moves = [values[index].strip() for index in columns if index < len(values)]
    if columns[1:]:  # Two numbers in the field of one move are a pair.
        moves = [re.sub(r"^(\d)[-, ]+(\d)$", r"[\1, \2]", move) for move in moves]
    return _without_labels(", ".join(moves))


def _has_numbers_apart(text: str) -> bool:
    """Whether a bare number is a label, since the moves are written in another way."""
    return bool(_NAMES_OR_PAIRS.search(text) or re.search(r'"\d++[, ]++\d', text))


def _without_labels(moves: str) -> str:
    """A list without the padding and the labels at its end."""
    if re.fullmatch(r"\s*+\[\d++[, ]++\d++[, ][^\[\]]++\]\s*", moves):
        moves = moves.strip("[] ")  # Without its padding, the list must not pass for a pair.
    closing = "]" if moves.rstrip().endswith("]") else ""
    parts = re.split(r"([\s,;'\"]+)", moves.rstrip().removesuffix("]"))
    while len(parts) > 2 and _FILLER.fullmatch(parts[-1]):
        del parts[-2:]
    return re.sub(r"(?<=\d)\.0\b", "", "".join(parts) + closing)


def _is_a_game(value: Value) -> bool:
    """Whether a value is more than one move, so that its list is one of games."""
    if isinstance(value, str):
        return bool(re.search(r"\d\W*+[a-f]\d|\d\W++\d++\W++\d", value))
    return isinstance(value, dict) or (
        bool(value) and not re.fullmatch(r"\[-?\d+, -?\d+\]", _text(value))
    )


def _in_a_value(value: Value) -> Iterator[str]:
    if isinstance(value, dict) and (found := _field_of_moves(list(value))):
        yield from _in_a_value(list(value.values())[found[0]])
    elif isinstance(value, dict) and (found := numbered(list(value))):
        yield ", ".join(_text(list(value.values())[index]) for index in found)
    elif isinstance(value, list) and any(map(_is_a_game, value)):
        yield from (moves for item in value for moves in _in_a_value(item))
    else:
        yield ", ".join(map(_text, value)) if isinstance(value, list) else str(value)


def _text(value: Value) -> str:
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else str(value)


def _game(moves: str, start: str | None, options: Options) -> Game:
    if moves.startswith("ttt-tui "):
        return read_command(moves.removeprefix("ttt-tui "), "ply {}".format)
    if _A_GAP.search(moves):
        raise UnreadableError("found a move after a gap", "--columns A-B names the moves' fields")
    if moves.startswith("{"):
        raise UnreadableError('found an object with no game in it, expected a key such as "moves"')
    game = read_game(start, moves, options)
    if not game.moves:
        raise UnreadableError(f"found {quoted(moves.strip())}, expected moves such as b2 a1 c3")
    return game
