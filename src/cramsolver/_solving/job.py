"""One call to a solver: its settings, its turn at the engine, its clock and its progress.

`Job.ask` gets an answer from the checkpoint, the cluster or the engine. All three are reached
within `Job.run` and `Job.call`, which turn the core's errors into ours.
"""

import math
import os
import threading
import weakref
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

from cramsolver import _core
from cramsolver._errors import Cancelled, CramError, InvalidOption, TimedOut, TooLarge, detached
from cramsolver._model.board import Board, brief
from cramsolver._model.graph import Graph, Position
from cramsolver._model.results import Progress, listed
from cramsolver._solving.outlook import Outlook, look_at
from cramsolver._solving.questions import NIMBER, WINS, Answer, CoreQuestion
from cramsolver._solving.reporter import ProgressCallback, Reporter
from cramsolver._system.settings import EngineName, Question, check_seconds, choose_engine
from cramsolver._system.sigterm import Reprieve, Terminated

if TYPE_CHECKING:
    from cramsolver._checkpoint.answers import Key
    from cramsolver._checkpoint.keeper import Checkpoint
    from cramsolver._solving.remote import Remote

UNKNOWN = object()

_NOTHING, _WON, _LOST = Outlook(), Outlook(ruled_out=(0,)), Outlook(nimber=0)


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
        self.reporter = Reporter(progress)
        self.engine = engine
        self.engine_name = choose_engine(engine_name, question)
        self.misere = bool(misere)
        self.shortcuts = bool(shortcuts)
        self.timeout = check_seconds(timeout)
        self.checkpoint: Checkpoint | None = None
        self.remote: Remote | None = None
        self.is_batch = False  # which `finish`es after its last board, and not after each
        self._reprieve = Reprieve()
        self._deadline = math.inf
        self._gate = gate
        self._cancellations = gate.cancellations
        # A command sets this. Ctrl-C and SIGTERM are then put here, and end the board in hand as
        # its time limit would. The next board, or the command, raises them.
        self.interruptions: list[BaseException] | None = None
        self._asking: CoreQuestion[Any] | None = None  # of the board in hand
        self._known = _NOTHING
        self._board: Position | None = None
        self._query: _core.Query | None = None
        self._untimed_query: _core.Query | None = None  # holds no clock, so it serves every board
        self._started = 0.0
        self._first_node = self._earlier_nodes = 0

    def run(self, board: Position | None, work: Callable[[], Answer]) -> Answer:
        """Wait for the engine, start the clock, and do the `work` of one board or one array.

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
                self._board, self._first_node = board, self.engine.nodes
                self._query = self._untimed_query
                self._started, self._known = perf_counter(), _NOTHING
                self.reporter.begin_board(self._started)
                try:
                    if self.is_alone:
                        return work()
                    return self._reprieve.run(partial(self._run_long, work), self.finish)
                except TimedOut as error:
                    raise self.with_outlook(error) from None
            except _core.Contradiction:
                raise self._contradiction() from None
            finally:
                gate.busy = False

    def answer(self, question: CoreQuestion[Answer], board: Position) -> Answer:
        """Run a single question about `board`."""
        return self.run(board, lambda: self.ask(question, board))

    def stop_searching(self) -> None:
        """From here on, answer only what takes no search, and keep nothing more."""
        self.timeout, self._untimed_query, self.is_batch = 0, None, True
        self.remote = self.interruptions = self.reporter.callback = None

    def finish(self) -> None:
        """Stop the workers, and put the results in the checkpoint."""
        try:
            if self.remote is not None:
                self.remote.spread.close()
        except _core.Contradiction:
            raise self._contradiction() from None
        finally:
            if self.checkpoint is not None:
                self.checkpoint.finish(self.timeout)

    @property
    def is_alone(self) -> bool:
        """Whether there is neither a checkpoint nor a cluster."""
        return self.checkpoint is None and self.remote is None

    @property
    def is_all_or_nothing(self) -> bool:
        """Whether there is no use for the first answers about a board before the last is found."""
        return self.timeout is None and self.is_alone

    @property
    def rules(self) -> dict[str, Any]:
        """The keywords of `_core.Query` that choose the search."""
        alphabeta = self.engine_name == "alphabeta"
        return {"misere": self.misere, "alphabeta": alphabeta, "shortcuts": self.shortcuts}

    @property
    def nodes(self) -> int:
        """Positions expanded for this board, here and by any workers."""
        return self.engine.nodes - self._first_node + (self.remote.nodes if self.remote else 0)

    @property
    def seconds(self) -> float:
        """The time spent on this board."""
        return perf_counter() - self._started

    def limit(self, seconds: float | None) -> _core.Query:
        """Give the questions that follow `seconds` between them, in place of the timeout."""
        self._deadline = math.inf if seconds is None else perf_counter() + seconds
        self._query = _core.Query(
            **self.rules,
            seconds=seconds,
            # A strong reference would hold the table in a cycle that the collector cannot see.
            poll=partial(_poll_job, weakref.ref(self)),
        )
        return self._query

    def limit_until(self, deadline: float) -> None:
        """As `limit`, until the clock of this board reads `deadline`, which may be infinite."""
        self.limit(None if deadline == math.inf else max(deadline - self.seconds, 0.0))

    def ask(self, question: CoreQuestion[Answer], board: Position) -> Answer:
        """Within `run`, get an answer from the nearest place that has it."""
        self._asking = question if board is self._board else None
        answer = (
            self._ask_of_graph(question, board)
            if isinstance(board, Graph)
            else self._ask_of_board(question, board)
        )
        if self._asking is WINS:
            self._known = _WON if answer else _LOST
        return answer

    def outlook(self) -> Outlook:
        """Within `run`, all that is proved of the board so far."""
        found = look_at(self._board, self.engine, self.rules, self._asking is not NIMBER)
        is_seeking = self._asking is not None and self._asking.is_spread
        self._known = (found if is_seeking else found._replace(seeking=None)).after(self._known)
        return self._known

    def with_outlook(self, error: TimedOut, outlook: Outlook | None = None) -> TimedOut:
        """The same error, and the nimbers that are ruled out."""
        outlook = outlook or self.outlook()
        if outlook.nimber is None and outlook.ruled_out not in ((), (0,)):
            error = TimedOut(f"{error} The nimber is not {listed(outlook.ruled_out)}.")
        error.ruled_out = outlook.ruled_out
        return error

    def _ask_of_board(self, question: CoreQuestion[Answer], board: Board) -> Answer:
        answer: Answer = self.recall(question, board)
        if answer is not UNKNOWN:
            self._stop_if_cancelled()
            return answer
        if question.is_spread and self.remote is not None:
            answer = self.call(self._ask_workers, self.remote, question.name, board)
        else:
            answer = self.call(getattr(self.engine, question.name), board._grid)
        if question.is_kept and self.checkpoint is not None:
            self.keep(board, question.name, answer, self.nodes)
        return answer

    def recall(self, question: CoreQuestion[Any], board: Board) -> Any:
        """The checkpoint's answer, or UNKNOWN."""
        if self.checkpoint is None:
            return UNKNOWN
        return self.checkpoint.answers.get(self._key(board, question.name), UNKNOWN)

    def keep(self, board: Board, question: str, answer: object, nodes: int) -> None:
        """Put an answer in the checkpoint, if there is one."""
        if self.checkpoint is not None:
            self.checkpoint.add_answer(self._key(board, question), answer, nodes)

    def call(self, method: Callable[..., Answer], *arguments: object) -> Answer:
        """Within `run`, call a method of the core with this job's query as its last argument."""
        query = self._query or self._begin_query()
        try:
            if self.interruptions:
                raise _core.OutOfTime
            if self.reporter.callback is not None:
                self._earlier_nodes = self.nodes
                # Questions too short for the core to poll can still add up to a long wait.
                if self.reporter.is_due:
                    self._poll(0, 0)
            self._stop_if_cancelled()
            return method(*arguments, query)
        except (KeyboardInterrupt, Terminated) as interruption:
            if self.interruptions is None:
                raise
            self.interruptions.append(interruption)
            raise self.timed_out(self._subject(Exception())) from None
        except _core.OutOfTime as error:
            raise self.timed_out(self._subject(error)) from None
        except _core.OutOfReach as error:
            reason = str(error.args[0]).rstrip(".")
            raise TooLarge(f"Cannot search {self._subject(error)}: {reason}.") from None

    def check_for_graphs(self) -> None:
        """Raise if these settings cannot serve a graph."""
        for name, is_used in (
            ("A checkpoint", self.checkpoint is not None),
            ("A cluster", self.remote is not None),
            ("The alphabeta engine", self.engine_name == "alphabeta"),
        ):
            if is_used:
                raise InvalidOption(f"{name} takes boards, not graphs or wrapped boards.")

    def timed_out(self, subject: str) -> TimedOut:
        """The error for running out of time on `subject`."""
        if self.interruptions:
            return TimedOut(f"The search of {subject} was interrupted.")
        return TimedOut(f"The search of {subject} ran out of time after {self.timeout or 0:g} s.")

    def _run_long(self, work: Callable[[], Answer]) -> Answer:
        try:
            if self.checkpoint is not None:
                self.checkpoint.start()
            if self.remote is not None:
                self.remote.spread.query = self.rules
                self._started -= self.remote.begin_board()
                self.limit_until(math.inf if self.timeout is None else self.timeout)
            return work()
        finally:
            if self.remote is not None:
                self.remote.end_board()
            if not self.is_batch:
                self.finish()

    def _ask_of_graph(self, question: CoreQuestion[Answer], graph: Graph) -> Answer:
        self.check_for_graphs()
        try:
            parts = graph._parts.neighbours
        except TooLarge as error:
            raise TooLarge(f"Cannot search {brief(graph)}: {error}.") from None
        answer: Answer = self.call(getattr(self.engine, f"graph_{question.name}"), parts)
        return answer

    def _ask_workers(self, remote: "Remote", question: str, board: Board, _: _core.Query) -> Any:
        def check_in() -> None:
            self._stop_if_cancelled()
            if self.reporter.is_due:
                self._earlier_nodes = self.nodes
                self._poll(0, 0)

        return remote.answer(question, board, self._deadline, check_in)

    def _key(self, board: Board, question: str) -> "Key":
        return board, self.misere, self.engine_name, self.shortcuts, question

    def _contradiction(self) -> CramError:
        suspects = [f"the checkpoint {self.checkpoint.name} is wrong"] if self.checkpoint else []
        suspects += ["a worker is faulty"] if self.remote else []
        causes = ", or ".join([*suspects, "this machine's memory or cramsolver has a fault"])
        return CramError(f"One result contradicts another, so there is no answer: {causes}.")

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
        if self.checkpoint is not None and self.checkpoint.failure is not None:
            raise detached(self.checkpoint.failure)

    def _poll(self, nodes: int, depth: int) -> None:
        if not self.is_alone:
            self._reprieve.arm()
        if self.checkpoint is not None:
            self.checkpoint.start()  # in case a batch has ended on another thread
        full = self.remote.spread.fullness if self.remote else self.engine.fullness
        nodes += self._earlier_nodes
        progress = Progress(self._board, nodes, self.seconds, depth or None, table_full=full)
        self.reporter.report(progress, self.outlook)
        self._stop_if_cancelled()


def _poll_job(reference: "weakref.ref[Job]", nodes: int, depth: int) -> None:
    if (job := reference()) is not None:
        job._poll(nodes, depth)
