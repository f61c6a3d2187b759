"""One module for each screen. A screen turns keys into calls, and state into widgets."""
