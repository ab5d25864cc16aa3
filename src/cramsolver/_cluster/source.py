"""A cluster as the source of one call's answers."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter
from typing import Any

from cramsolver import _core
from cramsolver._cluster.spread import Order, Spread
from cramsolver._errors import TooLarge
from cramsolver._model.position import Position
from cramsolver._source import Answer, Call, CoreQuestion, Listener, Source

LOCAL_SECONDS = 0.05  # that the client tries a question for, before it waits for the workers


class ClusterSource(Source):
    """One call's orders to the workers. What they do not take goes to the client's engine."""

    is_bare = False
    suspects = ("a worker is faulty",)

    def __init__(self, spread: Spread) -> None:
        super().__init__(spread.engine)
        self._spread = spread
        self._posted: deque[tuple[Position, Order]] = deque()
        self._orders: list[Order] = []  # for the position in hand

    def ask(self, question: CoreQuestion[Answer], position: Position, call: Call) -> Answer:
        """As the engine would answer, by the call's deadline."""
        if not question.is_spread:
            return super().ask(question, position, call)
        answer: Answer = self._answer(question.name, position._shape, call)
        return answer

    def finish(self, call: Call) -> None:
        """Stop the workers."""
        self._posted.clear()
        self._spread.close()

    def forget(self) -> None:
        """The workers' too."""
        super().forget()
        self._spread.cluster.leave(keep=False)

    def attend(self, position: Position | None, call: Call, work: Callable[[], Answer]) -> Answer:
        """Take up its order, if it was posted, and afterwards call the workers off it."""
        self._spread.query, self._spread.timeout = call.rules.keywords, call.timeout
        is_posted = self._posted and self._posted[0][0] is position
        self._orders = [self._posted.popleft()[1]] if is_posted else []
        call.backdate(sum(order.seconds for order in self._orders))
        try:
            return work()
        finally:
            for order in self._orders:
                self._spread.withdraw(order)

    def post(
        self,
        position: Position,
        questions: Sequence[CoreQuestion[Any]],
        call: Call,
        listener: Listener | None = None,
    ) -> None:
        """Queue its questions. The listener gets each answer as it comes."""
        with suppress(TooLarge):  # which its turn will tell
            order = Order(position._shape, [question.name for question in questions], listener)
            self._posted.append((position, order))
            self._spread.post(order)

    def room(self) -> int:
        """Enough to keep every worker busy."""
        return self._spread.room

    def nodes_elsewhere(self) -> int:
        """Of all workers."""
        return sum(order.nodes for order in self._orders)

    def fullness(self) -> float:
        """Of the fullest worker's table."""
        return max(self._spread.fullness.values(), default=0.0)

    def _answer(self, question: str, shape: Any, call: Call) -> Any:
        spread, deadline = self._spread, call.deadline
        posted = [o for o in self._orders[-1:] if o.shape == shape and question in o.questions]
        if not posted or question not in posted[0].answers:
            spread.step(0)
        if not posted or question not in posted[0].answers:
            seconds = max(min(LOCAL_SECONDS, deadline - perf_counter()), 0)
            query = _core.Query(**spread.query, seconds=seconds)
            with suppress(_core.OutOfTime):
                return getattr(self.engine, question)(shape, query)
            self._orders += [] if posted else [Order(shape, [question])]
        order = self._orders[-1]
        try:
            while question not in order.answers:
                if perf_counter() >= deadline:
                    raise _core.OutOfTime
                spread.post(order)
                spread.step(min(0.05, max(deadline - perf_counter(), 0)))
                call.check_in()
        except _core.OutOfTime:
            spread.withdraw(order)
            raise
        if len(order.answers) == len(order.questions):
            spread.drain(order, deadline - perf_counter())
        if isinstance(answer := order.answers[question], _core.OutOfReach):
            raise answer
        return answer
