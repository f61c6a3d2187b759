"""What the benchmarks share."""

import os
import select
import statistics
import tempfile
import time

import psutil

from tests.terminal import Terminal

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program has its bytecode.

ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "", "LANG": "C.UTF-8"}
LONGEST_WAIT = 60


def spread(seconds):
    """The median and the 95th percentile, in milliseconds."""
    p95 = statistics.quantiles(seconds, n=20)[-1]
    return f"median {statistics.median(seconds) * 1000:.1f} ms, 95th percentile {p95 * 1000:.1f} ms"


class Pty(Terminal):
    """A command at 80x24, with a data folder of its own. No emulator reads along, to save time."""

    def __init__(self, *arguments, home=None, **options):
        self._folder = tempfile.TemporaryDirectory()
        self.began = time.perf_counter()
        env = ENVIRONMENT | {"TTT_TUI_HOME": str(home or self._folder.name)}
        super().__init__(*arguments, env=env, **options)

    def feed(self, data):
        self.output += data

    def until(self, marker):
        """The time at which some bytes come."""
        self.output = b""
        deadline = time.perf_counter() + LONGEST_WAIT
        while marker not in self.output:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{marker!r} did not come in {LONGEST_WAIT} s")
            self.read(1)
        return time.perf_counter()

    def key(self, keys, quiet=0.03):
        """The seconds to the last byte of the answer, and how many bytes there were."""
        began = last = time.perf_counter()
        self.send(keys)
        size = 0
        while select.select([self.master], [], [], quiet if size else 5)[0]:
            size += len(os.read(self.master, 65536))
            last = time.perf_counter()
        return last - began, size

    def listen(self, seconds):
        """How many bytes come in some time."""
        self.output = b""
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            self.read()
        return len(self.output)

    @property
    def processor_seconds(self):
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    @property
    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6


def first_frame(*arguments, **options):
    with Pty(*arguments, **options) as game:
        return game.until(b"quit") - game.began
