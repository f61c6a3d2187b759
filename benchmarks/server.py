"""The SSH server on loopback. The clients run on the same machine, in this one process.

python -m benchmarks.server [--scale 0.1] [--seconds 15] [--rounds 3]
"""

import argparse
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

LOADS = ((40, 2), (100, 1))
"""Visitors, and the keys that each presses in a second."""
CONNECTIONS = 100


class Client(Visitor):
    """It notes when bytes come. No emulator reads them."""

    def __init__(self, *_):
        self.output = b""
        self.last = 0.0
        self.framed = asyncio.Event()

    def feed(self, data):
        self.last = time.perf_counter()
        if b"quit" in data:
            self.framed.set()

    async def press_keys(self, seconds, rate):
        """Returns each answer's wait for its last byte. No answer counts as the whole interval."""
        waits = []
        interval = 1 / rate
        await asyncio.sleep(random.uniform(0, interval))
        for _, key in zip(range(rate * seconds), cycle((RIGHT, DOWN, LEFT, UP))):
            began = time.perf_counter()
            self.send(key)
            await asyncio.sleep(interval)
            waits.append(self.last - began if self.last > began else interval)
        return waits


async def arrive(server, **options):
    client = await server.visit(kind=Client, **options)
    await client.framed.wait()
    return client


async def crowd(server, seconds, count, rate, *nuisances):
    """Each nuisance is one more visitor, who misbehaves while the others' keys are timed."""
    clients = [await arrive(server) for _ in range(count)]
    culprits = []
    for _ in nuisances:
        others = set(server.visitors)
        client = await arrive(server, window=4096)
        culprits.append((client, *set(server.visitors) - others))
    await asyncio.sleep(2)
    began = processor_seconds(server)
    answers, _ = await asyncio.gather(
        asyncio.gather(*(client.press_keys(seconds, rate) for client in clients)),
        asyncio.gather(*(do(*culprit) for do, culprit in zip(nuisances, culprits, strict=True))),
    )
    waits = [wait for each in answers for wait in each]
    pss = statistics.mean(process.memory_full_info().pss for process in server.visitors) / 1e6
    label = "".join(f" + {nuisance.__name__}" for nuisance in nuisances)
    line = f"{count} visitors at {rate} a second{label}: {spread(waits)}; {pss:.1f} MB each (PSS)"
    if not nuisances:
        line += f"; {(processor_seconds(server) - began) / len(waits) * 1000:.1f} ms of CPU a key"
    print(line, flush=True)
    await clear(server)


def family(server):
    main = psutil.Process(server.process.pid)
    return [main, *main.children(recursive=True)]


def processor_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in family(server))


async def flood(client, process):
    client.send("hl" * 5_000_000)


async def paste(client, process):
    client.send("\x1b[200~" + "hl" * 5_000_000)


async def stall(client, process):
    client.channel.pause_reading()
    client.send("x" * 1000)  # Each change of theme repaints the whole screen.


async def crash(client, process):
    await asyncio.sleep(1)
    process.kill()
    await client.leaves()


async def clear(server):
    """Drop every connection. Returns the seconds until the last process has gone."""
    began = time.perf_counter()
    server.drop_all()
    await until(lambda: not server.visitors)
    return time.perf_counter() - began


async def footprint(server):
    await asyncio.sleep(3)
    processes = family(server)
    descriptors = sum(process.num_fds() for process in processes)
    megabytes = sum(process.memory_info().rss for process in processes) / 1e6
    return f"{megabytes:.1f} MB, {descriptors} descriptors, {len(processes)} processes"


async def first_frames(server, count):
    remote = []
    local = []
    for _ in range(count):
        began = time.perf_counter()
        await arrive(server)
        remote.append(time.perf_counter() - began)
        await clear(server)
        local.append(first_frame())
    remote = statistics.median(remote)
    local = statistics.median(local)
    print(f"First frame: {remote * 1000:.0f} ms, {remote / local:.2f} of a local start")


async def connect_and_drop(server, count):
    print(f"Before: {await footprint(server)}")
    ends = []
    for number in range(1, count + 1):
        await (arrive(server) if number % 2 else server.visit(kind=Client))
        ends.append(await clear(server))
        if number in (count // 2, count):
            print(f"After {number} connects and drops: {await footprint(server)}")
    print(f"A dropped visitor's process is gone within {max(ends) * 1000:.0f} ms")


async def main(folder, args):
    def scaled(count):
        return max(1, round(count * args.scale))

    os.environ["TTT_TUI_HOME"] = folder
    limits = ("--max-per-address", 10_000, "--max-visitors", 10_000)
    async with serving(Path(folder, "log"), *limits) as server:
        gc.disable()  # A pause in this process would be charged to the server.
        for _ in range(args.rounds):
            print(f"A yardstick takes {yardstick.seconds():.1f} s")
            for count, rate in LOADS:
                await crowd(server, args.seconds, scaled(count), rate)
            count, rate = LOADS[-1]
            await crowd(server, args.seconds, scaled(count), rate, flood, paste, stall, crash)
        gc.enable()
        await first_frames(server, scaled(15))
        await connect_and_drop(server, scaled(CONNECTIONS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--scale", type=float, default=1, help="a factor on every count of visitors"
    )
    parser.add_argument("--seconds", type=int, default=15, help="how long keys are pressed")
    parser.add_argument("--rounds", type=int, default=3)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(name, parser.parse_args()))
