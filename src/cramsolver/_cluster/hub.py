"""The client's side of all the workers: who is there, their orders, and the facts they share."""

import logging
import os
import threading
from collections.abc import Callable
from itertools import count
from time import monotonic
from typing import Any

from cramsolver import _core
from cramsolver._cluster.connection import ClusterFailed, check_client, check_scheduler
from cramsolver._cluster.link import Bell, Link, Ticket
from cramsolver._cluster.messages import Order, Setup
from cramsolver._errors import CramError

HISTORY_BYTES = 1 << 28  # of facts for workers that join; past this, the cheapest make room
SILENCE_SECONDS = 60.0  # after which a worker's orders go to others
NOTICE_SECONDS = 5.0  # without a worker, after which the user is told

_ROLL_CALL_SECONDS = 0.5
_PARTING_SECONDS = 2.0
_UNUSED_SECONDS = 1.0  # after which a call that is busy elsewhere lets the workers go
_COSTLY = 1024  # the worth of the facts that the client's own search can use

_log = logging.getLogger("cramsolver")


class Hub:
    """Its threads run from `engage` to `dismiss`. The workers' tables last from call to call."""

    def __init__(
        self, client: Any, threads: int | None, memory: int | None, engine: _core.Engine
    ) -> None:
        check_client(client)
        self.client = client
        self.setup = Setup(os.urandom(8).hex(), threads, memory)
        self.lock = threading.RLock()
        self.bell = Bell()  # rings for each report
        self.history: list[bytes] = []
        self.nodes = 0  # spent on questions
        self.min_worth, self.period = 16, 0.15  # of shared facts, and the seconds between reports
        self.keep: Callable[[bytes], None] | None = None  # is given each new fact
        self.learns_all = False
        self._engine = engine
        self._process = os.getpid()
        self._links: dict[str, Link] = {}
        self._numbers = count()
        self._history_bytes, self._history_worth = 0, 1
        self._caller: object = None
        self._roll: Bell | None = None
        self._failure: CramError | None = None
        self._used = 0.0  # when the caller last engaged or waited
        self._staffed: float | None = None  # when a worker was last ready

    @property
    def is_active(self) -> bool:
        """Whether a call is using the workers."""
        return self._roll is not None

    def engage(self, caller: object) -> None:
        """Put the workers at the service of `caller`. A batch that is half read loses its turn."""
        if self._process != os.getpid():
            raise ClusterFailed("A Dask client does not survive a fork. Make one in this process.")
        with self.lock:
            self._used = monotonic()
            if caller is not self._caller:
                self._withdraw_all()
                self._caller, self._failure = caller, None
            if self._roll is None:
                self._staffed, self._roll = monotonic(), Bell()
                threading.Thread(target=self._call_roll, args=(self._roll,), daemon=True).start()

    def dismiss(self, caller: object) -> None:
        """Stop every search of `caller`, end the tasks, and take in the last facts."""
        if caller is not self._caller or self._process != os.getpid():
            return
        with self.lock:
            roll, self._roll, self._caller = self._roll, None, None
            self._withdraw_all()
            links = list(self._links.values())
        if roll is not None:
            roll.ring()
        give_up = monotonic() + _PARTING_SECONDS
        for link in links:
            link.is_ready = False
            link.bell.ring()
        for link in links:
            if (thread := link.thread) not in (None, threading.current_thread()) and thread:
                thread.join(max(give_up - monotonic(), 0))

    def forget(self) -> None:
        """Start again with empty tables."""
        self.dismiss(self._caller)
        with self.lock:
            self.setup = self.setup._replace(name=os.urandom(8).hex())
            self.history, self._history_bytes, self._history_worth = [], 0, 1
            for link in self._links.values():
                link.mail.clear()

    def ready(self) -> list[Link]:
        """The workers that can take orders."""
        with self.lock:
            return [link for link in self._links.values() if link.is_ready]

    def post(
        self, link: Link, order: Order, on_result: Callable[[Any], None] | None = None
    ) -> Ticket:
        """Add an order to a worker's queue."""
        ticket = Ticket(next(self._numbers), order, link, on_result)
        with self.lock:
            link.tickets[ticket.number], link.unsent[ticket.number] = ticket, order
            if link.is_dropped:
                link.close(ticket)
        link.bell.ring()
        return ticket

    def withdraw(self, ticket: Ticket) -> None:
        """Stop an order, whether it waits or runs."""
        with self.lock:
            ticket.link.close(ticket)

    def wait(self) -> None:
        """Sleep until there is news, or for 50 ms. Raises if the cluster has failed."""
        self.bell.wait(0.05)
        if self._failure is not None:
            raise self._failure
        check_scheduler(self.client)
        self.engage(self._caller)
        if self.ready():
            self._staffed = monotonic()
        elif self._staffed is not None and monotonic() - self._staffed > NOTICE_SECONDS:
            self._staffed = None
            _log.warning("Waiting for a free Dask worker.")

    def wait_for_stops(self) -> None:
        """Wait a little for the nodes and facts of the orders that were withdrawn."""
        give_up = monotonic() + _PARTING_SECONDS
        while monotonic() < give_up and any(
            link.is_searching and not link.tickets for link in self.ready()
        ):
            self.bell.wait(0.05)

    def collect(self, facts: bytes, source: Link | None) -> None:
        """Pass new facts on: to the client's table, the checkpoint, and the other workers."""
        if not facts:
            return
        try:
            self._engine.learn(facts if self.learns_all else _core.facts_worth(facts, _COSTLY))
        except ValueError as error:
            raise ClusterFailed(f"A worker sent a wrong result: {error}.") from None
        if self.keep is not None:
            self.keep(facts)
        with self.lock:
            for link in self._links.values():
                if link is not source:
                    link.mail.append(facts)
            self.remember(facts)

    def remember(self, facts: bytes) -> None:
        """Keep facts for the workers to come."""
        if self._history_worth > 1:
            facts = _core.facts_worth(facts, self._history_worth)
        self.history.append(facts)
        self._history_bytes += len(facts)
        while self._history_bytes > HISTORY_BYTES:
            self._history_worth *= 4
            thinned = (_core.facts_worth(old, self._history_worth) for old in self.history)
            self.history = list(filter(None, thinned))
            self._history_bytes = sum(map(len, self.history))

    def drop(self, link: Link) -> None:
        """Give a worker up. Its orders are lost, and whoever posted them posts them again."""
        with self.lock:
            link.is_dropped, link.is_ready = True, False
            for ticket in list(link.tickets.values()):
                link.close(ticket)
            if self._links.get(link.address) is link:
                del self._links[link.address]
        self.bell.ring()

    def fail(self, error: CramError) -> None:
        """End the call with this error."""
        self._failure = self._failure or error
        self.bell.ring()

    def _withdraw_all(self) -> None:
        for link in self._links.values():
            for ticket in list(link.tickets.values()):
                link.close(ticket)

    def _call_roll(self, roll: Bell) -> None:
        while self._roll is roll:
            try:
                addresses = set(self.client.nthreads())
            except Exception as error:
                if self._roll is roll:
                    self.fail(ClusterFailed(f"The Dask scheduler is gone: {error}"))
                return
            with self.lock:
                if self._roll is not roll:
                    return
                is_unused = monotonic() - self._used > _UNUSED_SECONDS
                if is_unused and not any(link.tickets for link in self._links.values()):
                    self._roll = None
                    for link in self._links.values():
                        link.is_ready = False
                    return
                self._link_to(addresses)
            roll.wait(_ROLL_CALL_SECONDS)

    def _link_to(self, addresses: set[str]) -> None:
        for link in list(self._links.values()):
            is_silent = link.thread is not None and monotonic() - link.heard > SILENCE_SECONDS
            if link.address not in addresses or is_silent:
                self.drop(link)
        for address in addresses:
            if address not in self._links:
                self._links[address] = Link(self, address)
            self._links[address].start()
        # Each worker learns what all the threads prove, and each letter passes through the client.
        # These keep both loads about level as the cluster grows.
        threads = sum(link.threads for link in self._links.values())
        self.min_worth = 1 << max(16, threads * min(threads, 16)).bit_length() - 1
        self.period = min(max(0.15, 0.025 * len(addresses)), 2.0)
