"""Confines this process on Linux, and with it every process that it starts."""

import ctypes
import struct
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from ttt_tui.checker.host import landlock, seccomp
from ttt_tui.console.limits import lower_limit

_MOST_PROCESSES = 256
"""Threads count too."""
_SET_NO_NEW_PRIVILEGES = 38
_CAPABILITIES_VERSION = 0x20080522
_MAY_READ_ANY_FILE = 1 << 2
_SIZE_OF_A_SEMAPHORE = 32


def confine(readable: Sequence[str], writable: Sequence[str]) -> None:
    """Raises `OSError` or `KeyError` if this kernel or this kind of processor can't do it."""
    import resource

    # The limit is on all of a user's processes, who can't have more than the whole system has.
    with open("/proc/loadavg") as file:
        running = int(file.read().split()[3].partition("/")[2])
    lower_limit(resource.RLIMIT_NPROC, running + _MOST_PROCESSES)
    landlock.call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _drop_capabilities()
    version = landlock.landlock_version()
    landlock.restrict_files(readable, writable, version)
    seccomp.restrict_calls(are_signals_confined=version >= landlock.VERSION_WITH_SIGNALS)


def _drop_capabilities() -> None:
    """Root keeps only the right to read other users' files, as far as Landlock allows them."""
    header = struct.pack("II", _CAPABILITIES_VERSION, 0)
    held = (ctypes.c_uint32 * 6)()
    landlock.call("capget", header, held)
    kept = [each & _MAY_READ_ANY_FILE for each in held[:3]]
    landlock.call("capset", header, struct.pack("6I", *kept, 0, 0, 0))


def prepare_multiprocessing() -> None:
    """Have `multiprocessing` work without a socket and without the shared folder `/dev/shm`.

    Its locks are put into memory that only this process and its forks share.
    """
    module = import_module("_multiprocessing")
    usual = module.SemLock

    class PrivateLock:
        SEM_VALUE_MAX = usual.SEM_VALUE_MAX

        def __new__(cls, kind: int, value: int, most: int, *_: object) -> Any:
            import mmap

            memory = (ctypes.c_char * _SIZE_OF_A_SEMAPHORE).from_buffer(
                mmap.mmap(-1, _SIZE_OF_A_SEMAPHORE)
            )
            in_use.append(memory)
            landlock.call("sem_init", memory, 1, value)
            return usual._rebuild(ctypes.addressof(memory), kind, most, None)

    in_use: list[object] = []
    vars(module)["SemLock"] = PrivateLock
    if sys.version_info >= (3, 14):  # From this version, workers are started by way of a socket.
        import multiprocessing

        multiprocessing.set_start_method("fork")
