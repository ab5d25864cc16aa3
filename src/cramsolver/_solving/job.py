"""One call to a solver: its settings, its turn at the engine, its clock and its progress.

Every question reaches the core through `Job.ask`, which turns the core's errors into ours.
"""

import math
import os
import threading
import weakref
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TypeAlias, TypeVar

from cramsolver import _core
from cramsolver._errors import Cancelled, CramError, InvalidOption, TimedOut, TooLarge, quote
from cramsolver._model.board import Board, brief
from cramsolver._model.results import Progress
from cramsolver._notation.grid import Grid
from cramsolver._system.settings import EngineName, Question, check_seconds, choose_engine

ProgressCallback: TypeAlias = Callable[[Progress], object]
Answer = TypeVar("Answer")

REPORT_SECONDS = 0.05


class Gate:
    """Lets one call at a time use an engine, and carries requests to cancel."""

    def __init__(self) -> None:
        self.lock = threading.RLock()  # reentrant, so that a nested call fails and does not hang
        self.busy = False  # whether a call is running
        self.cancellations = 0  # a call is cancelled when this has changed since it was made
        self.process = os.getpid()


class Job:
    """The settings of one call, checked once and applied to each of its boards."""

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
        self._untimed_query: _core.Query | None = None  # holds no clock, so it serves every board
        self._started = self._reported = 0.0
        self._first_node = self._earlier_nodes = 0

    def run(self, board: Board | None, work: Callable[[], Answer]) -> Answer:
        """Wait for the engine, start the clock, and do the `work` of one board or one array.

        Not a context manager: Ctrl-C can land inside a Python `__enter__` or `__exit__`, and
        would leave the solver locked for good.
        """
        gate = self._gate
        with gate.lock:
            if gate.busy:
                raise CramError("A solver runs one call at a time, so its callback cannot call it.")
            try:
                gate.busy = True
                self._board, self._first_node = board, self.engine.nodes
                self._query = self._untimed_query
                self._started = self._reported = perf_counter()
                return work()
            finally:
                gate.busy = False

    def answer(self, question: Callable[[Grid, _core.Query], Answer], board: Board) -> Answer:
        """Run a single question about `board`."""
        return self.run(board, lambda: self.ask(question, board._grid))

    @property
    def is_all_or_nothing(self) -> bool:
        """Whether there is no use for the first answers about a board before the last is found."""
        return self.timeout is None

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
            # A strong reference would hold the table in a cycle that the collector cannot see.
            poll=partial(_poll_job, weakref.ref(self)),
        )
        return self._query

    def limit_until(self, deadline: float) -> None:
        """As `limit`, until the clock of this board reads `deadline`, which may be infinite."""
        self.limit(None if deadline == math.inf else max(deadline - self.seconds, 0.0))

    def ask(self, question: Callable[..., Answer], *arguments: object) -> Answer:
        """Within `run`, call a method of the engine with this job's query as its last argument."""
        query = self._query or self._begin_query()
        if self._progress is not None:
            self._earlier_nodes = self.nodes
            # Questions too short for the core to poll can still add up to a long wait.
            if perf_counter() - self._reported >= REPORT_SECONDS:
                self._poll(0, 0)
        self._stop_if_cancelled()
        try:
            return question(*arguments, query)
        except _core.OutOfTime as error:
            raise self.timed_out(self._subject(error)) from None
        except _core.OutOfReach as error:
            reason = str(error.args[0]).rstrip(".")
            raise TooLarge(f"Cannot search {self._subject(error)}: {reason}.") from None

    def amend_progress(self, amend: Callable[[Progress], Progress]) -> None:
        """Pass each report through `amend` on its way to the caller."""
        if (report := self._progress) is not None:
            self._progress = lambda progress: report(amend(progress))

    def timed_out(self, subject: str) -> TimedOut:
        """The error for running out of time on `subject`."""
        return TimedOut(f"The search of {subject} ran out of time after {self.timeout or 0:g} s.")

    def _begin_query(self) -> _core.Query:
        query = self.limit(self.timeout)
        if self.timeout is None:
            self._untimed_query = query
        return query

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


def _poll_job(reference: "weakref.ref[Job]", nodes: int, depth: int) -> None:
    if (job := reference()) is not None:
        job._poll(nodes, depth)
