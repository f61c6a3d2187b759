"""Which games are being played just now, by any copy of the program.

A copy locks one byte of a shared, empty file for each game that it plays. The system lifts the
lock when the process ends, however it ends, so a claim can't go stale.
"""

import errno
import os
import sys
from pathlib import Path

_BYTES = 2**31 - 1

_held_here: set[tuple[Path, int]] = set()
"""The system never finds a process's own locks in its way, so two stores in one also look here."""


class Claims:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = os.open(folder / "playing.lock", os.O_RDWR | os.O_CREAT, 0o666)
        # Where the file system has no locks, SQLite reports "busy" for ever. This raises instead.
        try:
            if self.claim(0):
                self.release(0)
        except OSError:
            self.close()
            raise

    def claim(self, game_id: int) -> bool:
        """False if another copy is playing the game."""
        if game_id and (self._folder, game_id) in _held_here:
            return False
        try:
            self._lock(game_id, True)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):
                return False
            raise
        _held_here.add((self._folder, game_id))
        return True

    def release(self, game_id: int) -> None:
        _held_here.discard((self._folder, game_id))
        self._lock(game_id, False)

    def close(self) -> None:
        os.close(self._file)

    def _lock(self, game_id: int, held: bool) -> None:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(self._file, game_id % _BYTES, os.SEEK_SET)
            msvcrt.locking(self._file, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            operation = fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN
            fcntl.lockf(self._file, operation, 1, game_id % _BYTES)
