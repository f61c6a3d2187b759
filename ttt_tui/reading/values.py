"""Lists and objects to boards, whether they were Python values or text in brackets."""

from collections.abc import Iterator

from ttt_tui.game import SIDES, UnreadableError
from ttt_tui.reading.brackets import Value
from ttt_tui.reading.cells import from_rows, likeliest_cells, misfit, misfit_rows, whole_board
from ttt_tui.reading.headers import BOARD, named, named_cells
from ttt_tui.reading.marks import NUMBERS, Attempt, Marks, Spelling
from ttt_tui.reading.sides import side_in_fields
from ttt_tui.reading.stated_rules import rules_in_fields


def unwrapped(value: Value) -> Value:
    """A value without the lists that only wrap another, as `array(...)` does."""
    if isinstance(value, list):
        items = list(map(unwrapped, value))
        return items[0] if len(items) == 1 else items
    return value


def boards_in(value: Value, marks: Marks) -> Iterator[Attempt]:
    """Each board in an unwrapped value, or what is wrong with it."""
    if isinstance(value, str):
        yield whole_board(value, marks) or misfit(value, marks)
    elif isinstance(value, dict):
        yield from _in_an_object(value, marks)
    elif any(_holds_a_board(item, marks) for item in value):
        for item in value:
            yield from boards_in(item, marks)
    elif (cells := _cells(value)) and len(cells) not in SIDES:
        yield _from_cells(cells, marks) or misfit(",".join(cells), marks)
    elif cells and (board := _from_texts(value, marks)):
        yield board
    else:
        yield misfit_rows([_cells(row) or likeliest_cells(str(row)) for row in value], marks)


def as_a_row(value: Value, marks: Marks) -> list[str]:
    """The cells of a list that is one row, good or bad. Rows may be printed one at a time."""
    cells = _cells(value)
    are_short = all(len(cell) < 2 or cell in marks.known for cell in cells)
    is_a_row = are_short and 0 < len(cells) <= SIDES[-1] and not _from_texts(value, marks)
    return cells if is_a_row else []


def _from_cells(cells: list[str], marks: Marks) -> Spelling | None:
    """The board in a flat list. A program that counts its cells from 1 leaves slot 0 unused."""
    if width := marks.options.width(len(cells)):
        return Spelling(cells, width)
    spare, *rest = cells
    width = marks.options.width(len(rest))
    shows_numbers = any(cell == str(n) for n, cell in enumerate(cells) if n > 2)
    if not width or (spare in marks.players and not shows_numbers) or NUMBERS.get(spare):
        return None
    # Among numbers, the spare one may as well be a label or the side to move at the end.
    if NUMBERS.get(cells[-1]) in (1, 2, -1) and marks.reachable(Spelling(cells[:-1], width)):
        return None
    if spare in rest:
        marks.options.note(f"the first item in a list of {len(cells)} is read as unused")
    return Spelling(rest, width)


def _in_an_object(fields: dict[str, Value], marks: Marks) -> Iterator[Attempt]:
    """The boards in an object, with the side to move that its other fields give."""
    boards = [board for holder in _holders(fields, marks) for board in boards_in(holder, marks)]
    if not boards:
        yield UnreadableError('found an object with no board in it, expected a key such as "board"')
    # The side may also stand in an object beside the board.
    objects = [each for each in (fields, *fields.values()) if isinstance(each, dict)]
    side = side_in_fields((pair for each in objects for pair in each.items()), marks)
    if side and boards[1:]:
        side = side._replace(is_sure=False)  # It may be meant for only one of them.
    for board in boards:
        if isinstance(board, Spelling):
            beside = board.beside + rules_in_fields(fields)
            board = board._replace(side=board.side or side, beside=beside)
        yield board


def _holders(fields: dict[str, Value], marks: Marks) -> list[Value]:
    """The field named as a board, or else the fields named as cells, or else any with boards."""
    values = list(map(unwrapped, fields.values()))
    if boards := named(BOARD, list(fields)):
        return [values[boards[0]]]
    if _cells(cells := [values[index] for index in named_cells(list(fields), marks)]):
        return [cells]
    return [
        value
        for value in values
        if _holds_a_board(value, marks) and (not isinstance(value, dict) or _holders(value, marks))
    ]


def _holds_a_board(value: Value, marks: Marks) -> bool:
    """Whether a value is more than a row or a cell."""
    if isinstance(value, str):
        return whole_board(value, marks) is not None
    if len(cells := _cells(value)) != len(value) or len(cells) >= SIDES[0] ** 2:
        return True
    # Cells that are padded with spaces are no rows.
    return bool(_from_texts(value, marks)) and value != [f" {cell:1} " for cell in cells]


def _cells(value: Value) -> list[str]:
    """The items of a list that holds only texts, or none for any other value."""
    has_only_texts = isinstance(value, list) and set(map(type, value)) == {str}
    return list(map(str.strip, map(str, value))) if has_only_texts else []


def _from_texts(value: Value, marks: Marks) -> Spelling | None:
    """The board that is a list of its rows' texts, unless they are cells such as `1.0`."""
    texts = list(map(str, value))
    return None if marks.known.issuperset(texts) else from_rows(texts, marks)
