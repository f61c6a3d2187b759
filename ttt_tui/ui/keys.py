"""What each letter means. A letter has one meaning in the whole app.

The tabs' letters are in `tabs`. The letters a to f name the board's columns.
"""

from textual.binding import Binding

_KEYS = {
    "left": "left,h",
    "down": "down,j",
    "up": "up,k",
    "right": "right,l",
    "undo": "u",
    "redo": "r",
    "hint": "i",
    "scores": "s",
    "new_game": "n",
    "open": "o",
    "copy": "y",
    "rematch": "m",
    "friend": "w",
    "theme": "x",
    "play_from_here": "z",
    "quit": "q,ctrl+c",
}


def bind(
    meaning: str, action: str, footer: str = "", about: str = "", shown_as: str = ""
) -> Binding:
    """A binding of the keys that have a meaning, which is also its `id`.

    The footer shows `footer`. Help and the command palette show `about`.
    """
    return Binding(
        _KEYS[meaning],
        action,
        footer,
        show=bool(footer),
        key_display=shown_as or None,
        tooltip=about,
        id=meaning,
    )


def name_of(action: str, parameters: tuple[object, ...]) -> str:
    """What is asked for, as in "undo", whether by an action of that name or by a request."""
    return str(parameters[0]) if action == "request" else action
