"""Makes sense of the calls that were recorded in someone else's search.

What a function does is told from what it returned. No name counts, but for CS50's eight.

calls        an engine's functions and calls, with all that is known of each
records      the recording, as a tree of calls with a position at each
results      the plain values that a call was given, and gave
conventions  what each function's results mean: whose view, which scale, which part of a pair
moves        which calls choose the move, and how they write it
sides        for which player a call was asked to search
helpers      whether a function about the rules gave the right answer
comparison   each call beside the truth
causes       the way down to the first wrong call
explanation  the words and the line for what went wrong there
slips        a missing `return`, a copy that shares its rows, and a crash
"""
