"""Reads a file of games: one on each line, perhaps padded and among other fields, or JSON.

The lines before the first game are titles. One of them may be a header that names the fields with
the moves, and every row is then held to it. Without one, labels are dropped from both ends.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ttt_tui.game.errors import InputError, UnreadableError, quoted
from ttt_tui.game.game import Game
from ttt_tui.reading.brackets import Value
from ttt_tui.reading.games import read_game
from ttt_tui.reading.headers import LABEL, SUMMARY, named, names_in, numbered
from ttt_tui.reading.lookahead import Lookahead
from ttt_tui.reading.options import Options
from ttt_tui.reading.pasted import read_command
from ttt_tui.reading.records import (
    BEFORE_A_GAME,
    COMMENT,
    END,
    Record,
    bare,
    delimiter_of,
    fields,
    read_records,
)
from ttt_tui.reading.stated_rules import other_rules_error, rules_in_fields

_A_MOVE = re.compile(
    r"""(?x)
      (?<![\w:./-]) ([a-f]?\d{1,2} | ([a-f]\d)++) (?![\w:/]|-(?!-?>))   # 5 or b2, but no date
    | ^\W*+ \d++ \W*+$                                                  # a number alone
    | \b\d-\d\b                                                         # a pair such as 1-1
    """
)
_NUMBERED_TITLE = re.compile(r"""["']?[a-z][a-z ]{3,}+[#(]?\d++\W*""")  # As in `Round 1`.
_NAMES_OR_PAIRS = re.compile(r"\b[a-f]\d|[\[(]\d")
_PADDING_OR_RESULT = re.compile(r"[a-z_]{3,}+|[xo?_.*-]++|na|n/a|-1|[01]-[01]|1/2-1/2|")
_FIRST_LABELS = re.compile(r"^(?:[\s'\"]*+[a-z_]{3}[\w ]*+['\"]?[,;\t])+")
_FIRST_NUMBERS = re.compile(r'^(\s*+"?\d++"?[,;\t])+')
_LAST_NUMBERS = re.compile(r'([,;\t] *+"?-?\d++"?){1,3}\s*+([,;\t][^\d\])]*+)?$')
_LAST_ZEROS = re.compile(r"\W*+[1-9]\d?(?P<gap>[,;\s]++)(?:[1-9]\d?(?P=gap))*(0(?:(?P=gap)0)*)\W*")
_RULES = re.compile(r" --(k [0-9]|misere)")
_A_GAP = re.compile(r"^\??, .*\d|\d\W?[,;\t] *+\?? *+[,;\t][,;\t ?]*+[a-f]?\d")


class _Header(NamedTuple):
    """A header, and the fields that it names as holding the moves."""

    text: str = ""
    delimiter: str | None = None
    columns: Sequence[int] = ()
    field_count: int = 0


def read_games(
    lines: Iterable[str], start: str | None, options: Options
) -> Iterator[tuple[int, Game | InputError]]:
    """Each game or its error, with its line, in constant memory."""
    line = 0
    pads_with_zeros = False
    records = Lookahead(filter(_is_filled, read_records(lines, BEFORE_A_GAME)))
    for line, moves in _move_lists(records, options):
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


def _is_filled(record: Record) -> bool:
    """Whether a record is more than a blank line, a comment, `end`, or words around brackets."""
    if record.error or record.values:
        return True
    text = record.text
    is_blank = not text.strip(' \t,;"')
    return not (is_blank or record.outside or COMMENT.match(text) or END.fullmatch(text))


def _move_lists(
    records: Lookahead[Record], options: Options
) -> Iterator[tuple[int, str | InputError]]:
    """The part of each record that lists its moves."""
    header = _take_titles(records, options)
    for line, text, values, outside, error in records:
        if error:
            yield line, error
        elif values and not (options.columns and delimiter_of(outside)):
            yield from ((line, _without_labels(game)) for v in values for game in _in_a_value(v))
        elif text == header.text or re.match(SUMMARY, text):
            yield line, UnreadableError(f"found {quoted(text)}, expected moves such as b2 a1 c3")
        elif text.lstrip().startswith("ttt-tui "):
            yield line, text.lstrip()
        else:
            yield line, _in_a_line(re.sub(r"\s(#|//).*", "", text), header, options)


def _take_titles(records: Lookahead[Record], options: Options) -> _Header:
    """Pass over the records before the first game, and return the last header among them."""
    header = _Header()
    for record in records:
        text = record.text
        names = names_in(text, delimiter_of(text))
        if record.values or record.error:
            is_a_title = False
        elif _are_names(text, names) or _counts_its_columns(record, names, records, options):
            is_a_title = True
            header = _header(text, names, records.peek(bool)) or header
        else:
            is_a_title = not _A_MOVE.search(text) or bool(_NUMBERED_TITLE.fullmatch(text))
        if not is_a_title:
            records.put_back([record])
            break
    return header


def _are_names(text: str, names: list[str]) -> bool:
    """Whether a line has several fields, and none of them could be a move."""
    if len(names) < 2 or re.search(r"\b[a-f]\d|[\[(]\d|: *+\d", text):
        return False
    return all(map(_is_a_name, names))


def _is_a_name(field: str) -> bool:
    return bool(re.match("[a-z_#]{2}|[g-z#]|$", field))


