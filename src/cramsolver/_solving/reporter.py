"""Tells a `progress` callback how far a call has come."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter, thread_time
from typing import TypeAlias

from cramsolver._errors import InvalidOption, quote
from cramsolver._model.results import Progress
from cramsolver._solving.proved import Proved

ProgressCallback: TypeAlias = Callable[[Progress], object]

REPORT_SECONDS = 0.05

_LOOK_SHARE = 0.01  # of the time, at most


class Reporter:
    """A batch keeps `boards_done` and `boards_total` up to date."""

    def __init__(self, callback: ProgressCallback | None) -> None:
        if callback is not None and not callable(callback):
            raise InvalidOption(f"progress must be a function, not {quote(callback)}.")
        self.callback = callback
        self.boards_done: int | None = None
        self.boards_total: int | None = None
        self._reported = self._look_due = 0.0
        self._proved = Proved()

    def begin_batch(self, total: int | None) -> None:
        """Count boards from here on."""
        self.boards_done, self.boards_total = 0, total

    def count(self, boards: int = 1) -> None:
        """So many more are done."""
        if self.boards_done is not None:
            self.boards_done += boards

    def begin_board(self, now: float) -> None:
        """The first report waits, so a short search makes none."""
        self._reported = self._look_due = now

    def amend(self, amend: Callable[[Progress], Progress]) -> None:
        """Pass each report through `amend` on its way to the caller."""
        if (callback := self.callback) is not None:
            self.callback = lambda progress: callback(amend(progress))

    @property
    def is_due(self) -> bool:
        """Whether it is time for another report."""
        return perf_counter() - self._reported >= REPORT_SECONDS

    def report(self, progress: Progress, look: Callable[[], Proved]) -> None:
        """Add the counts and what was lately proved, and pass it on."""
        self._reported = perf_counter()
        if self.callback is None:
            return
        if self._reported >= self._look_due:
            started, self._proved = thread_time(), look()  # a pause by Ctrl-Z must not count
            self._look_due = self._reported + (thread_time() - started) / _LOOK_SHARE
        proved = self._proved
        is_seeking = proved.seeking is not None
        self.callback(
            replace(
                progress,
                winner=proved.winner,
                ruled_out=proved.ruled_out,
                seeking=proved.seeking,
                moves_settled=proved.moves_settled if is_seeking else None,
                moves=proved.moves if is_seeking else None,
                boards_done=self.boards_done,
                boards_total=self.boards_total,
            )
        )
