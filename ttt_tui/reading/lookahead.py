"""Looking ahead in a stream, by a bounded number of items."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

SAMPLE_SIZE = 200

Idle = Callable[[], bool] | None
"""Tells that no further line is on its way, so that the writer may be waiting for an answer."""


class Lookahead(Iterator[T]):
    """An iterator that takes items back."""

    def __init__(self, items: Iterable[T], idle: Idle = None) -> None:
        self._items = iter(items)
        self._idle = idle
        self._returned: list[T] = []

    def __next__(self) -> T:
        return self._returned.pop() if self._returned else next(self._items)

    def put_back(self, items: Sequence[T]) -> None:
        """Make some items the next ones, in their order."""
        self._returned += reversed(items)

    def peek(self, wanted: Callable[[T], object]) -> T | None:
        """The next wanted item, which stays in the stream. The items before it are dropped."""
        for item in filter(wanted, self):
            self._returned.append(item)
            return item
        return None

    def sample(self, first: T, is_enough: Callable[[list[T]], bool] = bool) -> list[T]:
        """`first` and the items after it, which stay in the stream.

        A writer who may be waiting for an answer is not asked for more than is enough.
        """
        items = [first]
        while len(items) < SAMPLE_SIZE and not (self._idle and self._idle() and is_enough(items)):
            if (item := next(self, None)) is None:
                break
            items.append(item)
        self.put_back(items[1:])
        return items
