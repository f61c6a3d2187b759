"""Scores, the searches that prove them, the reasons for them, and the opponents."""
