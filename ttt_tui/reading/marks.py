"""The ways to spell a cell: X, O, empty, or a number whose meaning depends on the others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.game.legality import infer_position
from ttt_tui.game.position import EMPTY, Player, Position
from ttt_tui.reading.options import Options

KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
NUMBERS = {s: n for n in range(-1, 37) for s in (f"{n}", f"{n}.", f"{n}.0", f"{n:+}", f"{n:02}")}
NUMBERS_FOR_O = (2, -1)
NOT_A_BOARD = ("found a list of moves, not a board", "'ttt-tui review' reads moves")

_X = "x×✕✖✗✘❌❎\N{CYRILLIC SMALL LETTER HA}"
_O = "o○◯⭕🅾\N{IDEOGRAPHIC NUMBER ZERO}\N{CYRILLIC SMALL LETTER O}"
_EMPTY = [*"._-*be·•□▢▫◻◼◽◾⬜⬛\N{HEAVY MINUS SIGN}", "", "none", "null", "nil", "nan", "na"]
_EMPTY += ["empty", "blank"]
_USUAL = dict.fromkeys(_EMPTY, EMPTY) | dict.fromkeys(_X, "X") | dict.fromkeys(_O, "O")

Meanings = Mapping[str, str]
"""For each spelling, one of `X`, `O` and `EMPTY`."""


class StatedSide(NamedTuple):
    """The player to move, as a title or a field gives it."""

    player: Player
    is_sure: bool
    """False where the words may mean something else, such as who has just moved."""


class Spelling(NamedTuple):
    """A board's cells in reading order, as the source spells them but in lower case."""

    cells: Sequence[str]
    width: int
    turn: Player | None = None
    """The player to move as a part of the position, as in `X../.O./... O`."""
    side: StatedSide | None = None


Found = tuple[int, Spelling | UnreadableError]
"""A board or what is wrong with it, and the number of the line to report it with."""


class MarksError(UnreadableError):
    """Cells whose meaning is unknown or in doubt."""

    def __init__(self, cause: str, advice: str = "--marks X,O,EMPTY says which is which") -> None:
        super().__init__(cause, advice)


