"""Many boards, a worker each. Where that leaves workers idle, they all join in on the next due."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from cramsolver._cluster.hub import Hub
from cramsolver._cluster.link import Ticket
from cramsolver._cluster.messages import Order
from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._model.board import Board, BoardLike, as_board
from cramsolver._model.results import Solution
from cramsolver._model.unreadable import Unreadable
from cramsolver._solving.solve import solve_or_report

if TYPE_CHECKING:
    from cramsolver._solving.long_job import LongJob

LONG_SECONDS = 0.2  # after which a board is worth splitting, and holds up those behind it

_START_SECONDS = 1.0  # that the workers may take to begin, however short the time limit
_MOST_QUEUED = 1000
_LEAST_AHEAD = 64  # boards read ahead for each worker


@dataclass(eq=False)
class _Entry:
    source: BoardLike | Unreadable
    board: Board | None = None  # None where the client can answer at once
    ticket: Ticket | None = None

    @property
    def solution(self) -> Solution | None:
        return None if self.ticket is None else self.ticket.result


class Spread:
    """Reads ahead of its reader, and gives the solutions in the order of the boards."""

    def __init__(
        self, hub: Hub, job: "LongJob", boards: Iterable[BoardLike | Unreadable], nimber: bool
    ) -> None:
        self._hub, self._job, self._nimber = hub, job, nimber
        self._boards: Iterator[BoardLike | Unreadable] | None = iter(boards)
        self._read_error: Exception | None = None
        self._window: deque[_Entry] = deque()
        self._mean_seconds = 1.0

    def __iter__(self) -> Iterator[Solution]:
        job, window = self._job, self._window
        self._read_ahead()
        while window:
            entry = window[0]
            if entry.board is not None:
                job.run(entry.board, partial(self._wait_for, entry))
            window.popleft()
            if (solution := entry.solution) is not None:
                self._mean_seconds += (solution.seconds - self._mean_seconds) / 4
            else:
                if entry.ticket is not None and entry.ticket.seconds:
                    job.head_start = entry.ticket.nodes, entry.ticket.seconds
                solution = solve_or_report(job, entry.source, self._nimber)
            yield solution
            if not window:
                self._read_ahead()
        if self._read_error is not None:
            raise self._read_error

    def _queue_length(self) -> int:
        """Enough boards to last a worker from one report to the next."""
        return min(1 + int(2 * self._hub.period / (self._mean_seconds + 1e-4)), _MOST_QUEUED)

    def _read_ahead(self) -> None:
        room = max(len(self._hub.ready()), 1) * max(2 * self._queue_length(), _LEAST_AHEAD)
        while self._boards is not None and len(self._window) < room:
            try:
                self._window.append(self._entry(next(self._boards)))
            except StopIteration:
                self._boards = None
            except Exception as error:  # its turn comes after the boards before it
                self._boards, self._read_error = None, error

    def _entry(self, source: BoardLike | Unreadable) -> _Entry:
        try:
            board = None if isinstance(source, Unreadable) else as_board(source)
        except (InvalidBoard, TooLarge):
            board = None
        if board is None or self._job.has_solved(board, self._nimber):
            return _Entry(source)
        return _Entry(board, board)

    def _wait_for(self, entry: _Entry) -> None:
        """Return once the entry is solved, or is for the client to split or give up."""
        hub, job = self._hub, self._job
        job.check_in(None)
        unstaffed = 0.0  # since when there has been no worker
        while entry.solution is None:
            hub.engage(job)
            self._read_ahead()
            has_idle = self._post()
            ticket = entry.ticket
            if ticket and has_idle and monotonic() - ticket.posted >= LONG_SECONDS:
                hub.withdraw(ticket)
                return
            if job.timeout is not None and not hub.ready():
                unstaffed = unstaffed or monotonic()
                if monotonic() - unstaffed > max(job.timeout, _START_SECONDS):
                    job.head_start = 0, max(job.timeout - LONG_SECONDS, 0)  # time for a last try
                    return
            hub.wait()
            job.check_in(entry.ticket.nodes if entry.ticket else 0)

    def _post(self) -> bool:
        """Deal out the boards that no worker has. Returns whether a worker is left idle."""
        hub, job, links = self._hub, self._job, self._hub.ready()
        with hub.lock:
            # No board waits behind a long one.
            free = []
            for link in links:
                tickets = list(link.tickets.values())
                if tickets and tickets[0].seconds >= LONG_SECONDS:
                    for ticket in tickets[1:]:
                        hub.withdraw(ticket)
                else:
                    free.append(link)
            length = self._queue_length()
            for entry in self._window:
                if entry.board is None or entry.solution or (entry.ticket and entry.ticket.is_open):
                    continue
                shortest = min(free, key=lambda link: len(link.tickets), default=None)
                if shortest is None or len(shortest.tickets) >= length:
                    break
                settings = job.misere, job.engine_name, job.shortcuts, self._nimber, job.timeout
                entry.ticket = hub.post(shortest, Order(entry.board, *settings), job.keep)
            return any(not link.tickets for link in links)
