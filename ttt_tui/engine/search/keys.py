"""One key for a position in all of its orientations, since turning a board changes no answer."""

from struct import Struct

from ttt_tui.game import Rules, symmetries

Keys = int
"""A position under each symmetry, side by side in 64 bits each.

Each is a number in base 3 with a digit for each cell: 1 for the attacker, and 2 for the defender.
"""


class KeyMaker:
    """A move adds `attacker[cell]` or `defender[cell]` to the keys."""

    def __init__(self, rules: Rules) -> None:
        turns = symmetries(rules)
        self._layout = Struct(f"<{len(turns)}Q")
        self.attacker = [
            int.from_bytes(self._layout.pack(*(3 ** turn[cell] for turn in turns)), "little")
            for cell in range(rules.size)
        ]
        self.defender = [2 * keys for keys in self.attacker]

    def key(self, keys: Keys) -> int:
        """The least of the keys, which is the same in every orientation."""
        least: int = min(self._layout.unpack(keys.to_bytes(self._layout.size, "little")))
        return least
