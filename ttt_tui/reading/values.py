"""Lists and objects to boards, whether they were Python values or text in brackets."""

from collections.abc import Iterator

from ttt_tui.game.errors import UnreadableError
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.brackets import Value
from ttt_tui.reading.cells import from_rows, likeliest_cells, misfit, misfit_rows, whole_board
from ttt_tui.reading.headers import BOARD, named, named_cells
from ttt_tui.reading.marks import Marks, Spelling
from ttt_tui.reading.sides import side_in_fields


def boards_in(value: Value, marks: Marks) -> Iterator[Spelling | UnreadableError]:
    """Each board in a value, or what is wrong with it."""
    value = _unwrapped(value)
    if isinstance(value, str):
        yield whole_board(value, marks) or misfit(value, marks)
    elif isinstance(value, dict):
        yield from _in_an_object(value, marks)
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
    if not 1 < len(cells) <= SIDES[-1] or any(c[1:] and c not in marks.known for c in cells):
        return None
    return None if _from_texts(value, marks) else cells


def _in_an_object(fields: dict[str, Value], marks: Marks) -> Iterator[Spelling | UnreadableError]:
    names = list(fields)
    holders = [fields[names[index]] for index in named(BOARD, names)[:1]]
    if not holders:
        cells: Value = [fields[names[index]] for index in named_cells(names, marks)]
        others = [value for value in fields.values() if _holds_a_board(value, marks)]
        holders = [cells] if _cells(cells) else others
    if not holders:
        yield UnreadableError('found an object with no board in it, expected a key such as "board"')
    texts = [(name, value) for name, value in fields.items() if isinstance(value, str)]
    for board in (board for holder in holders for board in boards_in(holder, marks)):
        if isinstance(board, Spelling) and not board.side:
            board = board._replace(side=side_in_fields(texts, board.cells, marks))
        yield board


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
    cells = [item.strip() for item in map(_unwrapped, value) if isinstance(item, str)]
    return cells if len(cells) == len(value) else None


def _from_texts(value: Value, marks: Marks) -> Spelling | None:
    """The board that is a list of its rows' texts, unless they are cells such as `1.0`."""
    texts = [str(_unwrapped(item)) for item in _unwrapped(value)]
    return None if marks.known.issuperset(texts) else from_rows(texts, marks)
