"""The transposition table: proven answers, in a bounded space. Forgetting one costs only time."""

_BYTES_AN_ANSWER = 130
_LARGEST_PAGE = 170_000
"""Python resizes or frees a page in one step, and the stop can't be polled meanwhile."""


class TranspositionTable:
    """For each position, the most moves known to be too few to win, and the fewest that do.

    The first is kept under the position's key, and the second under `~key`, which is negative.
    There is a page for each number of empty cells and each side to move.
    """

    def __init__(self, size: int, megabytes: float) -> None:
        self._capacity = megabytes * 1e6 / _BYTES_AN_ANSWER
        self._pages: list[dict[int, int]] = [{} for _ in range(2 * size + 2)]
        self.answers = 0

    def recall(self, page: int, key: int, moves: int) -> int | None:
        """The fewest moves known to win, if so many are enough; 0 if they are too few."""
        answers = self._pages[page]
        if moves <= answers.get(key, 0):
            return 0
        enough = answers.get(~key)
        return enough if enough and enough <= moves else None

    def keep(self, page: int, key: int, moves: int, wins: bool) -> None:
        """Remember whether the attacker wins within so many moves."""
        answers = self._pages[page]
        key = ~key if wins else key
        self.answers += key not in answers
        answers[key] = moves
        if self.answers > self._capacity or len(answers) > _LARGEST_PAGE:
            # Emptying the fullest page spares the few early positions, which cost the most.
            fullest = max(self._pages, key=len)
            self.answers -= len(fullest)
            fullest.clear()
