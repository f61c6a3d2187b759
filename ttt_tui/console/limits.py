"""The limits on a process: an engine that is being checked, or a guest."""

import sys
from collections.abc import Callable

# A guest is a visitor to the server, or anyone who plays with `--guest`.
THINKING_LIMIT = 10.0
"""The seconds of the processor that one piece of work may have before it pauses."""

SEARCH_MEGABYTES = 40
MEMORY_MEGABYTES = 256


def limit_memory(megabytes: int) -> bool:
    """False if the system has no such limit, as on Windows, or refuses it, as macOS may."""
    try:
        import resource

        lower_limit(resource.RLIMIT_CORE, 0)
        lower_limit(resource.RLIMIT_DATA, megabytes << 20)
    except (ImportError, ValueError, OSError):
        return False
    return True


def limit_file_size(megabytes: int) -> None:
    """This needs a Unix system."""
    import resource

    lower_limit(resource.RLIMIT_FSIZE, megabytes << 20)


def lower_limit(kind: int, limit: int) -> None:
    """Set one of the limits of `resource` for good, unless it is lower already."""
    import resource

    hard = resource.getrlimit(kind)[1]
    lowest = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
    resource.setrlimit(kind, (lowest, lowest))


def can_limit_memory(megabytes: int) -> bool:
    """A limit can't be lifted again, so another process tries it."""
    import subprocess

    command = [sys.executable, "-P", __file__, str(megabytes)]
    return subprocess.run(command, check=False).returncode == 0


def confine_process(warn: Callable[[str], object]) -> None:
    """From now on, this process can't outgrow its memory, and leaves no cache or core file."""
    sys.dont_write_bytecode = True
    if not limit_memory(MEMORY_MEGABYTES):
        warn("this system does not limit a guest's memory, so the game goes on without that limit")


if __name__ == "__main__":
    sys.exit(not limit_memory(int(sys.argv[1])))
