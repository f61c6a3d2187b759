"""Reads a file of games: one on each line, perhaps padded and among other fields, or JSON.

The lines before the first game are titles. One of them may be a header that names the fields with
the moves, and every row is then held to it. Without one, labels are dropped from both ends.
"""

import re
from collections.abc import Iterable, Iterator

from ttt_tui.game import Game, InputError, UnreadableError, quoted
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
from ttt_tui.reading.stated_rules import check_rules, rules_in_fields

_A_MOVE = re.compile(
    r"""(?x) ^(?! ["']?[a-z][a-z ]{3,}+[#(]?\d++\W*$ ) .*?               # not `Round 1`
    ( (?<![\w:./-]) ([a-f]?\d{1,2} | ([a-f]\d)++) (?![\w:/]|-(?!-?>))   # 5 or b2, but no date
    | ^\W*+ \d++ \W*+$                                                  # a number alone
    | \b\d-\d\b )                                                       # a pair such as 1-1
    """
)
_COMMAND = re.compile(r"\s*+ttt-tui ")
_NAME = re.compile("[a-z_#]{2}|[g-z#]|$")
_NAMES_OR_PAIRS = re.compile(r'\b[a-f]\d|[\[(]|"\d++[, ]++\d')
_PADDING_OR_RESULT = re.compile(r"[a-z_]{3,}+|[xo?_.*-]++|na|n/a|-1|[01]-[01]|1/2-1/2|")
_FIRST_LABELS = re.compile(r"^(?:[\s'\"]*+[a-z_]{3}[\w ]*+['\"]?[,;\t])+")
_NUMBERS_AT_THE_ENDS = re.compile(
    r'^(\s*+"?\d++"?[,;\t])+|([,;\t] *+"?-?\d++"?){1,3}\s*+([,;\t][^\d\])]*+)?$'
)
_LAST_ZEROS = re.compile(r"\W*+[1-9]\d?(?P<gap>[,;\s]++)(?:[1-9]\d?(?P=gap))*(0(?:(?P=gap)0)*)\W*")
_A_GAP = re.compile(r"^\??, .*\d|\d\W?[,;\t] *+\?? *+[,;\t][,;\t ?]*+[a-f]?\d")
_COLUMNS = "--columns A-B names the moves' fields"


def read_games(
    lines: Iterable[str], start: str | None, options: Options
) -> Iterator[tuple[int, Game | InputError]]:
    """Each game or its error, with its line, in constant memory."""
    records = Lookahead(filter(_is_filled, read_records(lines, BEFORE_A_GAME)))
    header = _take_titles(records, options)
    pads_with_zeros = False
    for record in records:
        is_a_row = options.columns and delimiter_of(record.outside)
        listed = [] if is_a_row else [game for each in record.values for game in _in_a_value(each)]
        for moves in listed or [record.text]:
            try:
                moves = moves if listed else _in_a_line(record, header, options)
                # One zero at the end may be a cell that is counted from 0, but two are padding.
                if options.numbering.cells and (zeros := _LAST_ZEROS.fullmatch(moves)):
                    pads_with_zeros = pads_with_zeros or zeros[2] != "0"
                    moves = re.sub(r"\b0\b", "", moves) if pads_with_zeros else moves
                yield record.line, _game(moves, start, options)
            except InputError as error:
                yield record.line, error


def _is_filled(record: Record) -> bool:
    """Whether a record is more than a blank line, a comment, `end`, or words around brackets."""
    text = record.text
    is_filler = not text.strip(' \t,;"') or COMMENT.match(text) or END.fullmatch(text)
    return bool(record.error or record.values or not (is_filler or record.outside))


def _take_titles(records: Lookahead[Record], options: Options) -> str:
    """Pass over the records before the first game, and return the last header among them."""
    header = ""
    for record in records:
        text = record.text
        is_text = not (record.values or record.error)
        if is_text and _is_a_header(record, records, options):
            header = text if _fits(text, records.peek(bool)) else header
        elif not is_text or _A_MOVE.match(text):
            records.put_back([record])
            return header
    raise UnreadableError('found no game; put one on each line, as in "b2 a1 c3"')


def _is_a_header(record: Record, records: Lookahead[Record], options: Options) -> bool:
    """Whether a line names or counts its fields. `1,2,3,result` does, and `1,2,3,win` is a game."""
    delimiter = delimiter_of(record.text)
    names = names_in(record.text, delimiter)
    numbers = [name for name in names if not _NAME.match(name)]
    if not numbers:
        return len(names) > 1 and not re.search(r"\b[a-f]\d|[\[(]\d|: *+\d", record.text)
    first = 0 if numbers[0] == "0" else 1
    if len(numbers) < 2 or numbers != [str(n) for n in range(first, first + len(numbers))]:
        return False
    if named(LABEL, list(filter(None, names))) or (names[0] == "" and first == 0):
        return True
    if not (below := records.peek(bool)):
        return False
    try:
        read_game(None, " ".join(numbers), options)
    except InputError:
        return True
    if len(names_in(below.text, delimiter)) == len(names):
        if delimiter and _NAMES_OR_PAIRS.search(below.text):
            return True
        options.note(f"line {record.line} is read as a game; if it is a header, begin it with '# '")
    return False


