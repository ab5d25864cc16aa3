"""A checkpoint as the source of one call's answers, in front of the engine or a cluster."""

from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from cramsolver import _core
from cramsolver._checkpoint.answers import HAS, subject_of
from cramsolver._checkpoint.keeper import Checkpoint
from cramsolver._errors import detached
from cramsolver._model.position import Position
from cramsolver._source import NIMBER, WINS, Answer, Call, CoreQuestion, Listener, Source
from cramsolver._system.sigterm import unwinding_on_sigterm

NOTE_SECONDS = 1.0  # between two looks at what the search for a nimber has ruled out


class CheckpointSource(Source):
    """Gives the answers that the file holds, and keeps those of the source behind it."""

    is_bare = False

    def __init__(self, checkpoint: Checkpoint, behind: Source) -> None:
        super().__init__(behind.engine)
        self._checkpoint, self._behind = checkpoint, behind
        self.path = checkpoint.path
        self.suspects = (f"the checkpoint {checkpoint.name} is wrong", *behind.suspects)
        self._position: Position | None = None  # in hand
        self._seeker: Call | None = None  # while it asks for that position's nimber
        self._next_note = 0.0

    def ask(self, question: CoreQuestion[Answer], position: Position, call: Call) -> Answer:
        """From the file if it can be."""
        checkpoint, key = self._checkpoint, (subject_of(position), *call.rules, question.name)
        self._raise_failure()
        answer: Answer
        if key in checkpoint.answers:
            answer = checkpoint.answers[key]
            return answer
        self._seeker = call if question is NIMBER and position is self._position else None
        self._next_note = perf_counter() + NOTE_SECONDS
        try:
            answer = self._behind.ask(question, position, call)
        except BaseException:
            self._note_ruled_out()
            raise
        finally:
            self._seeker = None
        if question.is_kept:
            checkpoint.add_answer(key, answer, call.nodes)
        return answer

    def finish(self, call: Call) -> None:
        """Write what is left, the last results of any workers included."""
        try:
            self._behind.finish(call)
        finally:
            self._checkpoint.finish(call.timeout)

    def forget(self) -> None:
        """The file stays."""
        self._behind.forget()

    def attend(self, position: Position | None, call: Call, work: Callable[[], Answer]) -> Answer:
        """Write while the work lasts, and before SIGTERM ends it."""
        self._checkpoint.start()
        self._position = position
        with unwinding_on_sigterm(partial(self.finish, call)) as self._arm:
            return self._behind.attend(position, call, work)

    def poll(self) -> None:
        """A search stops if it cannot be kept."""
        self._arm()
        self._checkpoint.start()  # in case a batch has ended on another thread
        self._raise_failure()
        if perf_counter() > self._next_note:
            self._note_ruled_out()

    def post(
        self,
        position: Position,
        questions: Sequence[CoreQuestion[Any]],
        call: Call,
        listener: Listener | None = None,
    ) -> None:
        """Unless the file settles it. Its answers are kept as they come, ahead of its turn."""
        checkpoint, asked = self._checkpoint, (subject_of(position), *call.rules)
        answers, add = checkpoint.answers, checkpoint.add_answer
        is_lost = answers.get((*asked, WINS.name)) is False
        if not is_lost and any((*asked, question.name) not in answers for question in questions):
            self._behind.post(
                position, questions, call, lambda name, *rest: add((*asked, name), *rest)
            )

    def room(self) -> int:
        """That of the source behind."""
        return self._behind.room()

    def nodes_elsewhere(self) -> int:
        """Those of the source behind."""
        return self._behind.nodes_elsewhere()

    def fullness(self) -> float:
        """That of the source behind."""
        return self._behind.fullness()

    def _raise_failure(self) -> None:
        if self._checkpoint.failure is not None:
            raise detached(self._checkpoint.failure)

    def _note_ruled_out(self) -> None:
        call, position = self._seeker, self._position
        if call is not None and position is not None:
            asked = subject_of(position), *call.rules
            query = _core.Query(**call.rules.keywords)
            for value in self.engine.proved(position._shape, False, query)[1]:
                self._checkpoint.add_answer((*asked, f"{HAS}{value}"), False, call.nodes)
        self._next_note = perf_counter() + NOTE_SECONDS
