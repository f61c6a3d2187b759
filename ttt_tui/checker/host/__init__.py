"""What runs in an engine's own process.

main           sets the limits, and starts a command or a file
linux          confines the process, by way of landlock and seccomp
serving        answers the checker's requests about a file
loading        imports a student's file, and swaps its functions for right ones
games          finds the statements that start a game, which are left out
specification  the rules of CS50's assignment, and functions that keep them
assignment     tries one of the student's functions against those rules
recording      records the calls that the engine makes for one move
shapes         writes an adapter for an engine of another shape
"""