def _counts_its_columns(
    record: Record, names: list[str], records: Lookahead[Record], options: Options
) -> bool:
    """Whether a line such as `1,2,3,result` is a header. `1,2,3,win` is a game."""
    numbers = [name for name in names if not _is_a_name(name)]
    words = [name for name in names if name and _is_a_name(name)]
    first = 0 if numbers[:1] == ["0"] else 1
    if len(numbers) < 2 or numbers != [str(n) for n in range(first, first + len(numbers))]:
        return False
    if named(LABEL, words) or (names[0] == "" and first == 0):
        return True
    below = records.peek(bool)
    row = names_in(below.text, delimiter_of(record.text)) if below else []
    if not below or len(row) > len(names) or set(words) & set(row):
        return False
    try:
        read_game(None, " ".join(numbers), options)
    except InputError:
        return True
    if len(row) < len(names):
        return False
    if delimiter_of(record.text) and _NAMES_OR_PAIRS.search(below.text):
        return True
    options.note(f"line {record.line} is read as a game; if it is a header, begin it with '# '")
    return False


def _header(text: str, names: list[str], below: Record | None) -> _Header | None:
    """The header that some names make, if they name the moves and fit the line below them."""
    delimiter = delimiter_of(text)
    each_move = named(r"(move|ply)\W?\d++\D+", names) or numbered(names)
    if len(each_move) < 2 and not (below and delimiter and delimiter in below.text):
        return None
    columns = _field_of_moves(names) or each_move
    return _Header(text, delimiter, columns, len(names)) if columns else None


def _field_of_moves(names: list[str]) -> list[int]:
    """The one field that holds all the moves, as a list that may be empty."""
    if len(numbered(names)) > 2:
        return []  # Each move has a field of its own.
    patterns = (r"moves|move\W?(list|sequence|history)", "sequence|history|actions", "games?")
    return [index for pattern in patterns for index in named(pattern, names)][:1]


def _in_a_line(text: str, header: _Header, options: Options) -> str | InputError:
    """The moves in the fields that the user or a header names, or else between the labels."""
    if not (columns := options.columns or header.columns):
        text = _FIRST_LABELS.sub("", text.replace("|", ","))
        if _has_numbers_apart(text):
            text = _LAST_NUMBERS.sub("", _FIRST_NUMBERS.sub("", text))
        return _without_labels(text)
    delimiter = header.delimiter or delimiter_of(text)
    row = fields(text, delimiter or ("\t" if len(columns) == 1 else None))
    spare = "".join(map(bare, row[header.field_count :]))
    if not options.columns and delimiter and re.search(r"\d", spare):
        cause = f"found {len(row)} fields, but the header has {header.field_count}"
        return UnreadableError(cause, "--columns A-B names the moves' fields")
    moves = [row[index].strip() for index in columns if index < len(row)]
    if len(columns) > 1:  # Two numbers in the field of one move are a pair.
        moves = [re.sub(r"^(\d)[-, ]+(\d)$", r"[\1, \2]", move) for move in moves]
    return _without_labels(", ".join(moves))


def _has_numbers_apart(text: str) -> bool:
    """Whether a bare number is a label, since the moves are written in another way."""
    return bool(re.search(r'\b[a-f]\d|[\[(]|"\d++[, ]++\d', text))


def _without_labels(moves: str) -> str:
    """A list without the padding and the labels at its end."""
    if re.fullmatch(r"\s*+\[\d++[, ]++\d++[, ][^\[\]]++\]\s*", moves):
        moves = moves.strip("[] ")  # Without its padding, the list must not pass for a pair.
    closing = "]" if moves.rstrip().endswith("]") else ""
    parts = re.split(r"([\s,;'\"]+)", moves.rstrip().removesuffix("]"))
    while len(parts) > 2 and _PADDING_OR_RESULT.fullmatch(parts[-1]):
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
    """Each game in a list or an object, as the text of its moves."""
    if isinstance(value, dict) and (found := _field_of_moves(list(value))):
        games = _in_a_value(list(value.values())[found[0]])
        yield from (moves + rules_in_fields(value) for moves in games)
    elif isinstance(value, dict) and (found := numbered(list(value))):
        moves = list(value.values())
        yield ", ".join(_text(moves[index]) for index in found)
    elif isinstance(value, list) and any(map(_is_a_game, value)):
        yield from (moves for item in value for moves in _in_a_value(item))
    else:
        yield ", ".join(map(_text, value)) if isinstance(value, list) else str(value)


def _text(value: Value) -> str:
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else str(value)


def _game(moves: str, start: str | None, options: Options) -> Game:
    if moves.startswith("ttt-tui "):
        return read_command(moves.removeprefix("ttt-tui "), "ply {}".format)
    moves, dashes, stated = moves.partition(" --") if _RULES.search(moves) else (moves, "", "")
    if _A_GAP.search(moves):
        raise UnreadableError("found a move after a gap", "--columns A-B names the moves' fields")
    if moves.startswith("{"):
        raise UnreadableError(
            'found an object with no game in it, expected "moves" with a list of cells'
        )
    game = read_game(start, moves, options)
    if error := other_rules_error(dashes + stated, game.start.rules[:2], options):
        raise error
    if not game.moves:
        raise UnreadableError(f"found {quoted(moves.strip())}, expected moves such as b2 a1 c3")
    return game
