"""One call to a solver: its turn at the engine, its clock, its cancelling and its progress.

Every search is reached within `Job.attend` and `Job.call`, which turn the core's errors into ours.
"""

import math
import os
import threading
import weakref
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from cramsolver import _core
from cramsolver._errors import Cancelled, CramError, InvalidOption, TimedOut, TooLarge
from cramsolver._model.board import Board, brief
from cramsolver._model.position import Position
from cramsolver._model.results import Progress
from cramsolver._solving.proved import Proved, look_at
from cramsolver._solving.reporter import ProgressCallback, Reporter
from cramsolver._source import NIMBER, WINS, Answer, CoreQuestion, Rules, Source
from cramsolver._system.sigterm import Terminated

_NOTHING, _WON, _LOST = Proved(), Proved(ruled_out=(0,)), Proved(nimber=0)


class Gate:
    """Lets one call at a time use an engine, and carries requests to cancel."""

    def __init__(self) -> None:
        self.lock = threading.RLock()  # reentrant, so that a nested call fails and does not hang
        self.busy = False  # whether a call is running
        self.cancellations = 0  # a call is cancelled when this has changed since it was made
        self.process = os.getpid()


class Job:
    """The settings of one call, applied to each of its positions."""

    def __init__(
        self,
        source: Source,
        gate: Gate,
        rules: Rules,
        timeout: float | None,
        progress: ProgressCallback | None,
    ) -> None:
        self.source, self.engine, self.reporter = source, source.engine, Reporter(progress)
        self.rules, self.timeout, self.deadline = rules, timeout, math.inf
        # A command sets this. Ctrl-C and SIGTERM are then put here, and end the position in hand
        # as its time limit would. The next position, or the command, raises them.
        self.interruptions: list[BaseException] | None = None
        self._gate, self._cancellations = gate, gate.cancellations
        self._position: Position | None = None
        self._asking: CoreQuestion[Any] | None = None  # of the position in hand
        self._known = _NOTHING
        self._query: _core.Query | None = None
        self._started = 0.0
        self._first_node = self._earlier_nodes = 0

    def run(self, position: Position | None, work: Callable[[], Answer]) -> Answer:
        """A whole call: `attend` to one position or one array, and finish."""

        def work_and_finish() -> Answer:
            with self:
                return work()

        return self.attend(position, work_and_finish)

    def answer(self, question: CoreQuestion[Answer], position: Position) -> Answer:
        """Run a single question."""
        return self.run(position, lambda: self.ask(question, position))

    def attend(self, position: Position | None, work: Callable[[], Answer]) -> Answer:
        """Wait for the engine, start the clock, and do the `work` of one position.

        Not a context manager: Ctrl-C can land inside a Python `__enter__` or `__exit__`, and
        would leave the solver locked for good.
        """
        if self.interruptions:
            raise self.interruptions[0]
        gate = self._gate
        with gate.lock:
            if gate.busy:
                raise CramError("A solver runs one call at a time, so its callback cannot call it.")
            try:
                gate.busy = True
                self._position, self._first_node = position, self.engine.nodes
                self._started, self._known = perf_counter(), _NOTHING
                self.limit_until(self.timeout)
                self.reporter.begin_board(self._started)
                try:
                    return self.source.attend(position, self, work)
                except TimedOut as error:
                    raise self.proved().added_to(error) from None
            except _core.Contradiction:
                raise self._contradiction() from None
            finally:
                gate.busy = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        """Finish: stop any workers, and put the results in any checkpoint."""
        try:
            self.source.finish(self)
        except _core.Contradiction:
            raise self._contradiction() from None

    def ask(self, question: CoreQuestion[Answer], position: Position) -> Answer:
        """Within `attend`, get an answer from the source."""
        try:
            _ = self.admit(position)._shape
        except TooLarge as error:
            raise TooLarge(f"Cannot search {brief(position)}: {error}.") from None
        self._asking = question if position is self._position else None
        answer: Answer = self.call(self.source.ask, question, position, self)
        if self._asking is WINS:
            self._known = _WON if answer else _LOST
        return answer

    def ask_in_time(self, question: CoreQuestion[Answer], position: Position) -> Answer:
        """As `ask`, for one question of many."""
        self.stop_if_late()
        return self.ask(question, position)

    def admit(self, position: Position) -> Position:
        """The position, if these rules can serve it."""
        if self.rules.engine == "alphabeta" and not isinstance(position, Board):
            raise InvalidOption("The alphabeta engine takes boards, not graphs or wrapped boards.")
        return position

    def call(self, method: Callable[..., Answer], *arguments: object) -> Answer:
        """Within `attend`, call something that searches."""
        try:
            if self.interruptions:
                raise _core.OutOfTime
            if self.reporter.callback is not None:
                # Questions too short for the core to poll can still add up to a long wait.
                self.check_in()
            self.stop_if_cancelled()
            return method(*arguments)
        except (KeyboardInterrupt, Terminated) as interruption:
            if self.interruptions is None:
                raise
            self.interruptions.append(interruption)
            raise self.timed_out(self._subject()) from None
        except _core.Contradiction:
            raise self._contradiction() from None
        except _core.OutOfTime as error:
            raise self.timed_out(self._subject(*error.args)) from None
        except _core.OutOfReach as error:
            reason = str(error.args[0]).rstrip(".")
            raise TooLarge(f"Cannot search {self._subject(*error.args)}: {reason}.") from None

    @property
    def nodes(self) -> int:
        """Positions expanded for the one in hand, here and by any workers."""
        return self.engine.nodes - self._first_node + self.source.nodes_elsewhere()

    @property
    def seconds(self) -> float:
        """The time spent on the position in hand."""
        return perf_counter() - self._started

    @property
    def tally(self) -> dict[str, Any]:
        """The fields of a `Solution` that tell of this call, for the position in hand."""
        misere, engine, _ = self.rules
        return {"misere": misere, "engine": engine, "nodes": self.nodes, "seconds": self.seconds}

    @property
    def query(self) -> _core.Query:
        """The rules, the deadline and the poll, for the core."""
        if self._query is None:
            self._query = _core.Query(
                **self.rules.keywords,
                seconds=self.seconds_left,
                # A strong reference would hold the table in a cycle that the collector cannot see.
                poll=partial(_poll_job, weakref.ref(self)),
            )
        return self._query

    @property
    def seconds_left(self) -> float | None:
        """Before the deadline, if there is one."""
        return None if self.deadline == math.inf else max(self.deadline - perf_counter(), 0.0)

    def limit_until(self, seconds: float | None) -> None:
        """The questions that follow must end when the position's clock reads `seconds`."""
        deadline = math.inf if seconds is None else self._started + seconds
        if deadline != self.deadline:  # a query with no deadline serves every position
            self.deadline, self._query = deadline, None

    def backdate(self, seconds: float) -> None:
        """The position in hand has had these already."""
        self._started -= seconds
        self.limit_until(self.timeout)

    def stop_if_late(self) -> None:
        """The core may answer an easy question without a look at the clock, and many add up."""
        if perf_counter() > self.deadline:
            raise self.timed_out(self._subject())

    def timed_out(self, subject: str) -> TimedOut:
        """The error for running out of time on `subject`."""
        if self.interruptions:
            return TimedOut(f"The search of {subject} was interrupted.")
        return TimedOut(f"The search of {subject} ran out of time after {self.timeout or 0:g} s.")

    def stop_if_cancelled(self) -> None:
        """Raise if `Solver.cancel` was called since this call was made."""
        if self._gate.cancellations != self._cancellations:
            raise Cancelled("The call was cancelled.")

    def check_in(self) -> None:
        """Between searches, report progress if that is due."""
        self._earlier_nodes = self.nodes
        if self.reporter.is_due:
            self._poll(0, 0)
        self.stop_if_cancelled()

    def proved(self) -> Proved:
        """Within `attend`, all that is proved of the position so far."""
        found = look_at(
            self._position, self.engine, self.rules.keywords, self._asking is not NIMBER
        )
        is_seeking = self._asking is not None and self._asking.is_spread
        self._known = (found if is_seeking else found._replace(seeking=None)).after(self._known)
        return self._known

    def _poll(self, nodes: int, depth: int) -> None:
        self.source.poll()
        nodes, full = nodes + self._earlier_nodes, self.source.fullness()
        progress = Progress(self._position, nodes, self.seconds, depth or None, table_full=full)
        self.reporter.report(progress, self.proved)
        self.stop_if_cancelled()

    def _contradiction(self) -> CramError:
        self.source.forget()  # there is no telling which result is the wrong one
        suspects = *self.source.suspects, "this machine's memory or cramsolver has a fault"
        causes = ", or ".join(suspects)
        return CramError(f"One result contradicts another, so there is no answer: {causes}.")

    def _subject(self, *reason_and_index: object) -> str:
        if self._position is not None:
            return brief(self._position)
        return f"the board at index {reason_and_index[1]}" if reason_and_index[1:] else "the board"


def _poll_job(reference: "weakref.ref[Job]", nodes: int, depth: int) -> None:
    if (job := reference()) is not None:
        job._poll(nodes, depth)
