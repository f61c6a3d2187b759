"""The SSH server on loopback. The clients run on the same machine, in this one process.

python -m benchmarks.server
"""

import asyncio
import gc
import os
import random
import statistics
import tempfile
import time
import warnings
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks import yardstick
from benchmarks.measuring import first_frame, spread
from tests.ssh.serving import Visitor, serving, until
from tests.terminal import DOWN, LEFT, RIGHT, UP

SECONDS = 15
ROUNDS = 5


class Client(Visitor):
    """It notes when bytes come. No emulator reads them."""

    def __init__(self, *_):
        self.output, self.last, self.framed = b"", 0.0, asyncio.Event()

    def feed(self, data):
        self.last = time.perf_counter()
        if b"quit" in data:
            self.framed.set()

    async def press_keys(self, seconds):
        """Two keys a second. Returns the wait for the last byte of each answer."""
        waits = []
        await asyncio.sleep(random.uniform(0, 0.5))
        for _, key in zip(range(2 * seconds), cycle((RIGHT, DOWN, LEFT, UP))):
            began = time.perf_counter()
            self.send(key)
            await asyncio.sleep(0.5)
            waits.append(self.last - began if self.last > began else 0.5)
        return waits


async def arrive(server, **options):
    client = await server.visit(kind=Client, **options)
    await client.framed.wait()
    return client


async def crowd(server, count, *nuisances):
    """Each nuisance is one more visitor, who misbehaves while the others' keys are timed."""
    clients = [await arrive(server) for _ in range(count)]
    culprits = []
    for _ in nuisances:
        others = set(server.visitors)
        client = await arrive(server, window=4096)
        culprits.append((client, *set(server.visitors) - others))
    await asyncio.sleep(2)
    answers, _ = await asyncio.gather(
        asyncio.gather(*(client.press_keys(SECONDS) for client in clients)),
        asyncio.gather(*(do(*culprit) for do, culprit in zip(nuisances, culprits, strict=True))),
    )
    waits = [wait for each in answers for wait in each]
    pss = statistics.mean(process.memory_full_info().pss for process in server.visitors) / 1e6
    label = "".join(f" + {nuisance.__name__}" for nuisance in nuisances)
    print(f"{count} visitors{label}: a key takes {spread(waits)}; {pss:.1f} MB each (PSS)")
    await clear(server)


async def flood(client, process):
    client.send("hl" * 5_000_000)


async def paste(client, process):
    client.send("\x1b[200~" + "hl" * 5_000_000)


async def stall(client, process):
    client.channel.pause_reading()
    client.send("x" * 1000)  # Each change of theme repaints the whole screen.


async def crash(client, process):
    await asyncio.sleep(SECONDS / 2)
    process.kill()
    await client.leaves()


async def clear(server):
    """Drop every connection. Returns the seconds until the last process has gone."""
    began = time.perf_counter()
    while server.connections:
        server.connections.pop().abort()
    await until(lambda: not server.visitors)
    return time.perf_counter() - began


async def footprint(server):
    await asyncio.sleep(3)
    main = psutil.Process(server.process.pid)
    family = [main, *main.children(recursive=True)]
    descriptors = sum(process.num_fds() for process in family)
    megabytes = sum(process.memory_info().rss for process in family) / 1e6
    return f"{megabytes:.1f} MB, {descriptors} descriptors, {len(family)} processes"


async def main(folder):
    os.environ["TTT_TUI_HOME"] = folder
    async with serving(
        Path(folder, "log"), "--max-per-address", 200, "--max-visitors", 200
    ) as server:
        remote, local = [], []
        for _ in range(15):
            began = time.perf_counter()
            await arrive(server)
            remote.append(time.perf_counter() - began)
            await clear(server)
            local.append(first_frame())
        remote, local = statistics.median(remote), statistics.median(local)
        print(f"First frame: {remote * 1000:.0f} ms, {remote / local:.2f} of a local start")
        print(f"Before: {await footprint(server)}")
        ends = []
        for number in range(1, 1001):
            await (arrive(server) if number % 2 else server.visit(kind=Client))
            ends.append(await clear(server))
            if number % 500 == 0:
                print(f"After {number} connects and drops: {await footprint(server)}")
        print(f"A dropped visitor's process is gone within {max(ends) * 1000:.0f} ms")
        gc.disable()  # A pause in this process would be charged to the server.
        for _ in range(ROUNDS):
            print(f"A yardstick takes {yardstick.seconds():.1f} s")
            await crowd(server, 30)
            for nuisances in ((), (flood,), (paste,), (stall, crash), (flood, paste, stall, crash)):
                await crowd(server, 100, *nuisances)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(name))
