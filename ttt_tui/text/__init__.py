"""Text out, for every feature.

spans     text with a meaning for each piece, which a front end turns into colour
layout    wrapping spans, and placing them on a sheet
words     the words for scores, rules and results
board     a board as a few lines
reasons   why a move has its score, in a sentence
analysis  what `analyze` prints
verdict   what `judge` prints
"""
