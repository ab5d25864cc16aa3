"""Small boards, and how soon a search stops: `pytest bench/test_latency.py -s`."""

import signal
import time

import pytest
from measure import measure_command

import cramsolver as cram


def test_4x4_takes_under_a_millisecond(benchmark):
    assert benchmark(cram.solve, "4x4", shortcuts=False).winner == "second"
    assert benchmark.stats["median"] < 1e-3


def test_the_table_up_to_6x6_takes_under_a_second_with_start_up(benchmark, tmp_path):
    arguments = ["table", "--rows", "1-6", "--cols", "1-6", "--nimber"]
    benchmark.pedantic(measure_command, (arguments, tmp_path / "table"), rounds=5)
    assert benchmark.stats["median"] < 1


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
@pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
@pytest.mark.parametrize("cause", [cram.TimedOut, KeyboardInterrupt])
def test_a_search_stops_within_a_fifth_of_a_second(benchmark, cause, engine, misere):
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

    seconds = benchmark.pedantic(overrun)
    print(f"\nStopped {seconds * 1000:.0f} ms late.")
    assert seconds < 0.2
