"""A limit on the memory of a process: an engine that is being checked, or a guest."""

import sys


def limit_memory(megabytes: int) -> bool:
    """False if the system has no such limit, as on Windows, or refuses it, as macOS may."""
    if sys.platform == "win32":
        return False
    try:
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, megabytes << 20)):
            hard = resource.getrlimit(kind)[1]
            lowest = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
            resource.setrlimit(kind, (lowest, lowest))
    except (ImportError, ValueError, OSError):
        return False
    return True


def can_limit_memory(megabytes: int) -> bool:
    """A limit can't be lifted again, so another process tries it."""
    import subprocess

    command = [sys.executable, "-P", __file__, str(megabytes)]
    return subprocess.run(command, check=False).returncode == 0


if __name__ == "__main__":
    sys.exit(not limit_memory(int(sys.argv[1])))
