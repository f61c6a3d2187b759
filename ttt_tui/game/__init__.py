"""The rules of the game, as immutable values. No search and no input or output."""
