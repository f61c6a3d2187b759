"""Makes sense of the calls that were recorded in someone else's search.

What a function does is told from what it returned. No name counts, but for CS50's eight.

records      the calls, as a tree with a position at each
conventions  what each function's results mean: whose view, which scale, which part of a pair
moves        which calls choose the move, and how they write it
sides        for which player a call was asked to search
helpers      whether a function about the rules gave the right answer
comparison   each call beside the truth, and the way down to the first wrong one
explanation  the words and the line for what went wrong there
slips        a missing `return`, a copy that shares its rows, and a crash
"""
