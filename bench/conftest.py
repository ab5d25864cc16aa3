import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """Shows the figures without `-s`."""
    with pyfuncitem.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        print(f"\n\n{pyfuncitem.name}", end="")
        return (yield)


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
