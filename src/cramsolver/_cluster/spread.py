"""The client's side of one call: which worker takes which board, and who hears what.

It has no thread. Workers get slices only while the caller is in `step`, so they stop by themselves
when the caller does.
"""

import logging
import os
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, product
from queue import Empty
from time import monotonic
from typing import TYPE_CHECKING, Any

from cramsolver import _core
from cramsolver._cluster import worker
from cramsolver._cluster.connection import ClusterFailed, Connection, worker_failed
from cramsolver._notation.grid import Grid

if TYPE_CHECKING:
    from cramsolver._checkpoint.keeper import Checkpoint

SLICE_SECONDS = 0.2  # of CPU time, in a batch
LONGEST_SECONDS = 0.4  # to which the slices of a shared board grow
NEWS_BYTES = 100 << 20  # that each worker may have to hear in a second
SEED_BYTES = 256 << 20  # of the client's table, for a worker that joins
NOTICE_SECONDS = 5.0  # without a report, after which the user is told
PARTING_SECONDS = 2.0  # to wait for the slices that are under way

_ROLL_CALL_SECONDS, _SEED_SECONDS = 0.5, 30
_DEALING_SECONDS = 0.02  # that Dask takes over a slice and three hearings
_MOST_IN_A_SLICE = 1000  # boards
_MOST_HEARINGS = 32  # that may wait for a worker; older news is dropped
_COSTLY = 4  # the table's worth of the entries that the client keeps, unless it is to prove

_log = logging.getLogger("cramsolver")


def pace_for(workers: int) -> tuple[float, float]:
    """The first slice of workers that share a board, and the factor by which slices grow.

    Until they hear of each other, they repeat each other's work. So a slice is a small share of
    the search so far, and the smaller the more they are; but with a floor, for Dask's sake.
    """
    return min(max(0.05 / workers, 0.0005 * workers), SLICE_SECONDS), 1 + 1 / min(8 * workers, 128)


class Cluster:
    """What lasts from one call of a solver to the next."""

    def __init__(self, client: Any, threads: int | None, memory: int | None) -> None:
        self.connection = Connection(client)
        self.setup = worker.Setup(os.urandom(8).hex(), threads, memory)

    def forget(self) -> None:
        """Start again with empty tables."""
        self.setup = self.setup._replace(name=os.urandom(8).hex())


@dataclass(eq=False)
class Order:
    """Questions about one board, and what the workers have done about them so far."""

    grid: Grid
    questions: Sequence[str]
    on_answer: Callable[[str, Any, int], None] | None = None  # the question, its answer, the nodes
    answers: dict[str, Any] = field(default_factory=dict)
    nodes: int = 0
    seconds: float = 0.0  # that its first worker has had
    slices: int = 0  # under way


@dataclass(eq=False)
class _Member:
    address: str
    order: Order | None = None  # that it has begun and not finished
    length: float = SLICE_SECONDS
    slices: dict[Any, list[Order]] = field(default_factory=dict)
    unheard: list[Any] = field(default_factory=list)  # the futures of others' slices
    hearings: deque[Any] = field(default_factory=lambda: deque(maxlen=_MOST_HEARINGS))
    seeding: list[Any] = field(default_factory=list)  # a hearing that must not be dropped
    heard: float = 0.0
    fullness: float = 0.0
    pace: float = 0.0  # the seconds that its last slice took


