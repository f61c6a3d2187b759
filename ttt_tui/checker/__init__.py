"""Checks one engine on every position of ordinary 3x3, or one game by playing it.

submissions, sources, work       an engine, what it defines, and the files that belong to it
checking, grading, options       the steps of one check, and its settings
sandbox, installed, probe        confine an engine to its own work, and see that this holds
process, child, allowance        its process, and the time that it may take
cleanup                          leaves no process and no private folder behind
fitting, runner, asking          ask an engine for its moves
programs, played/                find a console game, and play it at its own prompts
host/                            what runs in the engine's process
blame, diagnosis                 which function is at fault, and what the wrong moves share
tracing, recursion/              the first wrong call in an engine's own search
findings, grade, marks           what was seen, what a check comes to, and the points that it earns
report, fields                   the results as text and as JSON
"""
