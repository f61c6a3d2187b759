"""The rules of the game, as immutable values. No search and no input or output."""

from ttt_tui.game.cells import Cell, Mask, cells_of, mask_of
from ttt_tui.game.errors import (
    ImpossibleError,
    IncompleteError,
    InputError,
    RefusedError,
    UnavailableError,
    UnreadableError,
    printable,
    quoted,
    quoted_path,
)
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.legality import infer_position
from ttt_tui.game.notation import (
    USUAL,
    Numbering,
    WrittenMove,
    move_number,
    parse_cell,
    split_moves,
)
from ttt_tui.game.position import EMPTY, Player, Position
from ttt_tui.game.rules import CLASSIC, COLUMNS, SIDES, Rules, lines_among, make_rules
from ttt_tui.game.symmetry import canonical, orientations, symmetries
from ttt_tui.game.tree import GameTree, common_plies

__all__ = [
    "CLASSIC",
    "COLUMNS",
    "EMPTY",
    "SIDES",
    "USUAL",
    "Cell",
    "Game",
    "GameTree",
    "ImpossibleError",
    "IncompleteError",
    "InputError",
    "Mask",
    "Moves",
    "Numbering",
    "Player",
    "Position",
    "RefusedError",
    "Rules",
    "UnavailableError",
    "UnreadableError",
    "WrittenMove",
    "canonical",
    "cells_of",
    "common_plies",
    "infer_position",
    "lines_among",
    "make_rules",
    "mask_of",
    "move_number",
    "orientations",
    "parse_cell",
    "printable",
    "quoted",
    "quoted_path",
    "split_moves",
    "symmetries",
]
