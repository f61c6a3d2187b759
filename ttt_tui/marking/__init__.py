"""Checks other people's engines on every position of ordinary 3x3, and marks a class of them.

classes, layouts, archives       from a download to each student's work
submissions, sources             find the engines, without running any
checking, options                the steps of one check, and its settings
fitting, runner, child, asking   ask each engine, in a process of its own
host/                            what runs in that process
blame, diagnosis                 which function is at fault, and which usual mistake fits
tracing, calls, recursion/       the first wrong call in an engine's own search
grade, marks                     what a check comes to, and the points that it earns
report, fields, tables           the results as text, JSON and CSV
gradebooks, exports              put the marks into a file from Canvas or Moodle
starter, debugging/              the file that a student begins with, and the debugger
"""
