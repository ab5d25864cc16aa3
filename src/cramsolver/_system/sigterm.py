"""SIGTERM as an exception, so that a run can put its results away before it ends."""

import signal
import threading
from collections.abc import Callable
from typing import NoReturn, TypeVar

Result = TypeVar("Result")


class Terminated(BaseException):
    """The process was sent SIGTERM. Like Ctrl-C, it is not an error to be handled."""


def catch_sigterm() -> bool:
    """Make SIGTERM raise `Terminated`, unless the program has its own plans. Says if it did."""
    if threading.current_thread() is not threading.main_thread():
        return False
    if signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        return False
    signal.signal(signal.SIGTERM, _raise_terminated)
    return True


def release_sigterm() -> None:
    """Undo `catch_sigterm`."""
    if signal.getsignal(signal.SIGTERM) is _raise_terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


class Reprieve:
    """Once armed, SIGTERM unwinds the work of `run` before it ends the process."""

    def __init__(self) -> None:
        self._is_armed: bool | None = None

    def arm(self) -> None:
        """For work that has proved long enough to be worth a handler."""
        if self._is_armed is None:
            self._is_armed = catch_sigterm()

    def run(self, work: Callable[[], Result], last_wish: Callable[[], None]) -> Result:
        """The work's result, unless the process ends."""
        try:
            return work()
        except Terminated:
            if self._is_armed:
                try:
                    last_wish()
                finally:
                    _die_of_sigterm()
            raise
        finally:
            if self._is_armed:
                release_sigterm()
            self._is_armed = None


def _die_of_sigterm() -> None:
    """End the process as the signal would have."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTERM)


def _raise_terminated(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a second one ends the process at once
    raise Terminated
