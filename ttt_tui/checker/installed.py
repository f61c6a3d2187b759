"""Where Python, its packages and the system's programs lie. A confined engine may read those."""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from glob import glob
from pathlib import Path

import ttt_tui

_SYSTEM = (
    "/usr/share",
    "/usr/local/share",
    "/nix/store",
    "/snap",
    "/opt/homebrew",
    "/home/linuxbrew/.linuxbrew",
    "/usr/local/Cellar",
    "/usr/local/opt",
    "/System/Library",
    "/System/Cryptexes",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Apple",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Library/Java",
    "/etc/ld.so.*",
    "/etc/localtime",
    "/etc/passwd",
    "/etc/nsswitch.conf",
    "/etc/mime.types",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
    "/etc/java*",
    "/etc/perl",
    "/etc/python*",
    "/proc/self",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/cgroups",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
)
_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
"""What an installation holds. Whatever else is in its folder may be the user's own."""


def installed(programs: Sequence[Path], private: Sequence[Path]) -> list[Path]:
    """The places, with those that some further programs need. None of them holds a private path."""
    places = [*_usual_places(), *(place for each in programs for place in _around(each.parent))]
    holders = {holder for path in private for holder in (path, *path.parents)}
    return [place for place in dict.fromkeys(places) if place not in holders]


@cache
def _usual_places() -> list[Path]:
    # Python's path may have the folder that we run in, or a clone that we are installed from.
    package = Path(ttt_tui.__file__).resolve().parent
    is_a_clone = (package.parent / "pyproject.toml").exists()
    not_installed = {Path.cwd(), package.parent} if is_a_clone else {Path.cwd()}
    places = [Path(each) for pattern in _SYSTEM for each in glob(pattern)]
    places += {Path(each).resolve() for each in sys.path} - not_installed
    for prefix in ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix):
        places += _around(Path(prefix, "bin"))
    for folder in filter(os.path.isabs, os.get_exec_path()):
        places += _around(Path(folder))
    return [package, *places]


def _around(folder: Path) -> Iterator[Path]:
    """What the programs in a folder need, if that is the folder of an installation."""
    if folder.name == "shims":  # A manager of versions, such as pyenv, owns the folder above.
        yield folder.parent.resolve()
    elif folder.name in ("bin", "sbin"):
        parts = (folder.parent / name for name in _PARTS)
        yield from (part.resolve() for part in parts if os.path.exists(part))
