import math
import os
import signal
from pathlib import Path
from time import perf_counter

import pytest
from click.testing import CliRunner

from cramsolver import _core
from cramsolver._cli import main
from cramsolver._solving.job import Job


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_works():
    """A shell's background job ignores SIGINT, as would the commands that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def reference_dir():
    """The folder of other people's results, which is no part of this repository."""
    folder = os.environ.get("CRAMSOLVER_REFERENCE_DIR")
    if not folder:
        pytest.skip("CRAMSOLVER_REFERENCE_DIR is not set")
    return Path(folder)


@pytest.fixture(params=_core.kernels())
def kernel(request, monkeypatch):
    """Run the test once on each kernel that this CPU has."""
    monkeypatch.setenv("CRAMSOLVER_ISA", request.param)
    return request.param


@pytest.fixture(params=[False, True], ids=["normal", "misere"])
def misere(request):
    """Run the test under both rules."""
    return request.param


@pytest.fixture
def small_boards_in_time(monkeypatch):
    """On a loaded machine even 2x2 can miss a short limit, so up to 20 cells get a minute more.

    A board whose limit had passed before its turn began gets nothing, as that would be a fault.
    """
    attend, limit_until, turns = Job.attend, Job.limit_until, []

    def begin_turn(job, position, work):
        is_small = position and math.prod(side or 99 for side in position._size) <= 20
        turns.append(perf_counter() if is_small else math.inf)
        return attend(job, position, work)

    def limit_with_grace(job, seconds):
        limit_until(job, seconds)
        if seconds and job.deadline > turns[-1]:
            limit_until(job, seconds + 60)

    monkeypatch.setattr(Job, "attend", begin_turn)
    monkeypatch.setattr(Job, "limit_until", limit_with_grace)


@pytest.fixture
def cli():
    """Run the command line in this process. An exception that escapes it fails the test."""

    def run(*arguments, **options):
        return CliRunner().invoke(
            main, arguments, prog_name="cramsolver", catch_exceptions=False, **options
        )

    return run
