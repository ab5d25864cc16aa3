"""A line of progress on standard error, for long searches on a terminal."""

import sys
from collections.abc import Iterable, Iterator
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING, Self, TypeVar

from cramsolver._model.block import Block
from cramsolver._model.board import brief
from cramsolver._model.results import Progress, Solution
from cramsolver._notation.grid import count_of
from cramsolver._solving.job import ProgressCallback

if TYPE_CHECKING:
    from rich.live import Live

_QUIET_SECONDS = 0.5  # a shorter wait shows nothing, and never pays for loading rich
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 16

_Solved = TypeVar("_Solved", bound=Solution | Block)


class ProgressLine:
    """Hand `callback` to the solver, and call `hide` before printing anything.

    A batch passes through `count`. The line then has one bar for all `total` boards, or a count
    where the total is unknown.
    """

    def __init__(self, total: int | None = 1) -> None:
        self._live: Live | None = None
        self._total, self._done = total, 0
        self._started = monotonic()
        self._due = self._started + _QUIET_SECONDS
        self.callback: ProgressCallback | None = self._show if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def count(self, solutions: Iterable[_Solved]) -> Iterator[_Solved]:
        """Pass the solutions on, and move the bar for each."""
        return iter(solutions) if self.callback is None else self._count(solutions)

    def _count(self, solutions: Iterable[_Solved]) -> Iterator[_Solved]:
        for solution in solutions:
            self._done += len(solution) if isinstance(solution, Block) else 1
            yield solution
            self._show(None)

    def hide(self) -> None:
        """Wipe the line. The next long wait brings it back."""
        self._due = monotonic() + _QUIET_SECONDS
        if self._live is not None:
            self._live.stop()
            self._live = None

    def _show(self, progress: Progress | None) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + _REDRAW_SECONDS
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if self._live is None:
            self._live = Live(
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        elapsed = str(timedelta(seconds=int(monotonic() - self._started)))
        parts = self._bar(), describe(progress) if progress else elapsed
        line = Text("  ".join(filter(None, parts)), no_wrap=True, overflow="ellipsis")
        self._live.update(line, refresh=True)

    def _bar(self) -> str:
        if self._total is None:
            return count_of(self._done, "board")
        if self._total == 1:
            return ""
        filled = _BAR_WIDTH * self._done // self._total
        return f"[{'#' * filled:-<{_BAR_WIDTH}}] {self._done:,}/{self._total:,}"


def describe(progress: Progress) -> str:
    """As in "0:00:07  depth 9  1,234,567 nodes  176,366 nodes/s  6x6"."""
    is_searching = progress.nodes > 0 or progress.claims is None
    parts = [
        str(timedelta(seconds=int(progress.seconds))),
        f"depth {progress.depth}" if progress.depth else "",
        "" if progress.claims is None else f"{progress.claims:,} claims",
        f"{progress.nodes:,} nodes" if is_searching else "",
        f"{progress.nodes / progress.seconds:,.0f} nodes/s" if is_searching else "",
        brief(progress.board) if progress.board else "",
    ]
    return "  ".join(filter(None, parts))
