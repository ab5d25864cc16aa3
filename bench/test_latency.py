"""How soon a search stops."""

import signal
import time

import pytest

import cramsolver as cram


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
@pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
@pytest.mark.parametrize("cause", [cram.TimedOut, KeyboardInterrupt])
def test_a_search_stops_within_a_fifth_of_a_second(cause, engine, misere):
    def overrun():
        start = time.perf_counter()
        if cause is KeyboardInterrupt:
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, 0.5)
        with pytest.raises(cause):
            cram.solve(
                "9x9", engine=engine, misere=misere, timeout=0.5 if cause is cram.TimedOut else None
            )
        return time.perf_counter() - start - 0.5

    seconds = overrun()
    print(f"\nStopped {seconds * 1000:.0f} ms late.")
    assert seconds < 0.2
