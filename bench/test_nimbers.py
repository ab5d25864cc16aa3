"""The nimber search against its peers: `pytest bench/test_nimbers.py -s`.

Every run starts from an empty table. The two sides of a ratio take turns on each board, and each
counts with its best time.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import geometric_mean
from time import perf_counter

import pytest
from boards import RECTANGLES, SETS
from peers import Run, igsolve

import cramsolver as cram

EACH_SET = pytest.mark.parametrize("boards", SETS.values(), ids=SETS)


def ours(board, threads=1):
    """The nimber alone, which is all that the peers find. `solve` would add a winning move."""
    solver = cram.Solver(threads=threads)
    start = perf_counter()
    nimber = solver.nimber(board)
    return Run(nimber, perf_counter() - start, solver._engine.nodes)


def speed_up(slow, fast, boards, rounds):
    ratios = []
    for board in boards:
        sides = zip(*[(slow(board), fast(board)) for _ in range(rounds)], strict=True)
        before, after = (min(runs, key=lambda run: run.seconds) for runs in sides)
        assert before.nimber == after.nimber
        ratios.append(before.seconds / after.seconds)
        print(
            f"\n{before.seconds:8.3f} s {after.seconds:7.3f} s {ratios[-1]:6.2f}x "
            f"{after.nodes:11,} nodes  {board}",
            end="",
        )
    print(f"\nGeometric mean: {geometric_mean(ratios):.2f}x")
    return geometric_mean(ratios)


@EACH_SET
@pytest.mark.usefixtures("one_cpu")
def test_three_times_the_experiment(benchmark, experiment, boards):
    assert benchmark.pedantic(speed_up, (experiment, ours, boards, 2)) >= 3


def ceiling(board="4x11"):
    """How much more two separate searches get done than one. Some machines' cores share parts."""
    alone = min(ours(board).seconds for _ in range(3))
    with ThreadPoolExecutor(2) as pool:
        return max(
            sum(alone / run.seconds for run in pool.map(ours, [board] * 2)) for _ in range(3)
        )


@EACH_SET
def test_two_threads(benchmark, boards):
    print(f"\nTwo separate searches: {ceiling():.2f}x")
    assert benchmark.pedantic(speed_up, (ours, lambda board: ours(board, 2), boards, 3)) >= 1.8


@pytest.mark.usefixtures("one_cpu")
def test_thirteen_times_igsolve(benchmark):
    assert benchmark.pedantic(speed_up, (igsolve, ours, RECTANGLES, 1)) >= 13


@pytest.mark.usefixtures("one_cpu")
def test_faster_than_igsolve_with_its_database(benchmark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where it keeps the database
    peer = partial(igsolve, database=True)
    assert benchmark.pedantic(speed_up, (peer, ours, RECTANGLES, 1)) > 1
