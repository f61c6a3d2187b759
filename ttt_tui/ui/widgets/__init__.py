"""Widgets draw the state that a screen gives them. They hold no rules."""
