"""What can be wrong with what a user gives us. Every message is fit to show as it is."""


class InputError(ValueError):
    """Input that can't be used."""

    kind = "unreadable"


class UnreadableError(InputError):
    """Text that is no board, move or set of rules, or that can be read in two ways."""


class ImpossibleError(InputError):
    """A position or move that was understood, but can't happen in a game."""

    kind = "impossible"


def printable(text: str) -> str:
    """Replace whatever a terminal would obey rather than show."""
    return "".join(char if char.isprintable() else "?" for char in text)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made short and harmless enough to stand in a message."""
    text = text.replace("\t", " ")
    return f"'{printable(text if len(text) <= limit else text[: limit - 3] + '...')}'"
