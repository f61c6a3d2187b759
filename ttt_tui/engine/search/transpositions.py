"""The transposition table: proven answers, in a bounded space. Forgetting one costs only time."""

_BYTES_AN_ANSWER = 130
_LARGEST_PAGE = 170_000
"""Python resizes or frees a page in one step, and the stop can't be polled meanwhile."""
_ANSWERS_BETWEEN_TRIMS = 1024

# Both bounds go into one number, which takes less room than a pair: enough * _BASE + too_few.
_BASE = 64
_NOTHING_KNOWN = (_BASE - 1) * _BASE


class TranspositionTable:
    """For each position, the most moves known to be too few to win, and the fewest that do.

    There is a page for each number of empty cells and each side to move.
    """

    def __init__(self, size: int, megabytes: float) -> None:
        self._capacity = int(megabytes * 1e6 / _BYTES_AN_ANSWER)
        self._pages: list[dict[int, int]] = [{} for _ in range(2 * size + 2)]
        self._until_trim = 0

    def __len__(self) -> int:
        return sum(map(len, self._pages))

    def recall(self, page: int, key: int, moves: int) -> int | None:
        """The fewest moves known to win, if so many are enough; 0 if they are too few."""
        bounds = self._pages[page].get(key)
        if bounds is None:
            return None
        enough, too_few = divmod(bounds, _BASE)
        if moves <= too_few:
            return 0
        return enough if moves >= enough else None

    def keep(self, page: int, key: int, moves: int, wins: bool) -> None:
        """Remember whether the attacker wins within so many moves."""
        self._until_trim -= 1
        if self._until_trim < 0:
            self._trim()
        answers = self._pages[page]
        enough, too_few = divmod(answers.get(key, _NOTHING_KNOWN), _BASE)
        answers[key] = moves * _BASE + too_few if wins else enough * _BASE + moves

    def _trim(self) -> None:
        """Empty the fullest page. That spares the few early positions, which cost the most."""
        self._until_trim = min(_ANSWERS_BETWEEN_TRIMS, self._capacity // 8)
        while len(self) > self._capacity or max(map(len, self._pages)) > _LARGEST_PAGE:
            max(self._pages, key=len).clear()
