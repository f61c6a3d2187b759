"""Rules that a source states beside a board or a game, as our own output does.

Only the command line sets the rules. Where a source states others, its board is refused, since an
answer for the wrong rules would look just like a right one.
"""

import re
from collections.abc import Mapping

from ttt_tui.game.errors import UnreadableError
from ttt_tui.game.rules import SIDES, make_rules
from ttt_tui.reading.marks import Spelling
from ttt_tui.reading.options import Options


def rules_in_fields(fields: Mapping[str, object]) -> str:
    """The rules that an object's fields state, written as options."""
    k = f" --k {fields['k']}" if "k" in fields else ""
    return k + (" --misere" if fields.get("misere") in ("true", "1") else "")


def other_rules_error(
    text: str, shape: tuple[int, int], options: Options
) -> UnreadableError | None:
    """The error for a text that has `--k` or `--misere`, if the options say otherwise."""
    if "--" not in text or not all(side in SIDES for side in shape):
        return None
    k = re.search(r"--k[ =]([3-6])\b", text)
    wanted = [f"--k {k[1]}"] if k and int(k[1]) != (options.k or make_rules(*shape).k) else []
    if re.search(r"--misere\b", text) and not options.misere:
        wanted.append("--misere")
    if not wanted:
        return None
    return UnreadableError(
        "this states other rules than the present ones", f"give {' '.join(wanted)}"
    )


def held_to_the_rules(
    board: Spelling | UnreadableError, text: str, options: Options
) -> Spelling | UnreadableError:
    """The board, or the error for a text beside it that states other rules."""
    if isinstance(board, UnreadableError):
        return board
    shape = (board.width, len(board.cells) // board.width)
    return other_rules_error(text, shape, options) or board
