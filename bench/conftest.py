import os

import pytest
from peers import Experiment


@pytest.fixture(scope="session")
def experiment(tmp_path_factory):
    return Experiment(tmp_path_factory.mktemp("experiment"))


@pytest.fixture
def one_cpu():
    """Keep both sides of a ratio on one CPU. Those of a virtual machine can differ in speed."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    yield
    os.sched_setaffinity(0, allowed)
