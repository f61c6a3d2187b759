"""Checks one engine on every position of ordinary 3x3.

submissions, sources, work       an engine, what it defines, and the files that belong to it
checking, options                the steps of one check, and its settings
sandbox, installed, probe        confine an engine to its own work, and see that this holds
cleanup                          leaves no process and no private folder behind
fitting, runner, child, asking   ask the engine, in a process of its own
host/                            what runs in that process
blame, diagnosis                 which function is at fault, and which usual mistake fits
tracing, calls, recursion/       the first wrong call in an engine's own search
grade, marks                     what a check comes to, and the points that it earns
report, fields                   the results as text and as JSON
"""
