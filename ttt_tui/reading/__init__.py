"""Text in: boards and games as people write them.

Boards are read in three stages. Each takes only what the stage before it gives.

1. Text to records, in `records`. A record is a line, or lists and objects in brackets.
2. Records to cells, in `source`. It sends each record to `values`, `tables` or `grids`, and gives
   a `Spelling` for each board.
3. Cells to positions, in `positions`.

`games` reads moves, `game_files` a game on each record, and `pasted` what is typed into the game.
Nothing is evaluated as code, and where a text can be read in two ways the reader says so.
"""