def _fits(header: str, below: Record | None) -> bool:
    """Whether a header names the moves. One field for them all must be split off alike below."""
    delimiter = delimiter_of(header)
    columns = _move_fields(names_in(header, delimiter))
    return bool(columns[1:] or (columns and below and delimiter and delimiter in below.text))


def _move_fields(names: list[str]) -> list[int]:
    """The one field that holds all the moves, or else the field of each move."""
    patterns = (r"moves|move\W?(list|sequence|history)", "sequence|history|actions", "games?")
    whole = [index for pattern in patterns for index in named(pattern, names)]
    each_move = named(r"(move|ply)\W?\d++\D+", names) or numbered(names)
    return whole[:1] if whole and len(each_move) < 3 else each_move


def _in_a_line(record: Record, header: str, options: Options) -> str:
    """The moves in the fields that the user or a header names, or else between the labels."""
    if record.text == header or re.match(SUMMARY, record.text) or record.error:
        raise record.error or _no_moves_error(record.text)
    text = re.sub(r"\s(#|//).*", "", record.text)
    if _COMMAND.match(text):
        return text
    delimiter = delimiter_of(header) or delimiter_of(text)
    names = names_in(header, delimiter_of(header))
    if not (columns := options.columns or _move_fields(names)):
        text = _FIRST_LABELS.sub("", text.replace("|", ","))
        # Beside moves that are written in another way, a bare number is a label.
        return _NUMBERS_AT_THE_ENDS.sub("", text) if _NAMES_OR_PAIRS.search(text) else text
    row = fields(text, delimiter or ("\t" if len(columns) == 1 else None))
    if not options.columns and delimiter and re.search(r"\d", "".join(row[len(names) :])):
        raise UnreadableError(f"found {len(row)} fields, but the header has {len(names)}", _COLUMNS)
    moves = [bare(row[index]) for index in columns if index < len(row)]
    if len(columns) > 1:  # Two numbers in the field of one move are a pair.
        moves = [re.sub(r"^(\d)[-, ]+(\d)$", r"[\1, \2]", move) for move in moves]
    return ", ".join(moves)


def _in_a_value(value: Value) -> Iterator[str]:
    """Each game in a list or an object, as the text of its moves."""
    if isinstance(value, dict) and _COMMAND.match(str(value.get("command"))):
        yield str(value["command"])
    elif isinstance(value, dict) and (found := _move_fields(list(value))):
        moves = [list(value.values())[index] for index in found]
        games = _in_a_value(moves if found[1:] else moves[0])
        yield from (game + rules_in_fields(value) for game in games)
    elif isinstance(value, list) and any(map(_is_a_game, value)):
        yield from (moves for item in value for moves in _in_a_value(item))
    else:
        yield ", ".join(map(_text, value)) if isinstance(value, list) else str(value)


def _is_a_game(value: Value) -> bool:
    """Whether a value is more than one move, so that its list is one of games."""
    if isinstance(value, str):
        return bool(re.search(r"\d\W*+[a-f]\d|\d\W++\d++\W++\d", value))
    return not re.fullmatch(r"\[(-?\d+, -?\d+)?\]|[xo] .*", _text(value))


def _text(value: Value) -> str:
    """A move as it would be typed. An object is a move if it has a player and a cell."""
    if isinstance(value, dict) and {"player", "cell"} <= value.keys():
        return f"{value['player']} {_text(value['cell'])}"
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else str(value)


def _game(text: str, start: str | None, options: Options) -> Game:
    if _COMMAND.match(text):
        return read_command(text, Options())
    moves = _without_labels(re.sub(r" --(k [0-9]|misere).*", "", text))
    if _A_GAP.search(moves):
        raise UnreadableError("found a move after a gap", _COLUMNS)
    if text.startswith("{"):
        raise UnreadableError('found an object with no game in it, expected "moves" with cells')
    game = read_game(start, moves, options)
    check_rules(text, game.start.rules)
    if not game.moves:
        raise _no_moves_error(moves.strip())
    return game


def _without_labels(moves: str) -> str:
    """A list without the padding and the labels at its end."""
    # Without its padding, a flat list must not pass for a pair, so it loses its brackets.
    moves = re.sub(r"^\s*+\[(\d++[, ]++\d++[, ][^\[\]]++)\]\s*$", r"\1", moves).rstrip()
    parts = re.split(r"([\s,;'\"]+)", moves.removesuffix("]"))
    while len(parts) > 2 and _PADDING_OR_RESULT.fullmatch(parts[-1]):
        del parts[-2:]
    return re.sub(r"(?<=\d)\.0\b", "", "".join(parts)) + ("]" if moves.endswith("]") else "")


def _no_moves_error(text: str) -> UnreadableError:
    return UnreadableError(f"found {quoted(text)}, expected moves such as b2 a1 c3")
