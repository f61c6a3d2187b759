"""Text in: boards and games as people write them.

Boards are read in three stages, which `source` joins. No stage imports a later one.

1. Text to records. A record is a line, or a value in brackets.
       lines, brackets, records
2. Records to cells. `boards` sends each record to the reader for its form.
       cells        a board on one line        rows, grids                a board on several lines
       values       lists and objects          tables, columns, headers   a board among other fields
       titles       what stands before it      sides                      words for the side to move
3. Cells to positions.
       positions

The stages share `options`, `marks` (the spellings of a cell) and `lookahead` (a bounded sample).
`games` reads moves, `game_files` a game on each record, and `pasted` what is typed into the game.
`stated_rules` refuses a board or a game whose source names other rules than the options do.
Nothing is evaluated as code. docs/commands.md states the rules. Patterns that a plain position does
not need are kept as text, so that a command starts without compiling them.
"""
