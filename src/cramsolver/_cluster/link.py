"""The client's side of one worker. It has a thread, so that a dead worker delays no other."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, Any

from cramsolver._cluster.connection import ClusterFailed, check_versions
from cramsolver._cluster.messages import Letter, Order, Report, Setup
from cramsolver._cluster.station import cramsolver_exchange
from cramsolver._errors import CramError

if TYPE_CHECKING:
    from cramsolver._cluster.hub import Hub

LEASE_SECONDS = 10.0  # for which the workers of a killed client search on

_LETTER_BYTES = 1 << 21


class Bell:
    """Wakes one thread. Unlike an `Event`, it has no lock that Ctrl-C could leave held."""

    def __init__(self) -> None:
        self._rings: SimpleQueue[None] = SimpleQueue()

    def ring(self) -> None:
        """End the present wait, or else the next."""
        if self._rings.empty():
            self._rings.put(None)

    def wait(self, seconds: float) -> None:
        """Sleep until it rings."""
        with suppress(Empty):
            self._rings.get(timeout=seconds)


@dataclass(eq=False)
class Ticket:
    """An order on its way. Once `is_open` is False, a `result` of None means that it was lost."""

    number: int
    order: Order
    link: "Link"
    on_result: Callable[[Any], None] | None
    is_open: bool = True
    result: Any = None
    nodes: int = 0  # so far
    seconds: float = 0.0
    posted: float = field(default_factory=monotonic)


class Link:
    """The hub's lock guards all of this."""

    def __init__(self, hub: "Hub", address: str) -> None:
        self.address = address
        self.tickets: dict[int, Ticket] = {}  # the open ones, in the worker's order
        self.unsent: dict[int, Order] = {}
        self.mail = deque(hub.history)  # facts that the worker has yet to learn
        self.bell = Bell()
        self.thread: threading.Thread | None = None
        self.is_ready = False  # to take orders
        self.is_searching = False  # as far as the last letter and report show
        self.is_dropped = False
        self.threads = 1
        self.heard = monotonic()
        self._hub = hub
        self._task: Any = None
        self._has_table = False

    def start(self) -> None:
        """Exchange letters until the hub's call ends."""
        if self.thread is None:
            self.heard = monotonic()
            self.thread = threading.Thread(target=self._run, daemon=True)
            self.thread.start()

    def close(self, ticket: Ticket) -> None:
        """An order that is no longer listed is withdrawn by the next letter."""
        ticket.is_open = False
        self.tickets.pop(ticket.number, None)
        self.unsent.pop(ticket.number, None)

    def _run(self) -> None:
        hub = self._hub
        try:
            if check_versions(hub.client, [self.address]):
                pause = 0.005
                while self._exchange():
                    self._keep_task()
                    if not self.tickets and len(self.mail) < 64:
                        pause = hub.period if self.is_ready else min(2 * pause, hub.period)
                        self.bell.wait(pause)
                if not self.is_dropped:
                    return
        except CramError as error:
            hub.fail(error)
        except Exception:  # Dask has many names for a lost peer. If it lives, it is linked anew.
            pass
        hub.drop(self)
        self._end_task()

    def _exchange(self) -> bool:
        """Send a letter and take in the report. Returns whether to go on."""
        hub = self._hub
        with hub.lock:
            is_last = not hub.is_active or self.is_dropped
            facts = bytearray()
            while self.mail and len(facts) < _LETTER_BYTES and not is_last:
                facts += self.mail.popleft()
            wanted, orders, self.unsent = list(self.tickets), self.unsent, {}
            self.is_searching |= bool(wanted)
            lease, is_up_to_date = 0.0 if is_last else LEASE_SECONDS, not self.mail
            letter = Letter(
                hub.setup, wanted, orders, bytes(facts), hub.min_worth, lease, hub.period
            )
        report: Report = hub.client.run(cramsolver_exchange, letter, workers=[self.address])[
            self.address
        ]
        if report.failure is not None:
            raise self._failed(report.failure)
        hub.collect(report.facts, self)
        with hub.lock:
            self._take_in(report, wanted)
            self.is_ready = report.is_serving and not is_last and (self.is_ready or is_up_to_date)
            self.is_ready &= hub.is_active
            if is_last:
                self._end_task()
            goes_on = not is_last or (hub.is_active and not self.is_dropped)
            if not goes_on:
                self.thread = None
        hub.bell.ring()
        return goes_on

    def _take_in(self, report: Report, wanted: list[int]) -> None:
        self._hub.nodes += report.nodes
        self.heard, self.threads = monotonic(), report.threads
        self.is_searching = bool(report.held or report.current)
        if report.is_new and self._has_table:
            self.mail = deque(self._hub.history)
        self._has_table = True
        if report.current and (ticket := self.tickets.get(report.current[0])):
            _, ticket.nodes, ticket.seconds = report.current
        for number in set(wanted).difference(report.held if report.is_serving else ()):
            if ticket := self.tickets.get(number):
                ticket.result = report.results.get(number)
                if ticket.result is not None and ticket.on_result is not None:
                    ticket.on_result(ticket.result)
                self.close(ticket)

    def _keep_task(self) -> None:
        """The task ends if the client has stalled for a whole lease."""

        def cramsolver(setup: Setup) -> None:  # local, so the scheduler needs no cramsolver
            from distributed import get_worker

            from cramsolver._cluster.station import serve

            serve(get_worker(), setup)

        if self._task is not None and self._task.status == "error":
            error = self._task.exception()
            if type(error).__name__ != "KilledWorker":
                raise self._failed(error)
        if self._task is None or self._task.done():
            client, setup = self._hub.client, self._hub.setup
            self._task = client.submit(cramsolver, setup, workers=[self.address], pure=False)

    def _end_task(self) -> None:
        self._task = None  # Dask forgets a task that nobody holds

    def _failed(self, error: BaseException) -> ClusterFailed:
        is_ours = isinstance(error, CramError)
        return ClusterFailed(
            f"The worker {self.address} failed: {error if is_ours else repr(error)}"
        )
