"""Runs the app on a real terminal, and keeps its input in order."""
