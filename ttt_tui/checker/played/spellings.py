"""Finds the board and how a move is typed, by trying spellings and seeing where a mark lands."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ttt_tui.checker.played.conversation import Conversation, Step, Steps
from ttt_tui.checker.process import SECONDS_LATER, Reply
from ttt_tui.game import Cell, Mask, Player

Answers = tuple[str, ...]

_FORMS = ("{}\n{}", "{} {}", "{},{}", "{}{}", "{}, {}", "({},{})", "{}-{}")
_AXES = [("123", "123"), ("012", "012"), ("abc", "123"), ("ABC", "123"), ("123", "abc")]
_AXES += [("123", "ABC"), ("abc", "012"), ("ABC", "012")]
_KEYS = ("123456789", "012345678", "abcdefghi", "ABCDEFGHI", "qweasdzxc")


class Board(NamedTuple):
    """What is known of a program's board."""

    paths: tuple[str, ...]
    """The variables that hold it."""
    blanks: Sequence[object]
    """What each cell holds while it is free."""
    person: object
    """The person's mark."""
    keys: Mapping[Cell, Answers]
    """What to type for each cell that is free when the person first moves."""

    @property
    def side(self) -> Player:
        """The program's. Whoever begins is X here, whatever mark the program gives them."""
        return Player.X if len(self.keys) == 8 else Player.O

    def read(self, cells: Sequence[object]) -> tuple[Mask, Mask]:
        """The cells of X and of O."""
        person = program = 0
        for cell, mark in enumerate(cells):
            if mark == self.person:
                person |= 1 << cell
            elif mark != self.blanks[cell] or cell not in self.keys:
                program |= 1 << cell
        return (program, person) if self.side is Player.X else (person, program)


def find_the_board(conversation: Conversation, steps: Steps, prompt: Reply) -> Board | None:
    """The board, if this prompt asks for the person's first move."""
    before = prompt["boards"]

    @cache
    def marks_for(answers: Answers) -> dict[tuple[str, object], Cell]:
        """For each variable that gains one mark by these answers: that mark, and its cell."""
        step = Step(answers, tuple(before), "mark")
        seen = conversation.reach((*steps, step), SECONDS_LATER)["sightings"]
        marks = {}
        for path, sightings in seen.items():
            after = next((cells for cells in sightings if cells != before[path]), before[path])
            if len(changed := [c for c in range(9) if after[c] != before[path][c]]) == 1:
                marks[path, after[changed[0]]] = changed[0]
        return marks

    for spelling in _spellings(prompt) if before else ():
        keys: dict[tuple[str, object], dict[Cell, Answers]] = defaultdict(dict)
        misses = 0
        for answers in spelling:
            misses += not marks_for(answers)
            if misses > 1:  # The program may have begun, and taken one cell.
                break
            for (path, mark), cell in marks_for(answers).items():
                if not _is_a_lone_mark(before[path], cell):
                    keys[path, mark].setdefault(cell, answers)
        if board := _best_fit(keys, before):
            return board
    return None


def _best_fit(
    keys: Mapping[tuple[str, object], Mapping[Cell, Answers]], before: Mapping[str, list[object]]
) -> Board | None:
    """Each free cell must be reached. A list of which cells are taken is a board of last resort."""
    fitting = [
        Board((path,), before[path], mark, found)
        for (path, mark), found in keys.items()
        if len(found) == 9 or (len(found) == 8 and _has_one_mark(before[path], found))
    ]
    if not fitting:
        return None
    best = min(fitting, key=lambda board: isinstance(board.person, bool))
    return best._replace(paths=tuple(each.paths[0] for each in fitting if each[1:] == best[1:]))


def _is_a_lone_mark(cells: list[object], cell: Cell) -> bool:
    """A program that has begun may let the person play on its own mark."""
    return cells.count(cells[cell]) == 1 and len(set(cells)) == 2


def _has_one_mark(cells: list[object], keys: Mapping[Cell, Answers]) -> bool:
    """Whether the one cell that can't be played is unlike the others, which may be numbered."""
    [odd] = [mark for cell, mark in enumerate(cells) if cell not in keys]
    is_numbered = len(set(cells)) == 9 and all(str(mark).strip().isdigit() for mark in cells)
    return cells.count(odd) == 1 and not is_numbered


def _spellings(prompt: Reply) -> Iterator[list[Answers]]:
    """Each has what to type for the nine cells, in any order."""
    labels = [list(map(str, cells)) for cells in prompt["boards"].values() if len(set(cells)) == 9]
    for keys in (*_KEYS[:2], *prompt["keys"], *labels):
        yield [(key,) for key in keys]
    for rows, columns in _AXES:
        for form in _FORMS if rows == columns else _FORMS[:4]:
            yield [tuple(form.format(row, c).split("\n")) for row in rows for c in columns]
    for keys in _KEYS[2:]:
        yield [(key,) for key in keys]
