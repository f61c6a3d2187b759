"""Two seats, their watchers and their requests. Nothing here knows of SSH or of a screen."""
