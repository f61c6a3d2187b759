"""Rules that a source states beside a board or a game, as our own output does.

Only the command line sets the rules. Where a source states others, its board is refused, since an
answer for the wrong rules would look just like a right one.
"""

import re
from collections.abc import Mapping

from ttt_tui.game import Rules, UnreadableError


def rules_in_fields(fields: Mapping[str, object]) -> str:
    """The rules that an object's fields state, written as options."""
    k = f" --k {fields['k']}" if "k" in fields else ""
    return k + (" --misere" if fields.get("misere") in ("true", "1") else "")


def check_rules(text: str, rules: Rules) -> None:
    """Raise `UnreadableError` if a text has a `--k` or `--misere` that the rules lack."""
    if "--" not in text:
        return
    stated = re.findall(r"--k [3-6]\b|--misere\b", text.replace("=", " "))
    present = (f"--k {rules.k}", "--misere" if rules.misere else "")
    if wanted := " ".join(option for option in stated if option not in present):
        raise UnreadableError("this states other rules than the present ones", f"give {wanted}")
