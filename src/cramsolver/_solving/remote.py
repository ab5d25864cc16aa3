"""Has a cluster answer the questions of one call."""

from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

from cramsolver import _core
from cramsolver._cluster.spread import Cluster, Order, Spread
from cramsolver._model.board import Board

if TYPE_CHECKING:
    from cramsolver._checkpoint.keeper import Checkpoint

LOCAL_SECONDS = 0.05  # that the client tries a question for, before it waits for the workers


class Remote:
    """One call's orders to the workers."""

    def __init__(
        self,
        cluster: Cluster,
        engine: _core.Engine,
        checkpoint: "Checkpoint | None",
        timeout: float | None,
        learns_all: bool,
    ) -> None:
        self.spread = Spread(cluster, engine, checkpoint, timeout, learns_all)
        self.next_order: Order | None = None  # that a batch has posted for the next board
        self._engine = engine
        self._orders: list[Order] = []  # for the board in hand

    @property
    def nodes(self) -> int:
        """Positions that the workers have expanded for the board in hand."""
        return sum(order.nodes for order in self._orders)

    def post(
        self, board: Board, questions: Sequence[str], keep: Callable[[Board, str, Any, int], None]
    ) -> Order:
        """Queue a later board's questions. `keep` gets each answer as it comes, and the nodes."""
        order = Order(board._grid, questions, partial(keep, board))
        self.spread.post(order)
        return order

    def begin_board(self) -> float:
        """Returns the seconds that the workers have had for it already."""
        order, self.next_order = self.next_order, None
        self._orders = [order] if order else []
        return order.seconds if order else 0.0

    def end_board(self) -> None:
        """Call the workers off it."""
        for order in self._orders:
            self.spread.withdraw(order)
            order.on_answer = None

    def answer(
        self,
        question: str,
        board: Board,
        deadline: float,
        check_in: Callable[[], None],
    ) -> Any:
        """As the engine's own method would give it, by `deadline` on the `perf_counter`."""
        spread, grid = self.spread, board._grid
        order = next(
            (o for o in self._orders[-1:] if o.grid == grid and question in o.questions), None
        )
        if order is None or question not in order.answers:
            spread.step(0)
        if order is None or question not in order.answers:
            seconds = max(min(LOCAL_SECONDS, deadline - perf_counter()), 0)
            try:
                return getattr(self._engine, question)(
                    grid, _core.Query(**spread.query, seconds=seconds)
                )
            except _core.OutOfTime:
                self._orders += [] if order else [Order(grid, [question])]
        order = self._orders[-1]
        try:
            while question not in order.answers:
                if perf_counter() >= deadline:
                    raise _core.OutOfTime
                spread.post(order)
                spread.step(min(0.05, max(deadline - perf_counter(), 0)))
                check_in()
        except _core.OutOfTime:
            spread.withdraw(order)
            raise
        if len(order.answers) == len(order.questions):
            spread.drain(order, deadline - perf_counter())
        if isinstance(answer := order.answers[question], _core.OutOfReach):
            raise answer
        return answer
