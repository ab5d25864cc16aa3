"""Checkpoints. CRAMSOLVER_BENCH_BOARD replaces the boards that take seconds."""

import multiprocessing
import os
import signal
from statistics import median

import pytest

import cramsolver as cram

BOARD = os.environ.get("CRAMSOLVER_BENCH_BOARD")
RULES = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])


def solve(board=BOARD, misere=False, **options):
    return cram.solve(board or ("5x9" if misere else "6x7"), misere=misere, nimber=True, **options)


@RULES
def test_a_run_killed_at_70_percent(benchmark, tmp_path, misere):
    path, cold = tmp_path / "run.sqlite", solve(misere=misere, threads=1)

    def kill(progress):
        if progress.nodes >= 0.7 * cold.nodes:
            os.kill(os.getpid(), signal.SIGKILL)

    options = {"misere": misere, "threads": 1, "checkpoint": path}
    child = multiprocessing.get_context("fork").Process(
        target=lambda: solve(**options, progress=kill)
    )
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL
    rest = benchmark.pedantic(solve, kwargs=options)
    print(f"\ncold: {cold.nodes:,} nodes, {cold.seconds:.1f} s")
    print(f"resumed: {rest.nodes / cold.nodes:.0%} of the nodes, {benchmark.stats['min']:.1f} s")
    assert (rest.winner, rest.nimber) == (cold.winner, cold.nimber)
    assert rest.nodes < cold.nodes / 2


def test_the_cost_of_writing(benchmark, tmp_path):
    def pairs():
        # On every core, so that the writer has none to itself. Threads vary the nodes of a run.
        for turn in range(5):
            plain, kept = solve(), solve(checkpoint=tmp_path / f"{turn}.sqlite")
            yield (kept.seconds / kept.nodes) / (plain.seconds / plain.nodes) - 1

    costs = benchmark.pedantic(lambda: list(pairs()))
    print("\nmore time for each node:", *(f"{cost:.1%}" for cost in costs))
    assert median(costs) < 0.15


def test_the_size_for_7x7(benchmark, tmp_path):
    path = tmp_path / "run.sqlite"
    cold = benchmark.pedantic(solve, ["7x7"], {"checkpoint": path})
    print(f"\n{cold.nodes:,} nodes, {cold.seconds:.0f} s, {path.stat().st_size / 2**20:.1f} MB")
    again = solve("7x7", checkpoint=path)
    assert (again.nimber, again.nodes) == (cold.nimber, 0)
