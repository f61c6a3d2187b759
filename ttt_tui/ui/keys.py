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


def bind(keys: str, action: str, footer: str = "", about: str = "", shown_as: str = "") -> Binding:
    """`keys` is a letter's meaning, or else Textual's names for some keys. It is also the `id`.

    The footer shows `footer`. Help and the command palette show `about`.
    """
    return Binding(
        _KEYS.get(keys, keys), action, footer, key_display=shown_as, tooltip=about, id=keys
    )


def name_of(action: str, parameters: tuple[object, ...]) -> str:
    """What is asked for, as in "undo", whether by an action of that name or by a request."""
    return str(parameters[0]) if action == "request" else action
