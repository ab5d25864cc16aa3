"""This commit against an earlier one, on one thread. Each run has a process of its own."""

import sys
from functools import partial
from time import perf_counter

import pytest
from boards import CLASSES, irregular
from peers import output_of, under
from ratios import speed_up

pytestmark = pytest.mark.usefixtures("one_cpu")

STEP_BACK = 0.85  # a ratio below this is more than noise
RULES = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])


def against(earlier, boards, rounds=1, **options):
    sides = (partial(under, python, **options) for python in (earlier, sys.executable))
    return speed_up(*sides, boards, rounds)


@pytest.mark.parametrize("name", CLASSES)
def test_nimbers(earlier, name):
    boards, options = CLASSES[name]
    limit = 10 if name.startswith("bands") else 600
    assert against(earlier, boards, timeout=limit, **options) > STEP_BACK


@RULES
@pytest.mark.parametrize("question", ["winner", "remoteness"])
@pytest.mark.parametrize(
    "boards",
    [["6x6"], irregular(34, [(3, 12), (4, 9), (5, 7), (6, 6), (4, 10), (5, 8)])],
    ids=["6x6", "irregular"],
)
def test_alphabeta(earlier, boards, question, misere):
    rounds = 3 if len(boards) == 1 else 1
    assert against(earlier, boards, rounds, question=question, misere=misere) > STEP_BACK


def best_by_turns(earlier, seconds):
    runs = [(seconds(earlier), seconds(sys.executable)) for _ in range(10)]
    return map(min, zip(*runs, strict=True))


SMALL = """
import timeit, cramsolver
solve = lambda: cramsolver.solve({board!r}, misere={misere}, engine={engine!r}, shortcuts=False)
print(min(timeit.repeat(solve, number=20, repeat=10)) / 20)
"""


@RULES
@pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
@pytest.mark.parametrize("board", ["4x4", "5x5"])
def test_small_boards(earlier, board, engine, misere):
    program = SMALL.format(board=board, misere=misere, engine=engine)
    before, after = best_by_turns(earlier, lambda python: float(output_of(python, "-c", program)))
    print(f"\n{before * 1e3:.3f} ms, now {after * 1e3:.3f} ms")
    assert before / after > STEP_BACK


def test_start_up(earlier):
    def seconds(python):
        start = perf_counter()
        output_of(python, "-m", "cramsolver", "solve", "2x3")
        return perf_counter() - start

    before, after = best_by_turns(earlier, seconds)
    print(f"\n{before * 1e3:.0f} ms, now {after * 1e3:.0f} ms")
    assert before / after > STEP_BACK
