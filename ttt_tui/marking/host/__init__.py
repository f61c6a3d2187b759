"""What runs in an engine's own process.

main        sets the limits, and starts a command or a file
serving     answers the checker's requests about a file
loading     imports a student's file, without the part that starts a game
assignment  checks the other functions of CS50's assignment
"""