class Marks:
    """The spellings of one source: the usual ones, and any that the user gave."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.meanings = dict(_USUAL)
        for spelling, meaning in zip(options.marks or (), ("X", "O", EMPTY), strict=False):
            alike = [each for each, number in NUMBERS.items() if number == NUMBERS.get(spelling)]
            self.meanings |= dict.fromkeys([spelling, *alike], meaning)
        self.plain = frozenset(self.meanings)
        """The spellings that always mean the same."""
        self.known = self.plain.union(NUMBERS)
        """Those, and the numbers."""
        self.players = {cell for cell, meaning in self.meanings.items() if meaning != EMPTY}
        """The spellings of X and O."""

    def empty_spellings(self, cells: Sequence[str]) -> set[str]:
        """The spellings among some cells that do or could stand for an empty one."""
        return set(cells) - self.players

    def unknown_mark_error(self, cells: Sequence[str]) -> UnreadableError | None:
        """The error for the first cell that has no known spelling, if there is one."""
        if self.known.issuperset(cells):
            return None
        cell = next(cell for cell in cells if cell not in self.known)
        if "\ufffd" in cell:
            return UnreadableError("found a mark that can't be decoded; save the file as UTF-8")
        found = quoted(cell.upper() if len(cell) == 1 else cell)
        cause = f"found {found} where X, O or an empty cell was expected"
        unknown = set(cells) - self.known
        may_be_marks = len(unknown) <= 3 and all(
            len(each) == 1 or each.isalnum() for each in unknown
        )
        return MarksError(cause) if may_be_marks else UnreadableError(cause)

    def meanings_in(self, cells: Sequence[str], for_o: Sequence[int] = NUMBERS_FOR_O) -> Meanings:
        """What a board's spellings usually mean. Raises `UnreadableError`."""
        if self.plain.issuperset(cells):
            return self.meanings
        if error := self.unknown_mark_error(cells):
            raise error
        spellings = set(cells)
        by_number = self._number_meanings(cells, spellings, for_o)
        return {cell: self.meanings.get(cell) or by_number[NUMBERS[cell]] for cell in spellings}

    def position(
        self, board: Spelling, meanings: Meanings, first: Player | None = None
    ) -> tuple[Position, str | None]:
        """The position, and why no game can reach it, if none can."""
        rules = self.options.rules((board.width, len(board.cells) // board.width))
        x = o = 0
        for index, cell in enumerate(board.cells):
            if (meaning := meanings[cell]) == "X":
                x |= 1 << index
            elif meaning == "O":
                o |= 1 << index
        return infer_position(rules, x, o, first, board.turn)

    def is_reachable(self, board: Spelling) -> bool:
        """Whether a game can reach a board, if its spellings mean what they usually do."""
        try:
            return self.position(board, self.meanings_in(board.cells))[1] is None
        except UnreadableError:
            return False

    def _number_meanings(
        self, cells: Sequence[str], spellings: set[str], for_o: Sequence[int]
    ) -> dict[int, str]:
        """What each number on a board means. Raises `UnreadableError`."""
        used = {NUMBERS[cell] for cell in spellings - self.plain}
        others = {self.meanings[cell] for cell in spellings & self.plain}
        has_letters = "X" in others or "O" in others
        if used == {0} and has_letters and not self.options.marks:
            return {0: self._zero_beside_letters(cells)}
        numbers = {n: NUMBERS[cell] for n, cell in enumerate(cells) if cell not in self.plain}
        if EMPTY not in others and len(used) == len(numbers) and _are_in_place(numbers, len(cells)):
            return dict.fromkeys(used, EMPTY)
        if has_letters or self.options.marks:
            stray = next((n for index, n in numbers.items() if n != index + 1), max(used))
            cause = f"found the number {stray} in a cell that does not have that number"
            raise UnreadableError(f"{cause}; expected X, O or an empty cell")
        # As many zeros as ones would be a whole game between 1 and 0.
        is_a_whole_game = used == {0, 1} and abs(2 * sum(numbers.values()) - len(numbers)) <= 1
        if 0 in used and (others or is_a_whole_game):
            raise MarksError("0 could be a player or an empty cell")
        if len(used) > 4:
            raise UnreadableError(*NOT_A_BOARD)
        if not any(used <= {0, 1, o} for o in for_o):
            found = ", ".join(map(str, sorted(used)))
            cause = f"found the numbers {found}, not 1, {' or '.join(map(str, for_o))}, and 0"
            raise MarksError(cause) if len(used) <= 3 else UnreadableError(cause)
        return {0: EMPTY, 1: "X", 2: "O", -1: "O"}

    def _zero_beside_letters(self, cells: Sequence[str]) -> str:
        """A zero is a mistyped O, unless the board makes better sense with empty cells there."""
        meanings = [self.meanings.get(cell, "0") for cell in cells]
        lead = meanings.count("X") - meanings.count("O")
        zeros = meanings.count("0")
        numbers_its_cell = zeros == 1 and meanings[0] == "0" and "O" in meanings
        if EMPTY not in meanings and abs(lead) <= 1 and (abs(lead - zeros) > 1 or numbers_its_cell):
            raise MarksError("0 could be O or an empty cell")
        return "O"


def _are_in_place(numbers: dict[int, int], size: int) -> bool:
    """Whether each number is that of its cell: from 0, from 1, or as on a keypad."""
    numberings: list[Sequence[int]] = [range(size), range(1, size + 1)]
    if size == len(KEYPAD):
        numberings.append(KEYPAD)
    return any(all(each[index] == n for index, n in numbers.items()) for each in numberings)
