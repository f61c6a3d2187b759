"""What lasts between runs: games, settings and progress, in one SQLite file.

database  opens the file, migrates it, and sets a damaged one aside
fields    positions and moves as a row holds them
rows      games to rows and back
settings  the same for the settings
progress  the same for puzzles, the ladder and the lessons
listing   the saved games and the record, in words
claims    which games the running copies are playing
disk      runs jobs on the file, and carries on in memory when that fails
query     an answer from the file that is kept up to date
store     the thread that does all reading and writing, so that no key waits for the disk
journal   saves a match as it is played
"""
