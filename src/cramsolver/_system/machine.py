"""The CPUs and the memory that this process may use."""

import math
import os
import resource
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

_USUAL_STACK, _THREAD_HEAP = 8 << 20, 64 << 20  # the latter is an arena of glibc's malloc
_SPACE = resource.RLIMIT_AS, resource.RLIMIT_DATA


def usable_cpus() -> int:
    """The CPUs left by the affinity mask and by any cgroup quota."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cpus or 1, *cgroup_cpu_limits()])


def usable_memory() -> int:
    """The bytes left by the hardware, any cgroup limit and `ulimit`."""
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([physical, *cgroup_memory_limits(), *_ulimits(*_SPACE)])


def threads_that_fit(threads: int, table: int) -> int:
    """As many of `threads` as take up half of what `ulimit` leaves beside a table of that size.

    `ulimit` counts addresses, used or not, and each thread sets aside a stack and a heap.
    """
    each = max([_USUAL_STACK, *_ulimits(resource.RLIMIT_STACK)]) + _THREAD_HEAP
    return min([threads, *(1 + max(most - table, 0) // (2 * each) for most in _ulimits(*_SPACE))])


def _ulimits(*kinds: int) -> list[int]:
    limits = (resource.getrlimit(kind)[0] for kind in kinds)
    return [limit for limit in limits if limit > 0 and limit != resource.RLIM_INFINITY]


# Reading these files takes longer than solving a small board, so each is read once.
@cache
def cgroup_cpu_limits(root: str = "/") -> tuple[int, ...]:
    """The quotas, in whole CPUs, of this process's cgroup and of those above it."""
    limits = []
    for folder in _cgroup_folders(Path(root), "cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period] if quota > 0 and period > 0:
                limits.append(math.ceil(quota / period))
    return tuple(limits)


@cache
def cgroup_memory_limits(root: str = "/") -> tuple[int, ...]:
    """The limits, in bytes, of this process's cgroup and of those above it."""
    return tuple(
        limit
        for folder in _cgroup_folders(Path(root), "memory")
        for limit in _numbers(folder, "memory.max", "memory.high", "memory.limit_in_bytes")
    )


def _cgroup_folders(root: Path, controller: str) -> Iterator[Path]:
    """Every folder that may limit `controller`, under cgroups v1 or v2.

    A container mounts its own group at the top, whatever path the kernel reports for it, so the
    walk goes all the way up.
    """
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controller if controllers else "")
            path = PurePosixPath(group.lstrip("/"))
            yield from (mount / level for level in (path, *path.parents))


def _numbers(folder: Path, *names: str) -> list[int]:
    """The numbers in those of the files that exist. "max" and -1 mean no limit, and are dropped."""
    return [int(word) for name in names for word in _read(folder / name).split() if word.isdigit()]


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="surrogateescape")
    except OSError:
        return ""
