"""The limits on a guest: a visitor to the server, or anyone who plays with `--guest`."""

import sys

THINKING_LIMIT = 10.0
"""The most seconds of search for one position."""

SEARCH_MEGABYTES = 40
MEMORY_MEGABYTES = 256


def confine_process() -> None:
    """From now on, this process can't outgrow its memory, and leaves no cache or core file."""
    sys.dont_write_bytecode = True
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_DATA: MEMORY_MEGABYTES << 20, resource.RLIMIT_CORE: 0}
        for kind, limit in limits.items():
            hard = resource.getrlimit(kind)[1]
            lowest = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
            resource.setrlimit(kind, (lowest, lowest))
