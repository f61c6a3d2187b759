"""Linux's Landlock, by which a process gives up all files but some, for itself and its children.

The numbers are those of `linux/landlock.h`. Each version of Landlock governs more than the last.
"""

import ctypes
import os
import struct
from collections.abc import Sequence

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_GET_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_READING = _EXECUTE | _READ_FILE | _READ_FOLDER
_RIGHTS_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_NUMBER_OF_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}
"""How many rights over files a version knows. The later ones know at least 16."""
_SCOPE_SIGNALS = 2

VERSION_WITH_SIGNALS = 6
"""From this version, in Linux 6.12, a process may signal only those that are confined with it."""

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: object) -> int:
    """Call a function of the C library. Raises `OSError` if that fails."""
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version() -> int:
    return call("syscall", _CREATE_RULESET, 0, 0, _GET_VERSION)


def restrict_files(readable: Sequence[str], writable: Sequence[str], version: int) -> None:
    """Each path stands for itself and for all that is below it."""
    everything = (1 << _NUMBER_OF_RIGHTS.get(version, 16)) - 1
    scope = _SCOPE_SIGNALS if version >= VERSION_WITH_SIGNALS else 0
    governed = struct.pack("QQQ", everything, 0, scope)
    ruleset = call("syscall", _CREATE_RULESET, governed, len(governed), 0)
    for paths, rights in ((readable, _READING), (writable, everything)):
        for path in filter(os.path.exists, paths):
            place = os.open(path, os.O_PATH)
            allowed = rights if os.path.isdir(path) else rights & _RIGHTS_OF_A_FILE
            rule = struct.pack("=Qi", allowed, place)
            call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
            os.close(place)
    call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