class Spread:
    """Orders are dealt out in turn, a board to a worker. Workers left over join the first."""

    def __init__(
        self,
        cluster: Cluster,
        engine: _core.Engine,
        checkpoint: "Checkpoint | None",
        timeout: float | None,
        learns_all: bool,
    ) -> None:
        from distributed import as_completed

        self.query: dict[str, Any] = {}  # the keywords of `_core.Query` that choose the search
        self._checkpoint, self._least_worth = checkpoint, 0 if learns_all else _COSTLY
        self._connection, self._setup = cluster.connection, cluster.setup
        self._engine, self._timeout = engine, timeout
        self._orders: dict[Order, None] = {}
        self._members: dict[str, _Member] = {}
        completed: Any = as_completed
        self._done = completed(loop=self._connection.client.loop, with_results=True)
        self._called, self._waited = -1.0, 0.0
        self._seed: tuple[Any, float] | None = None  # its future, and when it was made
        self._mean_seconds = SLICE_SECONDS  # of a board

    @property
    def room(self) -> int:
        """How many boards are worth reading ahead."""
        return max(len(self._members), 1) * max(4 * self._chunk(), 64)

    @property
    def fullness(self) -> float:
        """Of the fullest worker's table."""
        return max((member.fullness for member in self._members.values()), default=0.0)

    def post(self, order: Order) -> None:
        """Put it at the end of the queue."""
        self._orders[order] = None

    def withdraw(self, order: Order) -> None:
        """Give it no more slices."""
        self._orders.pop(order, None)

    def step(self, wait: float) -> None:
        """Keep two slices with each worker, and take in the reports that come within `wait`."""
        if self._orders:
            self._call_roll()
        if self._members or self._orders:
            self._connection.check()
        for member in self._members.values():
            self._pass_news(member)
        for depth, member in product((1, 2), self._members.values()):
            if len(member.slices) < depth and (orders := self._orders_for(member)):
                self._submit(member, orders)
        started = monotonic()
        with suppress(Empty):
            self._take(*self._done.queue.get(timeout=wait))
            while True:
                self._take(*self._done.queue.get_nowait())
        waited, self._waited = self._waited, self._waited + min(monotonic() - started, wait)
        if self._orders and waited <= NOTICE_SECONDS < self._waited:
            _log.warning("Waiting for a free Dask worker.")

    def drain(self, order: Order | None = None, seconds: float = PARTING_SECONDS) -> None:
        """Wait a little for the slices of an order, or for all, with their nodes and facts."""
        give_up = monotonic() + min(seconds, PARTING_SECONDS)
        while monotonic() < give_up and (
            order.slices if order else any(member.slices for member in self._members.values())
        ):
            self.step(0.05)

    def close(self) -> None:
        """End the call. It may begin again."""
        from distributed import fire_and_forget

        self._orders.clear()
        with suppress(ClusterFailed):  # what has ended the call is the error to show
            self.drain()
        members, self._called, self._waited = list(self._members.values()), -1.0, 0.0
        for member in members:
            self._drop(member)
            with suppress(ClusterFailed):
                call = worker.leave, self._setup
                leave: Any = fire_and_forget
                leave(self._connection.submit(member.address, call, allow_other_workers=True))

    def _call_roll(self) -> None:
        if monotonic() - self._called < _ROLL_CALL_SECONDS:
            return
        with suppress(TimeoutError):  # a stalled scheduler must not outlast the time limit
            addresses = self._connection.call(_ROLL_CALL_SECONDS, self._connection.client.nthreads)
            for address in self._members.keys() - addresses.keys():
                self._drop(self._members[address])
            for address in addresses.keys() - self._members.keys():
                self._members[address] = _Member(address)
        self._called = monotonic()

    def _drop(self, member: _Member) -> None:
        """Its boards go back to the queue."""
        del self._members[member.address]
        self._seed = None  # which it may have held
        for futures in member.unheard, member.hearings, member.seeding:
            futures.clear()
        for future, orders in member.slices.items():
            future.release()
            for order in orders:
                order.slices -= 1

    def _chunk(self) -> int:
        return min(1 + int(SLICE_SECONDS / (self._mean_seconds + 1e-4)), _MOST_IN_A_SLICE)

    def _orders_for(self, member: _Member) -> list[Order]:
        taken = {other.order for other in self._members.values()}
        free = (order for order in self._orders if not order.slices and order not in taken)
        own = [member.order] if member.order in self._orders and member.order else []
        fresh = [] if own and member.slices else list(islice(free, self._chunk()))
        begun = (o for orders in member.slices.values() for o in orders if o in self._orders)
        orders = own + fresh or list(islice(chain(begun, self._orders), 1))
        first, growth = pace_for(len(self._members))
        if len(self._orders) > 1 and (fresh or next(free, None)):
            member.length = SLICE_SECONDS
        elif own:
            member.length = min(member.length * growth, LONGEST_SECONDS)
        else:
            member.length = first
        return orders

    def _submit(self, member: _Member, orders: list[Order]) -> None:
        work = worker.Slice(
            boards=[(order.grid, order.questions) for order in orders],
            seconds=member.length,
            query=self.query | {"seconds": self._timeout},
            news_bytes=int(NEWS_BYTES * member.length / len(self._members)),
            min_worth=self._checkpoint.min_worth if self._checkpoint else None,
        )
        future = self._connection.submit(member.address, (worker.search, self._setup, work))
        member.slices[future] = orders
        for order in orders:
            order.slices += 1
        self._done.add(future)

    def _pass_news(self, member: _Member) -> None:
        """News has tasks of its own. If slices depended on slices, Dask would keep them all."""
        for futures in member.hearings, member.seeding:
            for future in [future for future in futures if future.done()]:
                futures.remove(future)
                if future.status == "error":
                    self._heed(member, future.exception())
        # It hears before each slice, after a round of the others', and if Dask has the time.
        is_due = len(member.slices) < 2 or len(member.unheard) > len(self._members)
        has_time = member.length > _DEALING_SECONDS * len(self._members)
        is_stale = monotonic() - member.heard > member.pace / 3
        if member.unheard and (is_due or (has_time and is_stale)):
            member.hearings.append(self._hear(member, *member.unheard))
            member.unheard, member.heard = [], monotonic()

    def _hear(self, member: _Member, *news: Any) -> Any:
        call = worker.hear, self._setup
        return self._connection.submit(member.address, call, *news, priority=1)

    def _take(self, future: Any, report: Any) -> None:
        member = next((m for m in self._members.values() if future in m.slices), None)
        if member is None:
            return
        if not isinstance(report, worker.Report):  # it is busy, has died, or has failed
            self._drop(member)
            if future.status == "error":
                self._heed(member, report[1])
            return
        self._waited, orders = 0.0, member.slices.pop(future)
        for order in orders:
            order.slices -= 1
        for order, outcome in zip(orders, report.outcomes, strict=False):
            self._note(member, order, outcome)
        member.fullness = report.fullness
        member.pace = sum(outcome.seconds for outcome in report.outcomes)
        for other in self._members.values():
            if other is not member:
                other.unheard.append(future)
        if self._checkpoint is not None:
            self._checkpoint.add_facts(report.facts)
        if report.is_first:
            self._send_seed(member)
        self._engine.hear([report.news], self._least_worth)

    def _send_seed(self, member: _Member) -> None:
        """The best of the client's table. Workers that join together share one copy."""
        if self._seed is None or monotonic() - self._seed[1] > _SEED_SECONDS:
            call = worker.relay, self._engine.tell_all(SEED_BYTES)
            with warnings.catch_warnings(action="ignore"):  # that the task is large
                self._seed = self._connection.submit(member.address, call, priority=1), monotonic()
        member.seeding.append(self._hear(member, self._seed[0]))

    def _note(self, member: _Member, order: Order, outcome: worker.Outcome) -> None:
        order.nodes += outcome.nodes
        sharers = sum(other.order is order for other in self._members.values())
        order.seconds += outcome.seconds / max(sharers, 1)
        for question, answer in outcome.answers.items():
            if question not in order.answers:
                order.answers[question] = answer
                if order.on_answer and not isinstance(answer, Exception):
                    order.on_answer(question, answer, order.nodes)
            elif _differ(question, answer, order.answers[question]):
                raise _core.Contradiction
        is_late = self._timeout is not None and order.seconds >= self._timeout
        if order in self._orders and (is_late or len(order.answers) == len(order.questions)):
            self.withdraw(order)
            self._mean_seconds += (order.seconds - self._mean_seconds) / 4
        if order in self._orders and member.order not in self._orders:
            member.order = order

    def _heed(self, member: _Member, error: BaseException) -> None:
        from distributed import KilledWorker

        if isinstance(error, _core.Contradiction):
            raise error
        if not isinstance(error, KilledWorker | CancelledError):
            raise worker_failed(member.address, error)


def _differ(question: str, one: Any, other: Any) -> bool:
    if isinstance(one, Exception) or isinstance(other, Exception):
        return False
    if question == "winning_move":  # of which a board can have several
        return (one is None) != (other is None)
    return bool(one != other)
