"""One call to a solver: its settings, its turn at the engine, its clock and its progress.

Every question reaches the core through `Job.ask`, which turns the core's errors into ours.
"""

import os
import threading
from collections.abc import Callable
from time import perf_counter
from typing import Self, TypeAlias, TypeVar

from cramsolver import _core
from cramsolver._board import Board, brief
from cramsolver._errors import Cancelled, CramError, InvalidOption, TimedOut, TooLarge, quote
from cramsolver._results import Progress
from cramsolver._settings import EngineName, Question, check_seconds, choose_engine

ProgressCallback: TypeAlias = Callable[[Progress], object]
Answer = TypeVar("Answer")

_REPORT_SECONDS = 0.05


class Gate:
    """Lets one call at a time use an engine, and carries requests to cancel."""

    def __init__(self) -> None:
        self.cancellations = 0  # a call is cancelled when this has changed since it was made
        self._lock = threading.RLock()  # reentrant, so that a nested call fails and does not hang
        self._holder: int | None = None  # the process whose call is running

    def __enter__(self) -> None:
        self._lock.acquire()
        if self._holder is not None:
            self._lock.release()
            raise CramError("A solver runs one call at a time, so its callback cannot call it.")
        self._holder = os.getpid()

    def __exit__(self, *_: object) -> None:
        self._holder = None
        self._lock.release()

    def is_orphaned(self) -> bool:
        """Whether this process was forked in the middle of a call, which will never end here."""
        return self._holder not in (None, os.getpid())


class Job:
    """The settings of one call, checked once and applied to each of its boards.

    with job.on(board):  # waits for the engine, then starts the clock
        wins = job.ask(job.engine.wins, board._grid)
    """

    def __init__(
        self,
        engine: _core.Engine,
        gate: Gate,
        question: Question,
        misere: bool,
        engine_name: EngineName,
        shortcuts: bool,
        timeout: float | None,
        progress: ProgressCallback | None,
    ) -> None:
        if progress is not None and not callable(progress):
            raise InvalidOption(f"progress must be a function, not {quote(progress)}.")
        self.engine = engine
        self.engine_name = choose_engine(engine_name, question)
        self.misere = bool(misere)
        self.shortcuts = bool(shortcuts)
        self.timeout = check_seconds(timeout)
        self._gate = gate
        self._cancellations = gate.cancellations
        self._progress = progress
        self._board: Board | None = None
        self._query: _core.Query | None = None
        self._started = self._reported = 0.0
        self._first_node = self._earlier_nodes = 0

    def on(self, board: Board | None) -> Self:
        """Name the board of the next `with` block, for progress reports and for errors."""
        self._board = board
        return self

    def __enter__(self) -> Self:
        self._gate.__enter__()
        self._started = self._reported = perf_counter()
        self._first_node = self.engine.nodes
        return self

    def __exit__(self, *_: object) -> None:
        # The query holds `_poll` in a cycle that the collector cannot see, and with it the table.
        self._query = None
        self._gate.__exit__()

    @property
    def nodes(self) -> int:
        """Positions expanded for this board."""
        return self.engine.nodes - self._first_node

    @property
    def seconds(self) -> float:
        """The time spent on this board."""
        return perf_counter() - self._started

    def limit(self, seconds: float | None) -> _core.Query:
        """Give the questions that follow `seconds` between them, in place of the timeout."""
        self._query = _core.Query(
            misere=self.misere,
            alphabeta=self.engine_name == "alphabeta",
            shortcuts=self.shortcuts,
            seconds=seconds,
            poll=self._poll,
        )
        return self._query

    def ask(self, question: Callable[..., Answer], *arguments: object) -> Answer:
        """Call a method of the engine, with this job's query as its last argument."""
        query = self._query or self.limit(self.timeout)
        if self._progress is not None:
            self._earlier_nodes = self.nodes
            # Questions too short for the core to poll can still add up to a long wait.
            if perf_counter() - self._reported >= _REPORT_SECONDS:
                self._poll(0, 0)
        self._stop_if_cancelled()
        try:
            return question(*arguments, query)
        except _core.OutOfTime as error:
            raise self.timed_out(self._subject(error)) from None
        except _core.OutOfReach as error:
            reason = str(error.args[0]).rstrip(".")
            raise TooLarge(f"Cannot search {self._subject(error)}: {reason}.") from None

    def timed_out(self, subject: str) -> TimedOut:
        """The error for running out of time on `subject`."""
        return TimedOut(f"The search of {subject} ran out of time after {self.timeout or 0:g} s.")

    def _subject(self, error: Exception) -> str:
        if self._board is not None:
            return brief(self._board)
        return f"the board at index {error.args[1]}" if len(error.args) > 1 else "the board"

    def _stop_if_cancelled(self) -> None:
        if self._gate.cancellations != self._cancellations:
            raise Cancelled("The call was cancelled.")

    def _poll(self, nodes: int, depth: int) -> None:
        if self._progress is not None:
            self._reported = perf_counter()
            nodes += self._earlier_nodes
            self._progress(Progress(self._board, nodes, self.seconds, depth or None))
        self._stop_if_cancelled()
