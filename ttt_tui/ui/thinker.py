"""Runs the engine in a thread, so that the screen never waits for it."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Choice, Solver, Stop, after
from ttt_tui.game.position import Position
from ttt_tui.play.match import Opponent

T = TypeVar("T")

_REMEMBERED = 200


class Thinker:
    def __init__(self, solver: Solver, limit: float | None = None) -> None:
        """`limit` is the most seconds that any one job may take."""
        self.known: dict[Position, Analysis] = {}
        """The latest analyses. Each is found by its position, so none is ever shown for another."""
        self._solver, self.limit = solver, limit
        self._solver_in_use = threading.Lock()

    def analysis(self, position: Position) -> Analysis:
        return self.known.get(position) or Analysis.unproven(position)

    async def analyze(
        self,
        positions: Iterable[Position],
        changed: Callable[[], None],
        seconds: float | None = None,
    ) -> None:
        """Add to what is known, for at most so many seconds, with a call for each advance."""
        wanted = [position for position in positions if not self.analysis(position).complete]

        def job(stop: Stop) -> Iterable[Analysis]:
            stop = after(seconds, stop)
            for position in wanted:
                yield from self._solver.analyze(position, stop)
                if stop():
                    return

        def learn(analyses: list[Analysis]) -> None:
            for analysis in analyses:
                self._learn(analysis)
            changed()

        if wanted:
            await self.stream(job, learn)

    async def choose(self, opponent: Opponent, position: Position, seconds: float) -> Choice:
        choices: list[Choice] = []
        await self.stream(
            lambda stop: [opponent.choose(position, self._solver, seconds, stop)], choices.extend
        )
        return choices[0]

    async def stream(
        self, job: Callable[[Stop], Iterable[T]], receive: Callable[[list[T]], None]
    ) -> None:
        """Hand over a job's results as they come. Cancelling this stops the job."""
        loop, cancelled = asyncio.get_running_loop(), threading.Event()
        arrivals: asyncio.Queue[list[T] | Exception | None] = asyncio.Queue()

        def send(arrival: list[T] | Exception | None) -> None:
            with suppress(RuntimeError):  # The app has ended.
                loop.call_soon_threadsafe(arrivals.put_nowait, arrival)

        def work() -> None:
            try:
                with self._solver_in_use:
                    if not cancelled.is_set():
                        for result in job(after(self.limit, cancelled.is_set)):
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

    def _learn(self, analysis: Analysis) -> None:
        # A search that starts again may at first know less than the last one did.
        earlier = self.known.pop(analysis.position, analysis).moves
        moves = {
            cell: earlier[cell] if earlier[cell].complete or value.score is None else value
            for cell, value in analysis.moves.items()
        }
        self.known[analysis.position] = analysis._replace(moves=moves)
        if len(self.known) > _REMEMBERED:
            del self.known[next(iter(self.known))]
