"""Runs long work in a thread, so that a worker can await it and the screen never waits."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TypeVar

from ttt_tui.engine.solver import Solver, Stop, never

T = TypeVar("T")

_SECONDS_FOR_A_KEY = 0.05


class Thinker:
    def __init__(self, solver: Solver, limit: float | None = None) -> None:
        """A job pauses each time that it has had `limit` seconds of the processor."""
        self._solver = solver
        self.limit = limit
        self._solver_in_use = threading.Lock()
        self._answers_awaited = 0
        self._resting_until = 0.0
        self._resumed = threading.Event()
        self.is_paused = False
        self.on_pause: Callable[[], object] = lambda: None
        """Called from a job's thread when it pauses, and again when the pause ends."""

    def resume(self) -> None:
        self._resumed.set()

    def make_way(self) -> None:
        """Have every job rest while a key is handled, since Python runs one thread at a time."""
        self._resting_until = time.monotonic() + _SECONDS_FOR_A_KEY

    async def answer(self, job: Callable[[Solver, Stop], T]) -> T:
        """The result of a job that someone is waiting for. It stops any job in the background."""
        self._answers_awaited += 1
        try:
            return await self.run(partial(job, self._solver), self._solver_in_use)
        finally:
            self._answers_awaited -= 1

    async def background(
        self, job: Callable[[Solver, Stop], Iterable[T]], receive: Callable[[list[T]], None]
    ) -> None:
        """Stream a job's results for as long as no answer is awaited from the solver."""
        await self.stream(
            partial(job, self._solver),
            receive,
            self._solver_in_use,
            give_way=lambda: self._answers_awaited > 0,
        )

    async def run(
        self, job: Callable[[Stop], T], lock: AbstractContextManager[object] = nullcontext()
    ) -> T:
        """The result of a job. One that uses the solver holds its lock."""
        results: list[T] = []
        await self.stream(lambda stop: [job(stop)], results.extend, lock)
        return results[0]

    async def stream(
        self,
        job: Callable[[Stop], Iterable[T]],
        receive: Callable[[list[T]], None],
        lock: AbstractContextManager[object] = nullcontext(),
        give_way: Stop = never,
    ) -> None:
        """Hand over a job's results as they come. Cancelling this stops the job."""
        loop = asyncio.get_running_loop()
        cancelled = threading.Event()
        arrivals: asyncio.Queue[list[T] | Exception | None] = asyncio.Queue()

        def send(arrival: list[T] | Exception | None) -> None:
            with suppress(RuntimeError):  # The app has ended.
                loop.call_soon_threadsafe(arrivals.put_nowait, arrival)

        def stop() -> bool:
            if (rest := self._resting_until - time.monotonic()) > 0:
                time.sleep(rest)
            if give_way():
                cancelled.set()
            return cancelled.is_set()

        def work() -> None:
            try:
                with lock:
                    for result in () if stop() else job(self._limited(stop)):
                        send([result])
                send(None)
            except Exception as error:
                send(error)

        threading.Thread(target=work, name="engine", daemon=True).start()
        try:
            results: list[T] = []
            while isinstance(arrival := await arrivals.get(), list):
                results += arrival
                if arrivals.empty():  # Results that have piled up cost one call, not one each.
                    receive(results)
                    results = []
            if results:
                receive(results)
            if arrival:
                raise arrival
        finally:
            cancelled.set()

    def _limited(self, stop: Stop) -> Stop:
        """A stop that also pauses its job at the limit. The limit counts CPU time."""
        if (limit := self.limit) is None:
            return stop
        allowed = time.thread_time() + limit

        def limited() -> bool:
            nonlocal allowed
            if time.thread_time() > allowed and not stop():
                self._resumed.clear()
                self.is_paused = True
                self.on_pause()
                while not self._resumed.wait(0.05) and not stop():
                    pass
                self.is_paused = False
                self.on_pause()
                allowed = time.thread_time() + limit
            return stop()

        return limited
