"""A worker's side: the tasks, and the table that lasts between them."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic, thread_time
from typing import Any, NamedTuple

from cramsolver import _core
from cramsolver._notation.grid import Grid
from cramsolver._system.settings import choose_kernel, choose_memory, choose_threads, new_engine

KEEP_SECONDS = 300  # after which a table that nobody uses is given back
TURN_SECONDS = 2.0  # for which a solver that is in mid-call keeps a worker after a slice


class Setup(NamedTuple):
    """One solver's table on each worker. None leaves a setting to the worker."""

    name: str
    threads: int | None
    memory: int | None


class Slice(NamedTuple):
    """Boards to work down, each with the core's questions about it, for so many CPU seconds."""

    boards: Sequence[tuple[Grid, Sequence[str]]]
    seconds: float
    query: dict[str, Any]  # the keywords of `_core.Query`
    news_bytes: int  # the most to tell
    min_worth: int | None  # of the facts for a checkpoint


class Outcome(NamedTuple):
    """Of one board in one slice. An answer may be `_core.OutOfReach`."""

    answers: dict[str, Any]
    nodes: int
    seconds: float


class Report(NamedTuple):
    """Of one slice. It has an outcome for each board that was begun."""

    news: bytes
    outcomes: Sequence[Outcome] = ()
    facts: bytes = b""
    is_first: bool = False  # of its table
    fullness: float = 0.0


@dataclass
class Table:
    """An engine, and the CPU seconds and bytes that bench/ reports."""

    name: str
    engine: _core.Engine
    used: float = field(default_factory=monotonic)
    is_in_call: bool = True
    searching: float = 0.0
    learning: float = 0.0
    sent: int = 0


tables: dict[str, Table] = {}  # by the worker's address, since workers can share a process
_locks: dict[str, threading.Lock] = {}


def search(worker: Any, setup: Setup, work: Slice) -> Report | None:
    """Run one slice. None says that another solver has the worker for now."""
    with _lock_of(worker.address):
        table = tables.get(worker.address)
        if table is not None and table.name != setup.name:
            if table.is_in_call and monotonic() - table.used < TURN_SECONDS:
                return None
            table = None
            del tables[worker.address]  # two tables may not fit
        is_first = table is None
        table = table or _new_table(worker, setup)
        engine, started, outcomes = table.engine, thread_time(), list[Outcome]()
        if work.min_worth is not None:
            engine.note_facts(work.min_worth)
        for grid, questions in work.boards:
            if (left := started + work.seconds - thread_time()) <= 0 and outcomes:
                break
            query = _core.Query(**work.query, slice=max(left, 0))
            outcomes.append(_ask(engine, grid, questions, query))
        report = Report(
            engine.tell(work.news_bytes), outcomes, engine.take_facts(), is_first, engine.fullness
        )
        table.used, table.is_in_call = monotonic(), True
        table.searching += thread_time() - started
        table.sent += len(report.news)
        return report


def hear(worker: Any, setup: Setup, *reports: Report | bytes) -> None:
    """Take in the news of other workers' slices, or of the client."""
    with _lock_of(worker.address):
        if (table := tables.get(worker.address)) and table.name == setup.name:
            started = thread_time()
            table.engine.hear([one if isinstance(one, bytes) else one.news for one in reports], 0)
            table.learning += thread_time() - started


def relay(_: Any, news: bytes) -> bytes:
    """Hold the client's news, for other workers to fetch."""
    return news


def leave(worker: Any, setup: Setup) -> None:
    """The call has ended, so another solver need not wait its turn."""
    if (table := tables.get(worker.address)) and table.name == setup.name:
        table.is_in_call = False


def _ask(engine: _core.Engine, grid: Grid, questions: Sequence[str], query: _core.Query) -> Outcome:
    answers, first_node, started = dict[str, Any](), engine.nodes, monotonic()
    for question in questions:
        try:
            answers[question] = getattr(engine, question)(grid, query)
        except _core.OutOfTime:
            break
        except _core.OutOfReach as error:
            answers[question] = error.with_traceback(None)
    return Outcome(answers, engine.nodes - first_node, monotonic() - started)


def _new_table(worker: Any, setup: Setup) -> Table:
    memory = choose_memory(setup.memory)
    if setup.memory is None and (limit := worker.memory_manager.memory_limit):
        # Dask pauses a worker at 80% of its limit, and then kills it.
        memory = max(min(memory, limit // 2), _core.MIN_MEMORY)
    engine = new_engine(choose_threads(setup.threads), memory, choose_kernel())
    engine.join_cluster(int.from_bytes(os.urandom(8)))
    tables[worker.address] = Table(setup.name, engine)
    _expire(worker, setup.name)
    return tables[worker.address]


def _expire(worker: Any, name: str) -> None:
    if (table := tables.get(worker.address)) and table.name == name:
        if (left := table.used + KEEP_SECONDS - monotonic()) > 0:
            worker.loop.add_callback(worker.loop.call_later, left, _expire, worker, name)
        else:
            del tables[worker.address]


def _lock_of(address: str) -> threading.Lock:
    return _locks.setdefault(address, threading.Lock())
