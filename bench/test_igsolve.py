"""The nimber search against igsolve, on one thread. It must be on PATH."""

import os
import shutil
from functools import partial

import pytest
from boards import RECTANGLES
from peers import igsolve
from ratios import ours, speed_up

pytestmark = pytest.mark.usefixtures("one_cpu")

LIMIT = float(os.environ.get("CRAMSOLVER_BENCH_LIMIT", 3600))  # igsolve's seconds for one board


@pytest.fixture
def peer(cache):
    if not shutil.which("igsolve"):
        pytest.skip("igsolve is not on PATH; see docs/performance.md")
    return partial(igsolve, folder=cache.mkdir("igsolve"), limit=LIMIT)


def test_short_searches(peer):
    assert speed_up(peer, ours, RECTANGLES) > 8


def test_a_long_search(peer):
    assert speed_up(peer, ours, ["6x7"]) > 50
