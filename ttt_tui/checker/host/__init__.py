"""What runs in an engine's own process.

main             sets the limits, and starts a command, a file or a game
linux            confines the process, by way of landlock and seccomp
link, failures   the conversation with the checker, and a program's error as it is told there
loading          imports a student's file, and puts right functions in place of its own
statements       runs a file or a notebook, without the statements that start a game
notebooks        gives a notebook the shell that Jupyter uses
serving          answers the checker's requests about a file that has `minimax(board)`
specification    the rules of CS50's assignment, and functions that keep them
assignment       tries one of the student's functions against those rules
prompts, boards  run a console game, answer its prompts, and watch its board
recording        records the calls that a program makes for one move
"""
