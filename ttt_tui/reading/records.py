"""The first stage: text to records. It knows nothing of boards or games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ttt_tui.game import IncompleteError
from ttt_tui.reading.brackets import STRING, Brackets, Value, from_json, unquoted
from ttt_tui.reading.lines import tidy

COMMENT = re.compile(r"\s*+(#(?![\w/]++[!?]?[,;\t])|%|//|@[a-z])")
"""How a comment begins. A field such as `#1` or `#n/a` begins none."""

END = re.compile(r'[\s,;"]*+end[\s,;"]*')

BEFORE_A_BOARD = r"""(?x) \s*+
    ( [^,;\t'"=]*+ = \s*+ (new[ ]\w++[\[\]]++)?   # board = or, in Java, board = new int[][]
    | ([^\[({,;\t:]*+:)++ \s*+                    # Game 1:
    )?
    (?=([a-z_][\w.]*+\()*+[\[({])                 # The brackets follow, perhaps in array(...).
    (?![^='"\#]*+(?<!dtype)(?<!device)=)          # They are no part of a name, as in b[3] = ...
"""
"""What stands before a board in brackets, which is often nothing."""

BEFORE_A_GAME = r"""\s*+(\w++ *+= *+)?(?=\{|\[\s*+($|[\[({"']))"""
"""What stands before an object or a nested list. Other brackets hold moves, and stay text."""

Delimiter = str | None
"""What parts the fields of a line, or `None` for a line of words."""

_LONE_STRING = rf"""\s*+(?:[\w. ]++= *+|(?="))(?=.{{5}})({STRING});?\s*"""
_AROUND_A_FIELD = " \t'\""
_MOST_LINES_IN_A_FIELD = 20


class Record(NamedTuple):
    """A line of text, or the values whose brackets close on one line."""

    line: int
    text: str
    values: Sequence[Value] = ()
    outside: str = ""
    """What stands before and after the values."""
    error: IncompleteError | None = None


def read_records(lines: Iterable[str], before_a_value: str) -> Iterator[Record]:
    """Each record as it arrives. Values are read on a line that begins as the pattern says."""
    brackets = Brackets()
    attributes: list[str] = []
    for number, text in _csv_lines(lines):
        if brackets.open:
            yield from _closed(brackets, number, text, 0)
        elif COMMENT.match(text):
            # An ARFF file has its header in a line for each attribute.
            attributes += re.findall(r"^@attribute\s+['\"]?([\w-]+)", text)
            is_a_header = text.strip() == "@data" and attributes[1:]
            yield Record(number, ",".join(attributes) if is_a_header else text)
        elif name := re.match(before_a_value, text):
            if value := from_json(text):
                yield Record(number, text, [value])
            else:
                yield from _closed(brackets, number, text, name.end())
        elif string := re.fullmatch(_LONE_STRING, text):
            yield Record(number, unquoted(string[1]))
        else:
            yield Record(number, text)
    if brackets.open:
        sign, line, _, _ = brackets.open[0]
        error = IncompleteError(f"found nothing to close the '{sign}' on this line")
        yield Record(line, "", error=error)


def delimiter_of(text: str) -> Delimiter:
    """The commonest delimiter outside quotes and pairs."""
    text = re.sub(r'"[^"]*"|\(\d, ?\d\)', "", text)
    delimiter = max("\t;,|", key=text.count)
    return delimiter if delimiter in text else None


def fields(text: str, delimiter: Delimiter) -> list[str]:
    """A line's fields, with their spaces but without their quotes, or else its words."""
    if '"' not in text:
        return text.split(delimiter)
    import csv  # Most boards need none of the parsers, and `analyze` starts sooner without them.

    try:
        line = text if delimiter else text.strip()
        return next(csv.reader([line], delimiter=delimiter or " ", skipinitialspace=not delimiter))
    except csv.Error:
        return [text]


def bare_fields(text: str, delimiter: Delimiter) -> list[str]:
    """A line's fields, without the spaces and quotes around them."""
    return [field.strip(_AROUND_A_FIELD) for field in fields(text, delimiter)]


def bare(field: str) -> str:
    """A field without the spaces and quotes around it."""
    return field.strip(_AROUND_A_FIELD)


def _closed(brackets: Brackets, number: int, text: str, start: int) -> Iterator[Record]:
    """The record for the values that a line closes, or else for its words outside brackets."""
    values, words = brackets.add(number, text[start:])
    outside = " ".join([text[:start], *words]).strip()
    if values:
        yield Record(values[0][0], text, [value for _, value in values], outside)
    elif outside:
        yield Record(number, text, outside=outside)


def _csv_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Tidy lines with their numbers. A quoted field may join a few, but a stray quote does not."""
    numbered = enumerate(map(tidy, lines), 1)
    for number, line in numbered:
        taken = {number: line}
        if line.count('"') % 2 and re.search(r'(^|[,;\t])"(?!"")', line) and '\\"' not in line:
            for later, text in islice(numbered, _MOST_LINES_IN_A_FIELD):
                taken[later] = text
                if text.count('"') % 2:
                    taken = {number: "\n".join(taken.values())}
                    break
        yield from taken.items()
