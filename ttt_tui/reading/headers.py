"""The names in a header, or the keys of an object: which hold a board, and in what order."""

import re
from collections.abc import Sequence

from ttt_tui.reading.cells import holds_marks
from ttt_tui.reading.marks import KEYPAD, Marks
from ttt_tui.reading.records import Delimiter, bare_fields, delimiter_of
from ttt_tui.reading.sides import SIDE_NAME

Columns = tuple[int, ...]
"""The field of each cell in reading order, or else the one field that holds a whole board."""

BOARD = r"(game\W?)?(boards?|positions?|state|grid|cells|squares)(\W?state)?"
LABEL = (
    r"|unnamed.*|id|index|no\.?|#|name|date|game|row|col(umn)?|class|label|target|winner|result|outcome"
    rf"|best|(best\W?)?move|score|value|y|notes?|comments?|{SIDE_NAME}"
)
SUMMARY = (
    r"\W*+((grand|sub).?)?(totals?|sum|summary|mean|average|avg|median|mode|count|overall"
    r"|std|stdev|variance|(min|max)imum|most.(common|frequent)|\d\d(?=%))\b"
)
"""How a row begins that sums up the others."""

_FEWEST_CELLS = 9
_ROWS = {"t": 0, "u": 0, "m": 1, "c": 1, "b": 2, "l": 2}
_COLUMNS = {"l": 0, "m": 1, "c": 1, "r": 2}
_MIDDLE = "m|c|mid|middle|cent(?:er|re)"
_COMPASS = rf"(t|top|upper|{_MIDDLE}|b|bottom|low|lower)\W?(l|left|{_MIDDLE}|r|right)(?:\W?square)?"
_ROW_OR_COLUMN_NUMBERS = ("000111222", "012012012", "111222333", "123123123")


def names_in(text: str, delimiter: Delimiter) -> list[str]:
    """The fields of a header. A name such as `(0,0)` needs no quotes."""
    return bare_fields(re.sub(r"(?<=\(\d), ?(?=\d\))", "", text), delimiter)


def is_a_header(text: str, marks: Marks) -> bool:
    """Whether a line has a name for each cell. A board repeats its marks, and names don't."""
    names = names_in(text, delimiter_of(text))
    filled = list(filter(None, names))
    long_values = (name for name in names if len(name) > 7 and not is_a_name(name))
    if len(filled) < _FEWEST_CELLS or any(holds_marks(value, marks) for value in long_values):
        return False
    known = [name for name in filled if name in marks.known]
    if "".join(known) in _ROW_OR_COLUMN_NUMBERS:
        return bool(named(LABEL, names))
    # Free cells that show their numbers are all different too, but they stand beside marks.
    is_played = len(known) > 3 and any(
        name in marks.players and not name.isdigit() for name in known
    )
    return not is_played and len(set(known)) == len(known) and len(set(filled)) > 6


def is_a_name(text: str) -> bool:
    """Whether a text has a word in it, and so is no board."""
    return bool(re.search(r"[a-np-wyz]{3}", text))


def named(pattern: str, names: Sequence[str]) -> list[int]:
    """The fields whose names match a pattern."""
    return [n for n, name in enumerate(names) if re.fullmatch(pattern, name.replace("_", " "))]


def numbered(names: Sequence[str]) -> list[int]:
    """The largest family of names such as `V1` or `r0c0`, in the order of their numbers.

    Names in the order of a keypad, or with x before y, are in the board's order already.
    """
    families: dict[str, dict[tuple[int, ...], int]] = {}
    for index, name in enumerate(names):
        if numbers := tuple(map(int, re.findall(r"[0-9]{1,9}", name))):
            families.setdefault(re.sub(r"[0-9]+", "0", name), {})[numbers] = index
    shape, family = max(families.items(), key=lambda each: len(each[1]), default=("", {}))
    is_a_keypad = tuple(numbers[0] for numbers in family) == KEYPAD
    is_in_order = is_a_keypad or re.search("(x|c|col).?0.{0,9}0", shape)
    return [family[numbers] for numbers in (family if is_in_order else sorted(family))]


def named_cells(names: Sequence[str], marks: Marks) -> Columns:
    """The fields that are named as cells, if they are as many as a board has."""
    places = {}
    for index, name in enumerate(names):
        if found := re.fullmatch(_COMPASS, name.replace("_", " ")):
            places[_ROWS[found[1][0]], _COLUMNS[found[2][0]]] = index
    by_compass = [places[place] for place in sorted(places)]
    by_name = named("[a-f][1-6]", names)
    if by_name != sorted(by_name, key=names.__getitem__):  # In `a1,a2,a3` a letter names a row.
        by_name.sort(key=lambda index: names[index][::-1])
    unlabelled = sorted({*range(len(names))} - {*named(LABEL, names)})
    choices = (by_compass, numbered(names), by_name, unlabelled)
    return next((tuple(cells) for cells in choices if marks.options.width(len(cells))), ())
