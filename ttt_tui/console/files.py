"""Writes a file whole or not at all, and never at the cost of an earlier one."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path


def write_whole(file: Path, data: bytes) -> Path | None:
    """Returns the numbered name under which an earlier file is kept, if that differs.

    A pipe or a device is simply written to. Raises `OSError`, and then nothing has changed.
    """
    if file.exists() and not file.is_file():
        file.write_bytes(data)
        return None
    file = file.resolve() if file.is_symlink() else file
    has_an_earlier = file.exists()
    if has_an_earlier and file.read_bytes() == data:
        return None
    draft = file.with_name(f".ttt-tui-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as stream:
            if has_an_earlier:
                with suppress(OSError):  # Some file systems have no modes.
                    shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        kept = file.replace(_free_name(file)) if has_an_earlier else None
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return kept


def _free_name(file: Path) -> Path:
    """`marks.1.csv` for `marks.csv`, or else `marks.2.csv`, and so on."""
    names = (file.with_stem(f"{file.stem}.{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
