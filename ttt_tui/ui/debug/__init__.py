"""The screen of `ttt-tui debug`."""
