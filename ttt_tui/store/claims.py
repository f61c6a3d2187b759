"""Which games are being played just now, by any copy of the program.

A copy locks one byte of a shared, empty file for each game that it plays. The system lifts the
lock when the process ends, however it ends, so a claim can't go stale.
"""

import sys
from contextlib import suppress
from pathlib import Path

_BYTES = 2**31 - 1

_owners: dict[tuple[Path, int], "Claims"] = {}
"""The system never finds a process's own locks in its way, so two stores in one also look here."""


class Claims:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = (folder / "playing.lock").open("ab", buffering=0)
        # Where the file system has no locks, SQLite reports "busy" for ever. This raises instead.
        self.is_claimed_elsewhere(0)

    def claim(self, game_id: int) -> bool:
        """Make a game this copy's own. False if another copy is playing it."""
        if (self._folder, game_id) not in _owners:
            try:
                self._lock(game_id, True)
            except (BlockingIOError, PermissionError):
                return False
        return _owners.setdefault((self._folder, game_id), self) is self

    def is_claimed_elsewhere(self, game_id: int) -> bool:
        if self._owns(game_id):
            return False
        is_free = self.claim(game_id)
        self.release(game_id)
        return not is_free

    def release(self, game_id: int) -> None:
        if self._owns(game_id):
            del _owners[self._folder, game_id]
            self._lock(game_id, False)

    def close(self) -> None:
        for _, game_id in list(_owners):
            with suppress(OSError):
                self.release(game_id)
        self._file.close()

    def _owns(self, game_id: int) -> bool:
        return _owners.get((self._folder, game_id)) is self

    def _lock(self, game_id: int, held: bool) -> None:
        if sys.platform == "win32":
            import msvcrt

            self._file.seek(game_id % _BYTES)
            msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            operation = fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN
            fcntl.lockf(self._file, operation, 1, game_id % _BYTES)
