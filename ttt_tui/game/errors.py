"""What can be wrong with what a user gives us. Every message is fit to show as it is."""

from typing import Self


class InputError(ValueError):
    """Input that can't be used. The advice names options, so it only holds on the command line."""

    kind = "unreadable"

    def __init__(self, cause: str = "", advice: str = "") -> None:
        super().__init__(f"{cause}; {advice}" if advice else cause)
        self.cause = cause
        self.advice = advice

    def at(self, place: str) -> Self:
        """The same error, with its place in front, as in "line 3"."""
        return type(self)(f"{place}: {self.cause}", self.advice)


class UnreadableError(InputError):
    """Text that is no board, move or set of rules, or that can be read in two ways."""


class IncompleteError(UnreadableError):
    """A board whose last rows, or closing brackets, are missing."""


class ImpossibleError(InputError):
    """A position or move that was understood, but can't happen in a game."""

    kind = "impossible"


class RefusedError(InputError):
    """A request that does not apply just now, or that must be repeated to take effect."""


class UnavailableError(InputError):
    """Something that the system does not give us, such as a port or a folder."""


def printable(text: str) -> str:
    """Replace whatever a terminal would obey rather than show."""
    return "".join(char if char.isprintable() else "?" for char in text)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made short and harmless enough to stand in a message."""
    text = text.replace("\t", " ")
    return f"'{printable(text if len(text) <= limit else text[: limit - 3] + '...')}'"


def quoted_path(path: object) -> str:
    """As `quoted`, with room for a file's whole path."""
    return quoted(str(path), 200)
