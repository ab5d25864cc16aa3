"""A call to a solver that has a checkpoint, a cluster, or both."""

import math
from collections.abc import Callable, Generator, Iterable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

from cramsolver import _core
from cramsolver._model.board import Board, BoardLike
from cramsolver._model.results import Solution, Winner
from cramsolver._model.unreadable import Unreadable
from cramsolver._notation.grid import Grid
from cramsolver._notation.move import encode_move
from cramsolver._solving.job import REPORT_SECONDS, Answer, Job
from cramsolver._solving.solve import solve_or_report
from cramsolver._system.sigterm import Terminated, catch_sigterm, die_of_sigterm, release_sigterm

if TYPE_CHECKING:
    from cramsolver._checkpoint.answers import Key
    from cramsolver._checkpoint.keeper import Checkpoint
    from cramsolver._cluster.hub import Hub

# The core's methods that give one lasting answer about one board.
QUESTIONS = frozenset(
    ("wins", "winning_move", "winning_moves", "nimber", "remoteness", "shortest", "longest")
)

LOCAL_SECONDS = 0.05  # that the client tries a question for, before it troubles the cluster


class LongJob(Job):
    """Looks a question up, or else hands it to the cluster.

    When the call ends, the workers have stopped and the results are in the file.
    """

    def __init__(self, checkpoint: "Checkpoint | None", hub: "Hub | None", *settings: Any) -> None:
        super().__init__(*settings)
        self.head_start = 0, 0.0  # the nodes and seconds that a worker has spent on the next board
        self.checkpoint, self._hub = checkpoint, hub
        self._is_batch = False
        self._has_sigterm: bool | None = None  # None until a search lasts long enough to ask
        self._deadline = math.inf

    def run(self, board: Board | None, work: Callable[[], Answer]) -> Answer:
        """As for any job, and then put the results away, whatever has ended the work."""

        def kept_work() -> Answer:
            try:
                self._begin()
                return work()
            finally:
                if not self._is_batch:
                    self._finish()

        try:
            return super().run(board, kept_work)
        except Terminated:
            if self._has_sigterm:
                try:
                    self._finish()
                finally:
                    die_of_sigterm()
            raise
        finally:
            if self._has_sigterm:
                release_sigterm()
            self._has_sigterm = None

    def solve_each(
        self, boards: Iterable[BoardLike | Unreadable], nimber: bool
    ) -> Generator[Solution, None, None]:
        """A batch keeps its workers between boards, and waits for the disk only after the last."""
        self._is_batch = True
        try:
            if self._hub is None:
                yield from (solve_or_report(self, board, nimber) for board in boards)
            else:
                from cramsolver._cluster.batch import Spread

                yield from Spread(self._hub, self, boards, nimber)
        finally:
            self._is_batch = False
            self._finish()

    @property
    def is_all_or_nothing(self) -> bool:
        """Never: each answer is kept as it is found."""
        return False

    @property
    def nodes(self) -> int:
        """Positions expanded for this board, here and by the workers."""
        return super().nodes + (self._hub.nodes if self._hub else 0)

    def limit(self, seconds: float | None) -> _core.Query:
        """As for any job. The wait for the cluster has the same limit."""
        self._deadline = math.inf if seconds is None else perf_counter() + seconds
        return super().limit(seconds)

    def ask(self, question: Callable[..., Answer], *arguments: Any) -> Answer:
        """As for any job, unless the checkpoint has the answer or the cluster can find it."""
        name, checkpoint = getattr(question, "__name__", ""), self.checkpoint
        if name not in QUESTIONS:
            return super().ask(question, *arguments)
        key = self._key(Board._from_grid(*arguments), name)
        answer: Answer
        if checkpoint is not None and key in checkpoint.answers:
            self._stop_if_cancelled()
            answer = checkpoint.answers[key]
            return answer
        if self._hub is not None:
            question = partial(self._ask_cluster, self._hub, question)
        answer = super().ask(question, *arguments)
        if checkpoint is not None:
            checkpoint.add_answer(key, answer, self.nodes)
        return answer

    def has_solved(self, board: Board, nimber: bool) -> bool:
        """Whether the checkpoint holds all of the board's solution."""
        answers = self.checkpoint.answers if self.checkpoint else {}
        wins = answers.get(self._key(board, "wins"))
        rest = ("winning_move", "nimber")[: 1 + nimber] if wins else ()
        return wins is not None and all(self._key(board, name) in answers for name in rest)

    def keep(self, solution: Solution) -> None:
        """Put what a worker has proved of a board in the checkpoint. Any thread may call this."""
        board, answers = solution.board, dict[str, object]()
        if self.checkpoint is None or solution.winner is None or isinstance(board, str):
            return
        answers["wins"] = solution.winner is Winner.FIRST
        if solution.move is not None or solution.status == "solved":
            answers["winning_move"] = solution.move and encode_move(solution.move, board.cols)
        if solution.nimber is not None:
            answers["nimber"] = solution.nimber
        for name, answer in answers.items():
            self.checkpoint.add_answer(self._key(board, name), answer, solution.nodes)

    def check_in(self, nodes: int | None) -> None:
        """While workers search: heed requests to stop and, given the board's nodes, report."""
        if nodes is None or perf_counter() - self._reported < REPORT_SECONDS:
            self._stop_if_cancelled()
        else:
            self._poll(nodes - self._earlier_nodes, 0)

    def _key(self, board: Board, name: str) -> "Key":
        return board, self.misere, self.engine_name, self.shortcuts, name

    def _ask_cluster(
        self, hub: "Hub", question: Callable[..., Answer], grid: Grid, query: _core.Query
    ) -> Answer:
        from cramsolver._cluster import split

        def check_in() -> None:
            self.check_in(self.nodes)
            if perf_counter() >= self._deadline:
                raise _core.OutOfTime

        if question.__name__ not in split.QUESTIONS:
            return question(grid, query)
        short_query = _core.Query(
            misere=self.misere,
            alphabeta=self.engine_name == "alphabeta",
            shortcuts=self.shortcuts,
            seconds=max(min(LOCAL_SECONDS, self._deadline - perf_counter()), 0),
        )
        try:
            return question(grid, short_query)
        except _core.OutOfTime:
            check_in()
        try:
            self.engine.terms(grid, query)
        except _core.OutOfReach:  # a region that only a theorem settles
            return question(grid, query)
        if question.__name__ == "nimber" and self.engine_name == "alphabeta":
            return self._with_nimber_search(partial(self._ask_cluster, hub, question, grid))
        hub.engage(self)
        search = getattr(split.Split(hub, self, query, check_in), question.__name__)
        answer: Answer = search(Board._from_grid(grid))
        return answer

    def _with_nimber_search(self, ask: Callable[[_core.Query], Answer]) -> Answer:
        """An analysis by alpha-beta asks for nimbers too, which only the other search can find."""
        query, left = self._query, self._deadline - perf_counter()
        self.engine_name = "nimber"
        try:
            return ask(self.limit(None if left == math.inf else max(left, 0)))
        finally:
            self.engine_name, self._query = "alphabeta", query

    def _begin(self) -> None:
        if self.checkpoint is not None:
            self.checkpoint.start()
        if self._hub is not None:
            (nodes, seconds), self.head_start = self.head_start, (0, 0.0)
            self._first_node += self._hub.nodes - nodes
            self._started -= seconds
            self.limit(None if self.timeout is None else max(self.timeout - seconds, 0))

    def _finish(self) -> None:
        try:
            if self._hub is not None:
                self._hub.dismiss(self)
        finally:
            if self.checkpoint is not None:
                self.checkpoint.finish()

    def _stop_if_cancelled(self) -> None:
        super()._stop_if_cancelled()
        if self.checkpoint is not None and self.checkpoint.failure is not None:
            raise self.checkpoint.failure

    def _poll(self, nodes: int, depth: int) -> None:
        if self._has_sigterm is None:
            self._has_sigterm = catch_sigterm()
        if self.checkpoint is not None:
            self.checkpoint.start()  # in case a batch has ended on another thread
        super()._poll(nodes, depth)
