"""What the game's widgets draw, at every size and with no screen."""

import re
from itertools import product

import pytest
from textual.events import Resize
from textual.geometry import Size

from tests.play.playing import ENGINE, begun, findings_of
from tests.reference import cell, position
from tests.ui.driving import playing
from ttt_tui.console.charset import Charset
from ttt_tui.engine.solver import never
from ttt_tui.engine.value import Value
from ttt_tui.game.position import Player
from ttt_tui.game.rules import SIDES, Rules
from ttt_tui.play.findings import findings_at
from ttt_tui.text.layout import width_of
from ttt_tui.text.spans import text_of
from ttt_tui.ui.drawing.grid import fit_grid, width_needed
from ttt_tui.ui.drawing.marks import mark_rows
from ttt_tui.ui.drawing.move_log import MoveLogText
from ttt_tui.ui.drawing.picture import picture_caption
from ttt_tui.ui.drawing.scores import bar_meaning, score_rows
from ttt_tui.ui.drawing.tile import Tile, tile_lines, tiles_of
from ttt_tui.ui.widgets.cell import CellView

READINGS = {
    Value(1, 3): ("+1 wins in 2", "+1 win", "+1", "win"),
    Value(1, 21): ("+1 wins in 11", "+1 win", "+1", "win"),
    Value(0, None): ("0 draw", "draw", "="),
    Value(-1, 4): ("−1 loses in 2", "−1 loss", "−1", "loss"),
    Value(-1, 1): ("−1 loses at once", "−1 loss", "−1", "loss"),
    Value(None, None): ("…",),
}
"""All the ways in which a tile may show a value."""


def reading(rows):
    """What a tile says, without its frame, its digit and its sign."""
    return " ".join(re.sub(r"[][‹┏┓┗┛━┃┌┐└┘─│7?]", " ", " ".join(rows)).split())


def grids():
    for width, height in product(SIDES, SIDES):
        rules = Rules(width, height)
        for room in product(range(width_needed(rules), 130), (9, 12, 15, 19, 30, 40)):
            yield rules, room, fit_grid(rules, *room)


def test_every_board_fits_its_room():
    for rules, (width, height), grid in grids():
        assert grid.left + rules.width * (grid.width + grid.gap_x) - grid.gap_x <= width
        assert grid.top + rules.height * (grid.height + grid.gap_y) - grid.gap_y <= height


def test_no_sign_or_word_is_cut_in_a_tile_of_any_size():
    sizes = {(grid.width, grid.height) for _, _, grid in grids() if grid.height < 8}
    for size, value, cursor, untinted in product(sizes, READINGS, (False, True), (False, True)):
        tile = Tile(value=value, key="7", sign="?", cursor=cursor)
        rows = list(map(text_of, tile_lines(tile, *size, Charset.UNICODE, untinted)))
        assert reading(rows) in READINGS[value], rows


def test_a_large_tile_has_large_digits_and_the_best_move_stands_out():
    start = position("XO./.O./..X")
    tiles = tiles_of(start, findings_at(start, ENGINE, never).analysis(start))
    rows = map(text_of, tile_lines(tiles[cell("c1")], 26, 12, Charset.UNICODE, untinted=False))
    assert [row.strip() for row in rows if row.strip()] == ["╺┓", "╺━╸ ┃", "╺┻╸", "loses in 1"]
    assert [tile.is_best for tile in tiles] == [each == cell("b3") for each in range(9)]


async def test_no_sign_is_cut_on_the_widest_board_at_any_width():
    fork = {"moves": "b3 a6 b4 c1 a3", "rules": {"size": (6, 6), "k": 3}}
    async with playing(**fork, side="both") as user:
        for size in (Size(width, height) for height in (12, 24) for width in range(40, 91)):
            await user.send(Resize(size, size))
            await user.settle()
            lines = user.lines
            for view in user.screen.query(CellView):
                x, y, width, height = view.region
                shown = reading(line[x : x + width] for line in lines[y : y + height])
                assert view.tile.mark or shown in ("−1 loses in 1", "−1 loss", "−1", "loss"), size


@pytest.mark.parametrize("side", range(4, 22, 2))
@pytest.mark.parametrize("player", Player)
def test_a_mark_is_the_same_when_it_is_mirrored(player, side):
    rows = mark_rows(player, side, side + 2, side // 2, Charset.UNICODE)
    sideways = str.maketrans("▘▝▖▗▌▐▞▚▛▜▙▟", "▝▘▗▖▐▌▚▞▜▛▟▙")
    upside_down = str.maketrans("▘▖▝▗▀▄▞▚▛▙▜▟", "▖▘▗▝▄▀▚▞▙▛▟▜")
    assert all(row.strip() for row in rows)
    assert [row[::-1].translate(sideways) for row in rows] == rows
    assert [row.translate(upside_down) for row in reversed(rows)] == rows


@pytest.mark.parametrize(
    ("moves", "ply", "caption"),
    [
        ("b2 a1", 2, "if O had passed"),
        ("a1 b1 a3", 2, "what could have followed"),
        ("a1 b1 b2", 2, ""),
        ("a1 b2 b1 c1 a2 a3", 5, ""),
    ],
)
def test_a_picture_of_what_did_not_happen_says_so(moves, ply, caption):
    game = begun(moves).match.game
    reason = findings_of(game).reason(game.positions[ply - 1], game.moves[ply - 1])
    assert picture_caption(reason, game.until(ply), game) == caption


def test_a_bar_says_whose_replies_it_counts_and_has_a_meaning_only_where_it_is_shown():
    start = position(".../.../...")
    findings = findings_at(start, ENGINE, never)
    analysis = findings.analysis(start)
    first = score_rows(analysis, findings, 31, viewer=1)[cell("a1")]
    assert text_of(first) == "a1  0 draw ■■■■■■■·"
    assert (bar_meaning(analysis, 31), bar_meaning(analysis, 20)) == (
        "■ ways for O to go wrong",
        "",
    )


def test_a_wide_list_gives_a_reason_once_for_the_moves_that_share_it():
    start = position(".O../..X./..../....")
    findings = findings_at(start, ENGINE, never)
    rows = score_rows(findings.analysis(start), findings, 120, viewer=1)
    assert 0 < sum("the draw" in text_of(row) for row in rows.values()) < 4 < len(rows)


@pytest.mark.parametrize(("width", "height", "count"), [(33, 9, 5), (33, 3, 3), (11, 9, 9)])
def test_the_log_shows_every_move_whole(width, height, count):
    tree = begun("a1 b1 c1 b2 b3 c3 a2 a3 c2").match.tree
    rows = MoveLogText(tree, None, findings_of(tree.main), ()).rows(width, height)
    assert len(rows) == count
    assert max(map(width_of, rows)) <= width
    assert "O b1?" in " ".join(map(text_of, rows))
