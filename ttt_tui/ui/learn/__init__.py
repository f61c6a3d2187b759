"""The Learn tab: the lessons, the explorer and the approximations."""
