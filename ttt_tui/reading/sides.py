"""The side to move, where a title or a field states it.

Words such as `turn` and `O to move` are sure. Words such as `player` may mean who has just moved.
An unsure side only matters if it could be O, since X is to move wherever either could be.
"""

import re
from collections.abc import Iterable

from ttt_tui.game import Player
from ttt_tui.reading.marks import Marks, StatedSide

_SURE = (
    r"(?:current|next|active)\W?(?:player|side|turn|mark|symbol)|(?:whose?\W?|player\W?)?turn"
    r"|(?:player\W?|side\W?|next\W?)?to\W?(?:move|play)|next"
)
_YES_OR_NO = r"(?:is ?)?(?:[xo]|circle|cross)(?:'?s)? ?(?:is ?)?(?:next|turn|to ?move|to ?play)"
_UNSURE = r"(?:first|starting)? ?player|side|mover|current|who|mark|symbol|first|starter|next ?move"
SIDE_NAME = rf"({_SURE}|{_YES_OR_NO}|{_UNSURE})\??"

_MAYBE_O = StatedSide(Player.O, is_sure=False)
_NAMES = {"cross": "x", "crosses": "x", "circle": "o", "nought": "o", "noughts": "o"}
_AS_A_FIELD = rf"\b({_SURE}|{_YES_OR_NO})\W{{1,9}}(?:is |player )?([xo]|true|false)\b"
_AS_A_SENTENCE = (
    r"\b([xo])\)?(?:'?s (?:move|go)|(?:'?s| is)? (?:to (?:move|play|go)|turn|(?:\w+s )?next))\b"
)
_SECOND_PLAYER = r"\b(player ?2|second player)\b|\b(turn|to move|next|player) ?[:=] ?(0|2|-1)\b"


def side_in_fields(pairs: Iterable[tuple[str, object]], marks: Marks) -> StatedSide | None:
    """The side that some fields' names and values give. The first sure one counts."""
    sides = [
        _side_in_a_field(found[1], str(value), marks)
        for name, value in pairs
        if (found := re.fullmatch(SIDE_NAME, name.replace("_", " ")))
    ]
    return max(filter(None, sides), key=lambda side: side.is_sure, default=None)


def side_in_words(text: str, marks: Marks) -> StatedSide | None:
    """The side that words such as `O to move` or `turn: O` give."""
    if not re.search("turn|move|play|next|go|current|active", text):
        return None
    text = _with_letters(text, marks)
    sentence = re.search(_AS_A_SENTENCE, text)
    pairs = re.findall(_AS_A_FIELD, text) + ([("turn", sentence[1])] if sentence else [])
    return side_in_fields(pairs, marks)


def side_in_a_title(text: str, marks: Marks) -> StatedSide | None:
    """As `side_in_words`, but any other title that names O alone may mean that O is to move."""
    letters = re.findall(r"\b[xo]\b", _with_letters(text, marks))
    names_o = "x" not in letters and (letters or re.search(_SECOND_PLAYER, text))
    is_a_header = re.search(r"[,;\t|].*[,;\t|]", text)
    return side_in_words(text, marks) or (_MAYBE_O if names_o and not is_a_header else None)


def _with_letters(text: str, marks: Marks) -> str:
    """A text in which each word or sign for a player is `x` or `o`."""

    def letter(word: re.Match[str]) -> str:
        is_a_mark = word[0] in marks.players and not word[0].isdigit()
        return marks.meanings[word[0]].lower() if is_a_mark else _NAMES.get(word[0], word[0])

    return re.sub(r"\w+|\S", letter, text.replace("_", " "))


def _side_in_a_field(name: str, value: str, marks: Marks) -> StatedSide | None:
    value = value.strip(" '\"").removeprefix("player").strip(" ._")
    value = _NAMES.get(value, value)
    if re.fullmatch(_YES_OR_NO, name):
        is_o = bool(re.match(r"(is ?)?(o|circle)", name)) == (value in ("true", "yes", "1"))
        is_an_answer = re.fullmatch("true|yes|1|false|no|0", value)
        return is_an_answer and StatedSide(Player.O if is_o else Player.X, is_sure=True)
    is_sure = bool(re.fullmatch(_SURE, name))
    if value in marks.players or (value in ("2", "-1") and not re.match("next ?move", name)):
        # A whole number may count the moves, or be a cell, or be a player with either mark.
        return StatedSide(Player(marks.meanings.get(value, "O")), is_sure and not value.isdigit())
    # A name such as "Ann" may stand for either side.
    is_a_name = value not in marks.known and not value.isdigit()
    return _MAYBE_O if is_sure and is_a_name and name != "next" else None
