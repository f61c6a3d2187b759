"""Two seats, their watchers and their requests. Nothing here knows of SSH or of a screen.

rooms  all of a server's rooms, and the requests that reach them
room   one room's game, and the requests that change it
seats  who sits where, and how a player who was cut off gets their seat back
view   a room as one visitor sees it, with what they may do and see
lobby  the requests that a visitor can send
attendance  the model of a visitor who is in a room
names  the names of users and rooms, and invitations
words  the sentences about a room
"""
