"""The base classes of the screens. Each has what several tabs share."""
