"""Times two solvers on the same boards."""

from statistics import geometric_mean
from time import perf_counter

from peers import Run

import cramsolver as cram


def ours(board, threads=1, misere=False):
    """The nimber alone, which is all that the peers find. `solve` would add a winning move."""
    solver = cram.Solver(threads=threads)
    start = perf_counter()
    nimber = solver.nimber(board, misere=misere)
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
