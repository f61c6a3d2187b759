"""Lists and objects to boards, whether they were Python values or text in brackets."""

from collections.abc import Iterator

from ttt_tui.game.errors import UnreadableError
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.brackets import Value
from ttt_tui.reading.cells import from_rows, likeliest_cells, misfit, misfit_rows, whole_board
from ttt_tui.reading.headers import BOARD, named, named_cells
from ttt_tui.reading.marks import Marks, Spelling
from ttt_tui.reading.sides import is_a_side_name, side_in_fields
from ttt_tui.reading.stated_rules import held_to_the_rules, rules_in_fields


def boards_in(value: Value, marks: Marks) -> Iterator[Spelling | UnreadableError]:
    """Each board in a value, or what is wrong with it."""
    value = _unwrapped(value)
    if isinstance(value, str):
        yield whole_board(value, marks) or misfit(value, marks)
    elif isinstance(value, dict):
        yield from _in_an_object(value, marks)
    elif board := _from_lists(value, marks):
        yield board
    elif any(_holds_a_board(item, marks) for item in value):
        yield from (board for item in value for board in boards_in(item, marks))
    elif (cells := _cells(value)) is None:
        yield misfit_rows([_cells(item) or [] for item in value], marks)
    elif width := marks.options.width(len(cells)):
        yield Spelling(cells, width)
    elif len(cells) in SIDES and min(map(len, cells)) != 2 and not marks.known.issuperset(cells):
        rows = [likeliest_cells(str(row)) for row in value]
        yield _from_texts(value, marks) or misfit_rows(rows, marks)
    else:
        yield _from_texts(value, marks) or misfit(",".join(cells), marks)


def as_a_row(value: Value, marks: Marks) -> list[str] | None:
    """The cells of a list that is one row, good or bad. Rows may be printed one at a time."""
    cells = _cells(value) or []
    if not 1 < len(cells) <= SIDES[-1]:
        return None
    if any(len(cell) > 1 and cell not in marks.known for cell in cells):
        return None
    return None if _from_texts(value, marks) else cells


def _in_an_object(fields: dict[str, Value], marks: Marks) -> Iterator[Spelling | UnreadableError]:
    """The boards in an object, with the side to move that its other fields give."""
    holders = _holders(fields, marks)
    if not holders:
        yield UnreadableError('found an object with no board in it, expected a key such as "board"')
    boards = [board for holder in holders for board in boards_in(holder, marks)]
    # The side may also stand in an object beside the board.
    beside = [value for value in fields.values() if len(holders) == 1 and value is not holders[0]]
    objects = [fields, *(value for value in beside if isinstance(value, dict))]
    texts = [(name, str(each[name])) for each in objects for name in each if is_a_side_name(name)]
    first = next((board.cells for board in boards if isinstance(board, Spelling)), ())
    side = side_in_fields(texts, first, marks)
    if side and len(boards) > 1:
        side = side._replace(is_sure=False)  # It may be meant for only one of them.
    for board in boards:
        if side and isinstance(board, Spelling) and not board.side:
            board = board._replace(side=side)
        yield held_to_the_rules(board, rules_in_fields(fields), marks.options)


def _holders(fields: dict[str, Value], marks: Marks) -> list[Value]:
    """The field named as a board, or else the fields named as cells, or else any with boards."""
    names = list(fields)
    if boards := named(BOARD, names):
        return [fields[names[boards[0]]]]
    cells: Value = [fields[names[index]] for index in named_cells(names, marks)]
    if _cells(cells):
        return [cells]
    return [
        value
        for value in fields.values()
        if _holds_a_board(value, marks) and (not isinstance(value, dict) or _holders(value, marks))
    ]


def _holds_a_board(value: Value, marks: Marks) -> bool:
    """Whether a value is more than a row or a cell."""
    value = _unwrapped(value)
    if isinstance(value, str):
        return whole_board(value, marks) is not None
    if (cells := _cells(value)) is None or len(cells) >= SIDES[0] ** 2:
        return True
    is_padded = all(text == f" {cell:1} " for text, cell in zip(value, cells, strict=True))
    return not is_padded and _from_texts(value, marks) is not None


def _unwrapped(value: Value) -> Value:
    """A list that only wraps another value, as `array(...)` does, stands for that value."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    return value


def _cells(value: Value) -> list[str] | None:
    """The items of a list that holds only texts."""
    if not isinstance(value := _unwrapped(value), list):
        return None
    cells = []
    for item in value:
        if not (isinstance(item, str) or isinstance(item := _unwrapped(item), str)):
            return None
        cells.append(item.strip())
    return cells


def _from_lists(rows: list[Value], marks: Marks) -> Spelling | None:
    """The board that is a list of equal rows, each a list of marks."""
    if len(rows) not in SIDES or len(rows[0]) not in SIDES:
        return None
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return None
    cells = ["" if cell == " " else str(cell) for row in rows for cell in row]
    return Spelling(cells, len(rows[0])) if marks.known.issuperset(cells) else None


def _from_texts(value: Value, marks: Marks) -> Spelling | None:
    """The board that is a list of its rows' texts, unless they are cells such as `1.0`."""
    texts = [item if isinstance(item, str) else str(_unwrapped(item)) for item in _unwrapped(value)]
    return None if marks.known.issuperset(texts) else from_rows(texts, marks)
