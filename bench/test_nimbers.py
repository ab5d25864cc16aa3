"""The nimber search against its peers: `pytest bench/test_nimbers.py -s`.

Every run starts from an empty table. The two sides of a ratio take turns on each board, and each
counts with its best time.
"""

from functools import partial

import pytest
from boards import RECTANGLES, SETS
from peers import igsolve
from ratios import ours, speed_up

EACH_SET = pytest.mark.parametrize("boards", SETS.values(), ids=SETS)


@EACH_SET
@pytest.mark.usefixtures("one_cpu")
def test_three_times_the_experiment(benchmark, experiment, boards):
    assert benchmark.pedantic(speed_up, (experiment, ours, boards, 2)) >= 3


@pytest.mark.usefixtures("one_cpu")
def test_thirteen_times_igsolve(benchmark):
    assert benchmark.pedantic(speed_up, (igsolve, ours, RECTANGLES, 1)) >= 13


@pytest.mark.usefixtures("one_cpu")
def test_faster_than_igsolve_with_its_database(benchmark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where it keeps the database
    peer = partial(igsolve, database=True)
    assert benchmark.pedantic(speed_up, (peer, ours, RECTANGLES, 1)) > 1
