"""Progress on standard error: one live line on a terminal, or a line for a log so often."""

import sys
from collections.abc import Iterable, Iterator
from datetime import timedelta
from time import monotonic, strftime
from typing import TYPE_CHECKING, Self, TypeVar

from cramsolver._cli.exits import print_note
from cramsolver._model.block import Block
from cramsolver._model.board import brief
from cramsolver._model.results import Progress, Solution, listed
from cramsolver._notation.grid import count_of
from cramsolver._solving.reporter import ProgressCallback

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

    def __init__(self, total: int | None = 1, every: float | None = None) -> None:
        self._live: Live | None = None
        self._total, self._done = total, 0
        self._started = monotonic()
        self._every = every
        self._due = self._started + (_QUIET_SECONDS if every is None else every)
        self._last: Progress | None = None  # that the log showed
        self._report = self._show if every is None else self._log
        is_wanted = every is not None or sys.stderr.isatty()
        self.callback: ProgressCallback | None = self._report if is_wanted else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def count(self, solutions: Iterable[_Solved], logs_each: bool = False) -> Iterator[_Solved]:
        """Pass the solutions on, and move the bar for each. A log may get a line for each."""
        for solution in solutions:
            if logs_each and self._every is not None:
                print_note(f"{strftime('%H:%M:%S')} {solution}")
            self._done += len(solution) if isinstance(solution, Block) else 1
            yield solution
            if self.callback is not None:
                self._report(None)

    def hide(self) -> None:
        """Wipe the line. The next long wait brings it back."""
        if self._every is None:
            self._due = monotonic() + _QUIET_SECONDS
        if self._live is not None:
            self._live.stop()
            self._live = None

    def _log(self, progress: Progress | None) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + (self._every or 0)
        parts = [describe(progress, self._last)] if progress else []
        if self._total != 1:
            done = count_of(self._done, "board")
            parts += [
                f"{self._done:,} of {self._total:,} boards done" if self._total else f"{done} done"
            ]
        self._last = progress
        if parts:
            print_note(f"{strftime('%H:%M:%S')} {'; '.join(parts)}")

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
        line = Text(
            "  ".join(filter(None, [self._bar(), elapsed, describe(progress) if progress else ""]))
        )
        self._live.update(line, refresh=True)

    def _bar(self) -> str:
        if self._total is None:
            return count_of(self._done, "board")
        if self._total == 1:
            return ""
        filled = _BAR_WIDTH * self._done // self._total
        return f"[{'#' * filled:-<{_BAR_WIDTH}}] {self._done:,}/{self._total:,}"


def describe(now: Progress, before: Progress | None = None) -> str:
    """As in "6x7: the first player wins; nimber not 0 or 1; seeking 2, 31 of 71 moves settled; …".

    The rate is that since `before`, if that is of the same search.
    """
    nodes, seconds = now.nodes, now.seconds
    if before and before.board == now.board and before.nodes <= nodes and before.seconds < seconds:
        nodes, seconds = nodes - before.nodes, seconds - before.seconds
    is_searching = now.nodes > 0 or now.claims is None
    parts = [
        now.winner and f"the {now.winner} player wins",
        now.ruled_out not in ((), (0,)) and f"nimber not {listed(now.ruled_out)}",
        now.moves and f"seeking {now.seeking}, {now.moves_settled} of {now.moves} moves settled",
        now.depth and f"depth {now.depth}",
        now.claims is not None and f"{now.claims:,} claims",
        is_searching and f"{_rounded(now.nodes)} nodes, {_rounded(nodes / seconds)}/s",
        now.table_full is not None and f"table {now.table_full:.0%} full",
    ]
    text = "; ".join(part for part in parts if isinstance(part, str))
    return f"{brief(now.board)}: {text}" if now.board else text


def _rounded(count: float) -> str:
    """As in 950, 410k or 2.1M."""
    power = min((len(str(round(count))) - 1) // 3, 4)
    value = count / 1000**power
    return f"{value:.{int(power > 0 and value < 10)}f}{' kMGT'[power].strip()}"
