"""The side to move, where a title or a field states it."""

import re
from collections.abc import Iterable, Sequence

from ttt_tui.game.position import Player
from ttt_tui.reading.marks import NUMBERS, NUMBERS_FOR_O, Marks, Side

_SURE = (
    r"(?:current|next|active)\W?(?:player|side|turn|mark|symbol)|(?:whose?\W?|player\W?)?turn"
    r"|(?:player\W?|side\W?|next\W?)?to\W?(?:move|play)|next"
)
_YES_OR_NO = r"(?:is ?)?[xo](?:'?s)? ?(?:is ?)?(?:next|turn|to ?move|to ?play)"
_UNSURE = r"player|side|mover|current|who|mark|symbol|(?:first|starting) ?player|first|starter"
SIDE_NAME = rf"(?:{_SURE}|{_YES_OR_NO}|{_UNSURE})\??"

_SIDE_NAME = re.compile(SIDE_NAME)
_ANSWERS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_AS_A_FIELD = rf"\b({_SURE}|{_YES_OR_NO})\W{{1,9}}(?:is |player )?([xo]|true|false)\b"
_AS_A_SENTENCE = (
    r"\b([xo])\)?(?:'?s (?:move|go)|(?:'?s| is)? (?:to (?:move|play|go)|turn|(?:\w+s )?next))\b"
)


def side_in_fields(
    pairs: Iterable[tuple[str, str]], cells: Sequence[str], marks: Marks
) -> Side | None:
    """The side that names and values give for a board. A sure field outranks the others."""
    best = None
    for name, value in pairs:
        if _SIDE_NAME.fullmatch(name := name.replace("_", " ")) and not (best and best.is_sure):
            best = _side_in_a_field(name.rstrip("?"), value, cells, marks) or best
    return best


def side_in_words(text: str, marks: Marks) -> Side | None:
    """The side that words such as `O to move` or `turn: O` give."""
    if not ("t" in text or "v" in text or "y" in text):  # Every such wording has one of these.
        return None
    text = text.replace("_", " ")
    if side := side_in_fields(re.findall(_AS_A_FIELD, text), (), marks):
        return side
    sentence = re.search(_AS_A_SENTENCE, text)
    return Side(Player(sentence[1].upper()), is_sure=True) if sentence else None


def side_in_a_title(text: str, marks: Marks) -> Side | None:
    """As `side_in_words`, but any other title that names O alone may mean that O is to move."""
    names_only_o = set(re.findall(r"\b[xo]\b|[,;\t]", text)) == {"o"}
    return side_in_words(text, marks) or (Side(Player.O, is_sure=False) if names_only_o else None)


def _side_in_a_field(name: str, value: str, cells: Sequence[str], marks: Marks) -> Side | None:
    value = value.strip().removeprefix("player").strip(" ._")
    if re.fullmatch(_YES_OR_NO, name) and value in _ANSWERS:
        asked = Player(name.removeprefix("is").strip()[0].upper())
        return Side(asked if _ANSWERS[value] else asked.other, is_sure=True)
    is_sure = bool(re.fullmatch(_SURE, name))
    if not is_sure and not re.fullmatch(_UNSURE, name):
        return None
    if name in ("turn", "next") and NUMBERS.get(value, -1) >= 0:
        is_sure = False  # The number may count the moves, or be a cell.
    if value in marks.players:
        return Side(Player(marks.meanings[value]), is_sure)
    if NUMBERS.get(value) in NUMBERS_FOR_O:
        return Side(Player.O, is_sure and marks.players.isdisjoint(cells))
    return None
