"""Makes sense of the calls that were recorded in someone else's search.

records      the calls, as a tree with a position at each
conventions  what each function's results mean: whose view, which scale, which part of a pair
sides        for which player a call was asked to search
helpers      whether a function about the rules, such as `winner`, gave the right answer
comparison   each call beside the truth, and the way down to the first wrong one
causes       the words for what went wrong there
"""
