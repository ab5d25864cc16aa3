"""Keeps a file abreast of one solver."""

import atexit
import os
import threading
from collections import deque
from itertools import islice

from cramsolver import _core
from cramsolver._checkpoint.answers import Key, checking, read_answers, row_of
from cramsolver._checkpoint.file import CheckpointFile
from cramsolver._errors import CramError, detached
from cramsolver._system.atomic import PathLike

WRITE_SECONDS = 0.25

# Of the facts that a file with room takes. It admits every single value. Below it are six facts in
# seven, which take about as long to write and load as to prove again.
MIN_WORTH = 16

# Writing an answer takes longer than solving a small board. So past this many, an answer is kept
# only if its board took a node for every hundred answers held. That bounds their memory too.
EVERY_ANSWER_UP_TO = 2_000

_ROW_BYTES = 1 << 23
_ROWS_AT_ONCE = 32  # for the threads to share out


class Checkpoint:
    """Reads the file into the engine, then writes what is proved, on a thread of its own."""

    def __init__(self, path: PathLike, engine: _core.Engine, timeout: float | None) -> None:
        self._file = CheckpointFile(path, timeout)
        self.path, self.name = os.path.realpath(path), self._file.name
        with checking(self._file):
            self._answers = read_answers(self._file)
            self.answers = self._answers.by_key
            rows = self._file.facts()
            while some := list(islice(rows, _ROWS_AT_ONCE)):
                engine.learn(some)
        self.min_worth = max(MIN_WORTH, self._file.min_worth())
        self._file.limit(None)
        self.attach(engine)

    def attach(self, engine: _core.Engine) -> None:
        """Begin to keep what `engine` proves. A forked child does so anew."""
        self._engine = engine
        self._new_answers: deque[Key] = deque()
        self._new_facts: deque[bytes] = deque()
        self._writing = threading.RLock()
        self._writer: tuple[threading.Thread, threading.Event] | None = None
        self.failure: CramError | None = None  # of the writer, for the search to raise
        engine.note_facts(self.min_worth)

    def add_answer(self, key: Key, answer: object, nodes: int) -> None:
        """Note an answer, whose board has taken `nodes` so far."""
        if not self._answers.agree_with(key, answer):
            raise _core.Contradiction
        held = len(self.answers)
        if (held < EVERY_ANSWER_UP_TO or nodes * 100 >= held) and key not in self.answers:
            self._answers.add(key, answer)
            self._new_answers.append(key)

    def add_facts(self, facts: bytes) -> None:
        """Note facts that were proved elsewhere. Any thread may call this."""
        if facts:
            self._new_facts.append(facts)

    def start(self) -> None:
        """Write every so often, until `finish`."""
        if self._writer is None:
            stop = threading.Event()
            thread = threading.Thread(target=self._write_until, args=(stop,), daemon=True)
            try:
                thread.start()
            except RuntimeError:
                raise CramError(
                    f"Cannot keep the checkpoint {self.name}: the system has no thread to give. "
                    "Ask for fewer threads, or raise the limits of ulimit."
                ) from None
            self._writer = thread, stop
            _unfinished.add(self)

    def finish(self, timeout: float | None = None) -> None:
        """Write what is left. If that fails, it is kept for the next try."""
        self._file.limit(timeout)
        try:
            if self._writer is not None:
                (thread, stop), self._writer = self._writer, None
                stop.set()
                _unfinished.discard(self)
                if thread is threading.current_thread():  # the collector has closed a batch
                    return
                thread.join()
            self.failure = None
            self._write()
        finally:
            self._file.limit(None)

    def _write_until(self, stop: threading.Event) -> None:
        try:
            while not stop.wait(WRITE_SECONDS):
                self._write()
        except CramError as error:
            self.failure = detached(error)

    def _write(self) -> None:
        """Nothing leaves the queues before it is in the file."""
        with self._writing:
            self.add_facts(self._engine.take_facts())
            answers, batches = len(self._new_answers), len(self._new_facts)
            while answers or batches:
                keys = self._new_answers.copy()
                rows = [row_of(key, self.answers[key]) for key in keys]
                facts: list[bytes] = []
                size = 0
                while len(facts) < batches and size < _ROW_BYTES:
                    facts.append(self._new_facts[len(facts)])
                    size += len(facts[-1])
                min_worth = self._file.append(rows, b"".join(facts), self.min_worth)
                for _ in keys:
                    self._new_answers.popleft()
                for _ in facts:
                    self._new_facts.popleft()
                answers, batches = 0, batches - len(facts)
                if min_worth > self.min_worth:
                    self.min_worth = min_worth
                    self._engine.note_facts(min_worth)


# A program may end with a batch half read.
_unfinished: set[Checkpoint] = set()
os.register_at_fork(after_in_child=_unfinished.clear)


@atexit.register
def _finish_all() -> None:
    for checkpoint in list(_unfinished):
        checkpoint.finish()
