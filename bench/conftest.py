import os

import pytest


@pytest.fixture(autouse=True)
def show_figures(request, capsys):
    with capsys.disabled():
        print(f"\n\n{request.node.name}", end="")
        yield


@pytest.fixture(scope="session")
def earlier():
    """The Python of an environment that holds an earlier commit."""
    python = os.environ.get("CRAMSOLVER_BENCH_EARLIER")
    if not python:
        pytest.skip("CRAMSOLVER_BENCH_EARLIER is not set; see docs/performance.md")
    return python


@pytest.fixture
def one_cpu():
    """Keep both sides of a ratio on one CPU. Those of a virtual machine can differ in speed."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    yield
    os.sched_setaffinity(0, allowed)
