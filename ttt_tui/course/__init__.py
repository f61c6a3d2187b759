"""The course: lessons that lead from "who won?" to alpha-beta.

lessons/     each lesson's words and positions, as a TOML file
lesson       those files, read into lessons and steps
exercises/   what a step asks, with the engine's verdict on every possible answer
pictures     the board or the tree that goes with a step
minimax      that search, in the simplest form, for the lessons to show
in_progress  a lesson that is being taken, for both front ends
words        the list of lessons, a row of choices, and the terms explained so far
plain        the same steps line by line, and a lesson as a text to read
"""
