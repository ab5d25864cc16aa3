import resource

import pytest

from cramsolver._system import machine

GB = 1 << 30


# Python 3.15 made it positive, as it has always been on macOS.
@pytest.mark.parametrize("infinity", [-1, 2**63 - 1, 2**64 - 1])
@pytest.mark.parametrize(
    ("limits", "threads"),
    [
        ({}, 64),
        ({resource.RLIMIT_STACK: GB}, 64),
        ({resource.RLIMIT_AS: 2 * GB}, 8),
        ({resource.RLIMIT_DATA: 6 * GB, resource.RLIMIT_STACK: GB}, 3),
    ],
)
def test_only_a_finite_ulimit_costs_threads(monkeypatch, infinity, limits, threads):
    monkeypatch.setattr(resource, "RLIM_INFINITY", infinity)
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (limits.get(kind, infinity), infinity))
    assert machine.threads_that_fit(64, GB) == threads
