"""The ways to spell a cell: X, O, empty, or a number whose meaning depends on the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt_tui.game import EMPTY, Player, Position, UnreadableError, infer_position, quoted
from ttt_tui.reading.options import Options

Cells = Sequence[str]

KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
NUMBERS = {s: n for n in range(-1, 37) for s in (f"{n}", f"{n}.", f"{n}.0", f"{n:+}", f"{n:02}")}
NUMBERS_FOR_O = [2, -1]
NOT_A_BOARD = ("found a list of moves, not a board", "'ttt-tui review' reads moves")

_WORDS_FOR_EMPTY = ("none", "null", "nil", "nan", "na", "empty", "blank")
_X = "x×✕✖✗✘❌❎\N{CYRILLIC SMALL LETTER HA}"
_O = "o○◯⭕🅾\N{IDEOGRAPHIC NUMBER ZERO}\N{CYRILLIC SMALL LETTER O}"
_EMPTY = ["", *"._-*be·•□▢▫◻◼◽◾⬜⬛\N{HEAVY MINUS SIGN}", *_WORDS_FOR_EMPTY]
_USUAL = dict.fromkeys(_EMPTY, EMPTY) | dict.fromkeys(_X, "X") | dict.fromkeys(_O, "O")


class StatedSide(NamedTuple):
    """The player to move, as a title or a field gives it."""

    player: Player
    is_sure: bool
    """False where the words may mean something else, such as who has just moved."""


class Spelling(NamedTuple):
    """A board's cells in reading order, as the source spells them but in lower case."""

    cells: Cells
    width: int
    turn: Player | None = None
    """The player to move as a part of the position, as in `X../.O./... O`."""
    side: StatedSide | None = None
    beside: str = ""
    """The text that came with the board, which may state its rules."""


Attempt = Spelling | UnreadableError
"""A board, or what is wrong with it."""

Found = tuple[int, Attempt]
"""An attempt, and the number of the line to report it with."""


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
        self.numbers_for_o = NUMBERS_FOR_O
        """The numbers that may stand for O, until a sample of boards shows which does."""

    def empty_spellings(self, cells: Cells) -> set[str]:
        """The spellings among some cells that do or could stand for an empty one."""
        return set(cells) - self.players

    def has_a_stray_blank(self, cells: Cells) -> bool:
        """Whether there is a blank among cells that spell an empty one in another way."""
        return not all(cells) and not self.empty_spellings(cells) <= {"", "0"}

    def unknown_mark_error(self, cells: Cells) -> UnreadableError | None:
        """The error for the first cell that has no known spelling, if there is one."""
        cell = next((cell for cell in cells if cell not in self.known), "")
        if "\ufffd" in cell:
            return UnreadableError("found a mark that can't be decoded; save the file as UTF-8")
        found = quoted(cell if cell[1:] else cell.upper())
        cause = f"found {found} where X, O or an empty cell was expected"
        return UnreadableError(cause) if cell else None

    def meanings_in(self, cells: Cells) -> list[str]:
        """Each cell as `X`, `O` or `EMPTY`. Raises `UnreadableError`."""
        by_number = {} if self.plain.issuperset(cells) else self._number_meanings(cells)
        return [self.meanings.get(cell) or by_number[NUMBERS[cell]] for cell in cells]

    def position(self, board: Spelling, first: Player | None = None) -> tuple[Position, str | None]:
        """The position, and why no game can reach it, if none can. Raises `UnreadableError`."""
        meanings = self.meanings_in(board.cells)
        rules = self.options.rules((board.width, len(meanings) // board.width))
        masks = {"X": 0, "O": 0, EMPTY: 0}
        for cell, meaning in enumerate(meanings):
            masks[meaning] |= 1 << cell
        return infer_position(rules, masks["X"], masks["O"], first, board.turn)

    def reachable(self, board: Spelling) -> Position | None:
        """A board's position, if its spellings have their usual meanings and a game reaches it."""
        try:
            position, fault = self.position(board)
        except UnreadableError:
            return None
        return None if fault else position

    def _number_meanings(self, cells: Cells) -> dict[int, str]:
        """What each number on a board means. Raises `UnreadableError`."""
        if error := self.unknown_mark_error(cells):
            raise error
        numbers = {n: NUMBERS[cell] for n, cell in enumerate(cells) if cell not in self.plain}
        used = set(numbers.values())
        others = Counter(map(self.meanings.get, cells))
        has_letters = others["X"] or others["O"]
        if used == {0} and has_letters and not self.options.marks:
            # A zero is a mistyped O, unless the board makes better sense with empty cells there.
            lead = others["X"] - others["O"]
            may_be_empty = abs(lead - len(numbers)) > 1 or (numbers == {0: 0} and others["O"])
            if may_be_empty and abs(lead) <= 1 and not others[EMPTY]:
                raise UnreadableError("0 could be O or an empty cell")
            return {0: "O"}
        if not others[EMPTY] and are_in_place(numbers, len(cells)):
            return dict.fromkeys(used, EMPTY)
        found = f"found the numbers {', '.join(map(str, sorted(used)))}"
        if has_letters or self.options.marks:
            raise UnreadableError(f"{found}, but a free cell may only show its own number")
        # As many zeros as ones would be a whole game between 1 and 0.
        is_a_whole_game = used == {0, 1} and abs(2 * sum(numbers.values()) - len(numbers)) <= 1
        if 0 in used and (others[EMPTY] or is_a_whole_game):
            raise UnreadableError("0 could be a player or an empty cell")
        if len(used) > 4:
            raise UnreadableError(*NOT_A_BOARD)
        if not any(used <= {0, 1, o} for o in self.numbers_for_o):
            expected = " or ".join(map(str, self.numbers_for_o))
            raise UnreadableError(f"{found}, not 1, {expected}, and 0")
        return {0: EMPTY, 1: "X", 2: "O", -1: "O"}


def are_in_place(numbers: Mapping[int, int], size: int) -> bool:
    """Whether each number is that of its cell: from 0, from 1, or as on a keypad."""
    numberings = [range(size), range(1, size + 1), KEYPAD if size == len(KEYPAD) else ()]
    return any(numbers.items() <= set(enumerate(each)) for each in numberings)
