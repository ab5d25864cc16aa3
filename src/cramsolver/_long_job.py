"""A call to a solver that has a checkpoint."""

from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, Any

from cramsolver._board import Board, BoardLike
from cramsolver._job import Answer, Job
from cramsolver._results import Solution
from cramsolver._sigterm import Terminated, catch_sigterm, die_of_sigterm, release_sigterm
from cramsolver._solve import Unreadable, solve_or_report

if TYPE_CHECKING:
    from cramsolver._checkpoint.keeper import Checkpoint

# The core's methods that give one lasting answer about one board.
QUESTIONS = frozenset(
    ("wins", "winning_move", "winning_moves", "nimber", "remoteness", "shortest", "longest")
)


class LongJob(Job):
    """Looks each question up before it searches. When the call ends, all is in the file."""

    def __init__(self, checkpoint: "Checkpoint | None", *settings: Any) -> None:
        super().__init__(*settings)
        self.checkpoint = checkpoint
        self._is_batch = False
        self._has_sigterm: bool | None = None  # None until a search lasts long enough to ask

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
        """A batch does not wait for the disk after each board, but only after the last."""
        self._is_batch = True
        try:
            for board in boards:
                yield solve_or_report(self, board, nimber)
        finally:
            self._is_batch = False
            self._finish()

    def ask(self, question: Callable[..., Answer], *arguments: Any) -> Answer:
        """As for any job, unless the checkpoint has the answer."""
        name = getattr(question, "__name__", "")
        if self.checkpoint is None or name not in QUESTIONS:
            return super().ask(question, *arguments)
        key = Board._from_grid(*arguments), self.misere, self.engine_name, self.shortcuts, name
        answer: Answer
        if key in self.checkpoint.answers:
            self._stop_if_cancelled()
            answer = self.checkpoint.answers[key]
        else:
            answer = super().ask(question, *arguments)
            self.checkpoint.add_answer(key, answer, self.nodes)
        return answer

    def _begin(self) -> None:
        if self.checkpoint is not None:
            self.checkpoint.start()

    def _finish(self) -> None:
        if self.checkpoint is not None:
            self.checkpoint.finish()

    def _stop_if_cancelled(self) -> None:
        super()._stop_if_cancelled()
        if self.checkpoint is not None and self.checkpoint.failure is not None:
            raise self.checkpoint.failure

    def _poll(self, nodes: int, depth: int) -> None:
        if self._has_sigterm is None:
            self._has_sigterm = catch_sigterm()
        super()._poll(nodes, depth)
