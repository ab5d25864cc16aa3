"""SIGTERM as an exception, so that a run can put its results away before it ends."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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


@contextmanager
def unwinding_on_sigterm(
    last_wish: Callable[[], None] = lambda: None,
) -> Iterator[Callable[[], None]]:
    """Once armed, SIGTERM unwinds the block and grants the `last_wish` before it ends the process.

    The block gets the function that arms it, for when its work proves worth a handler.
    """
    is_ours: bool | None = None

    def arm() -> None:
        nonlocal is_ours
        is_ours = catch_sigterm() if is_ours is None else is_ours

    try:
        yield arm
    except Terminated:
        if is_ours:
            try:
                last_wish()
            finally:
                signal.raise_signal(signal.SIGTERM)  # whose handler has put back the default
        raise
    finally:
        if is_ours:
            release_sigterm()


def _raise_terminated(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a second one ends the process at once
    raise Terminated
