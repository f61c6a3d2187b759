"""`ttt-tui debug`, without its screen.

starter       the file of blanks that a student begins with
debugger      the model: it watches the file, and holds the mistake that is being looked at
live_check    one check in a thread, whose findings can be read while it runs
call_outline  a recorded search, as rows that can be selected and opened
advice        the words: how the engine stands, and what to look at next
"""
