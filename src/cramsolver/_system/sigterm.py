"""SIGTERM as an exception, so that a run can put its results away before it ends."""

import signal
import threading
from typing import NoReturn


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


def die_of_sigterm() -> None:
    """End the process as the signal would have."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTERM)


def _raise_terminated(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a second one ends the process at once
    raise Terminated
