"""Ctrl-C, put off for a moment."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def interrupt_put_off() -> Iterator[None]:
    """Let Ctrl-C wait for the end of the block, but only a second, in case output has stalled."""
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return
    alarm_handlers = []

    def put_off(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        alarm_handlers.append(signal.signal(signal.SIGALRM, signal.default_int_handler))
        signal.alarm(1)

    signal.signal(signal.SIGINT, put_off)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if alarm_handlers:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, alarm_handlers[0])
    if alarm_handlers:
        raise KeyboardInterrupt
