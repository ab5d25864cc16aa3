"""The nimber search against igsolve, on one thread. It must be on PATH."""

import os
import shutil
from functools import partial

import pytest
from boards import RECTANGLES
from peers import igsolve
from ratios import ours, speed_up

pytestmark = pytest.mark.usefixtures("one_cpu")

LIMIT = float(os.environ.get("CRAMSOLVER_BENCH_LIMIT", 180))  # igsolve's seconds for one board


@pytest.fixture
def peer(cache):
    if not shutil.which("igsolve"):
        pytest.skip("igsolve is not on PATH; see docs/performance.md")
    return partial(igsolve, folder=cache.mkdir("igsolve"), limit=LIMIT)


def test_short_searches(peer):
    assert speed_up(peer, ours, RECTANGLES) > 8


# The nimbers of 3x16 and 6x7 are Lemoine and Viennot's, and that of 4x13 is Plick's.
@pytest.mark.parametrize(("board", "nimber"), [("3x16", 4), ("6x7", 5), ("4x13", 3)])
def test_long_searches(peer, board, nimber):
    def checked(board):
        run = ours(board)
        assert run.answer == nimber
        return run

    assert speed_up(peer, checked, [board]) > 1
