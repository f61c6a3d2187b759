"""The stages of the reader don't reach into one another."""

from tests.test_architecture import imports

SHARED = {"options", "marks", "lookahead", "stated_rules"}
TO_RECORDS = {"lines", "brackets", "records"}
TO_CELLS = {"boards", "cells", "rows", "grids", "values"}
TO_CELLS |= {"tables", "columns", "headers", "titles", "sides"}
USERS_OF_THE_STAGES = {"source", "games", "game_files", "pasted"}

ALLOWED = (
    dict.fromkeys(SHARED, SHARED)
    | dict.fromkeys(TO_RECORDS, TO_RECORDS)
    | dict.fromkeys(TO_CELLS, SHARED | TO_CELLS | {"records", "brackets"})
    | {"positions": SHARED}
)


def test_no_stage_imports_a_later_one():
    for file, name in imports("reading"):
        if name[:2] == ["ttt_tui", "reading"] and file.stem not in USERS_OF_THE_STAGES:
            assert name[2] in ALLOWED[file.stem], file.name
