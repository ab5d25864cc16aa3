"""Open a file that may be a pipe, without waiting past a time limit for its other end."""

import errno
import io
import os
import select
import time
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from cramsolver._errors import TimedOut, quote

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

PathLike: TypeAlias = str | os.PathLike[str]

_STEP_SECONDS = 0.05


def open_to_read(path: PathLike, seconds: float | None) -> io.BufferedReader:
    """As `open(path, "rb")`. A pipe or a device raises `TimedOut` once `seconds` have passed."""
    if seconds is None or os.path.isfile(path):
        return open(path, "rb")
    return io.BufferedReader(_Pipe(path, "r", seconds))


def open_to_write(path: PathLike, seconds: float | None) -> io.BufferedWriter:
    """The same, for writing."""
    if seconds is None or os.path.isfile(path):
        return open(path, "wb")
    return io.BufferedWriter(_Pipe(path, "w", seconds))


class _Pipe(io.FileIO):
    """A file that never blocks in the system, and does its waiting here."""

    # Unlike those of FileIO, these go through `readinto`.
    read, readall = io.RawIOBase.read, io.RawIOBase.readall  # type: ignore[assignment]

    def __init__(self, path: PathLike, mode: str, seconds: float) -> None:
        self._path, self._deadline = os.fspath(path), time.monotonic() + seconds
        super().__init__(path, mode, opener=self._open)

    def readinto(self, buffer: "WriteableBuffer") -> int:
        # A pipe that no writer has opened yet would read as empty, so the wait comes first.
        while not self._is_ready(select.POLLIN) or (count := super().readinto(buffer)) is None:
            pass
        return count

    def write(self, data: "ReadableBuffer") -> int:
        while not self._is_ready(select.POLLOUT) or (count := super().write(data)) is None:
            pass
        return count

    def _open(self, path: str, flags: int) -> int:
        while True:
            try:
                return os.open(path, flags | os.O_NONBLOCK, 0o666)
            except OSError as error:
                if error.errno != errno.ENXIO or not Path(path).is_fifo():
                    raise
            self._check_time()  # the pipe has no reader yet
            time.sleep(_STEP_SECONDS)

    def _is_ready(self, event: int) -> bool:
        self._check_time()
        poll = select.poll()
        poll.register(self, event)
        return bool(poll.poll(_STEP_SECONDS * 1000))

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimedOut(f"Time ran out while waiting for {quote(self._path, 200)}.")
