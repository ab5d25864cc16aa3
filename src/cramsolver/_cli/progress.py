"""A line of progress on standard error, for long searches on a terminal."""

import sys
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from cramsolver._board import brief
from cramsolver._job import ProgressCallback
from cramsolver._results import Progress

if TYPE_CHECKING:
    from rich.live import Live

_QUIET_SECONDS = 0.5  # a shorter search shows nothing, and never pays for loading rich


class ProgressLine:
    """Hand `callback` to the solver, and call `hide` before printing anything."""

    def __init__(self) -> None:
        self._live: Live | None = None
        self.callback: ProgressCallback | None = self._show if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def hide(self) -> None:
        """Wipe the line. The next long search brings it back."""
        if self._live is not None:
            self._live.stop()
            self._live = None

    def _show(self, progress: Progress) -> None:
        if progress.seconds < _QUIET_SECONDS:
            return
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
        self._live.update(Text(describe(progress), no_wrap=True, overflow="ellipsis"), refresh=True)


def describe(progress: Progress) -> str:
    """As in "0:00:07  depth 9  1,234,567 nodes  176,366 nodes/s  6x6"."""
    parts = [
        str(timedelta(seconds=int(progress.seconds))),
        f"depth {progress.depth}" if progress.depth else "",
        f"{progress.nodes:,} nodes",
        f"{progress.nodes / progress.seconds:,.0f} nodes/s",
        brief(progress.board) if progress.board else "",
    ]
    return "  ".join(filter(None, parts))
