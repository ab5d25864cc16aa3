"""A worker's side: a table for one solver, and a queue of orders."""

import asyncio
import logging
import threading
from time import monotonic
from typing import Any

from cramsolver import _core
from cramsolver._cluster.messages import Letter, Order, Report, Setup
from cramsolver._errors import Cancelled, CramError, TooLarge
from cramsolver._model.board import Board
from cramsolver._model.results import Progress
from cramsolver._solving.solve import solve_or_report
from cramsolver._solving.solver import Solver
from cramsolver._system.settings import choose_memory

KEEP_SECONDS = 300  # a table that no letter asks for is given back after this

_stations: dict[tuple[str, str], "Station"] = {}  # by worker and solver; the event loop's


class Station:
    """`serve` runs on the task's thread, and `answer` on another, even during a search."""

    def __init__(self, setup: Setup, worker: Any) -> None:
        memory = setup.memory
        if memory is None and (limit := worker.memory_manager.memory_limit):
            # Dask pauses a worker at 80% of its limit, and then kills it.
            memory = max(min(choose_memory(None), limit // 2), _core.MIN_MEMORY)
        self.expiry: asyncio.TimerHandle | None = None
        self._solver = Solver(threads=setup.threads, memory=memory)
        self._worker = worker
        self._changed = threading.Condition()
        self._orders: dict[int, Order] = {}
        self._results: dict[int, Any] = {}
        self._current: tuple[int, int, float] | None = None
        self._nodes = self._tasks = 0
        self._lease_end = 0.0
        self._is_new = True

    def is_on_duty(self) -> bool:
        """False once the client has ended its call, or has itself ended."""
        return monotonic() < self._lease_end and not self._worker.status.name.startswith("clos")

    def serve(self) -> None:
        """Carry out orders while on duty."""
        with self._changed:
            self._tasks += 1
        try:
            while self.is_on_duty():
                with self._changed:
                    if self._current is not None or not self._orders:
                        self._changed.wait(0.5)
                        continue
                    number, order = next(iter(self._orders.items()))
                    self._current = number, 0, 0.0
                self._carry_out(number, order)
        finally:
            with self._changed:
                self._tasks -= 1
                self._changed.notify_all()

    def answer(self, letter: Letter) -> Report:
        """Take the letter in, wait as it allows, and report."""
        engine, due = self._solver._engine, monotonic() + letter.wait
        engine.note_facts(letter.min_worth)
        with self._changed:
            self._lease_end = monotonic() + letter.lease
            self._orders = {n: self._orders[n] for n in letter.wanted if n in self._orders}
            self._orders |= letter.orders
            self._changed.notify_all()
        try:
            engine.learn(letter.facts)
        except ValueError as error:
            raise CramError(f"It was sent a wrong result: {error}.") from None
        with self._changed:
            self._changed.wait_for(lambda: not (self._orders or self._current), due - monotonic())
            report = Report(
                is_new=self._is_new,
                is_serving=self._tasks > 0,
                threads=self._solver._threads,
                results=self._results,
                held=list(self._orders),
                current=self._current,
                nodes=self._nodes,
                facts=engine.take_facts(),
            )
            self._is_new, self._results, self._nodes = False, {}, 0
        return report

    def _carry_out(self, number: int, order: Order) -> None:
        subject, counted = order.subject, 0

        def count(nodes: int, seconds: float) -> None:
            nonlocal counted
            with self._changed:
                self._nodes += 0 if isinstance(subject, Board) else nodes - counted
                self._current, counted = (number, nodes, seconds), nodes

        def check_in(progress: Progress) -> None:
            count(progress.nodes, progress.seconds)
            if number not in self._orders or not self.is_on_duty():
                raise Cancelled

        settings = order.misere, order.engine, order.shortcuts, order.timeout
        job = self._solver._job("winner", *settings, check_in)
        result: object = None
        try:
            if isinstance(subject, Board):
                result = solve_or_report(job, subject, order.nimber)
            else:
                result = job.run(None, lambda: job.ask(job.engine.narrow, *subject))
        except Cancelled:
            pass
        except TooLarge as error:
            result = error
        finally:
            with self._changed:
                count(job.nodes, job.seconds)
                if self._orders.pop(number, None) and result is not None:
                    self._results[number] = result
                self._current = None
                self._changed.notify_all()


def serve(worker: Any, setup: Setup) -> None:
    """The body of the Dask task."""
    if station := _stations.get((worker.address, setup.name)):
        station.serve()


async def cramsolver_exchange(letter: Letter, dask_worker: Any) -> Report:
    """What `Client.run` calls, on the worker's event loop."""
    key = dask_worker.address, letter.setup.name
    try:
        if key not in _stations:
            for idle in [other for other, station in _stations.items() if not station.is_on_duty()]:
                del _stations[idle]  # two tables may not fit
            _stations[key] = Station(letter.setup, dask_worker)
            logging.getLogger("distributed.worker").addFilter(_is_no_exchange)
        station = _stations[key]
        if station.expiry is not None:
            station.expiry.cancel()
        station.expiry = asyncio.get_running_loop().call_later(KEEP_SECONDS, _expire, key)
        return await asyncio.to_thread(station.answer, letter)
    except (CramError, MemoryError) as error:
        return Report(failure=error)


def _expire(key: tuple[str, str]) -> None:
    if key in _stations and not _stations[key].is_on_duty():
        del _stations[key]


def _is_no_exchange(record: logging.LogRecord) -> bool:
    """Dask logs each `Client.run`, and there are several a second for days."""
    return record.levelno > logging.INFO or record.args != (cramsolver_exchange.__name__,)
