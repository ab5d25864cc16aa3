"""The boards of a file: the quick ones that have arrived share one call, and a thread each."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import TypeAlias

from cramsolver._files.reader import BoardReader
from cramsolver._model.block import Block
from cramsolver._model.board import Board
from cramsolver._model.graph import PositionLike
from cramsolver._model.results import Solution
from cramsolver._model.unreadable import Unreadable
from cramsolver._solving.batch import each_board, solve_each
from cramsolver._solving.job import Job
from cramsolver._solving.solve import solve_or_report

Arrival: TypeAlias = PositionLike | Unreadable | None  # None where the next may keep us waiting
Solved: TypeAlias = Generator[Solution | Block, None, None]

_SMALL = 256  # cells of a rectangle
# Of the time limit. A board that needs more in a block starts again alone, with the whole limit.
_SHARE = 0.1


def solve_all(job: Job, boards: Iterable[PositionLike], nimber: bool) -> Iterator[Solution]:
    """A solution for each board. Only from a file are boards taken before their turn."""
    job.reporter.begin_batch(len(boards) if isinstance(boards, Sized) else None)
    if isinstance(boards, BoardReader):
        return _one_by_one(job, solve_arrivals(job, boards._with_pauses, nimber))
    return solve_each(job, each_board(boards), nimber)


def solve_arrivals(
    job: Job,
    entries: Iterable[Arrival],
    nimber: bool,
    around_block: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Solved:
    """Solve in order. `around_block` lasts from a block's search until its caller moves on."""
    if not job.is_alone:
        yield from solve_each(job, (entry for entry in entries if entry is not None), nimber)
        return
    for boards, other in _runs(entries):
        done, window = 0, len(boards)
        while done < len(boards):
            count = 0
            if done + 1 < len(boards):
                with around_block():
                    ahead = boards[done : done + window]
                    block = job.run(ahead[0], partial(_solve_quick, job, ahead, nimber))
                    if count := len(block):
                        yield block
            if not count:  # a hard board, which gets all the threads
                yield solve_or_report(job, boards[done], nimber)
            # The core stops at a hard board, so look no further ahead than it is likely to get.
            done, window = done + max(count, 1), 2 * count + 8
            job.reporter.count(max(count, 1))
        if other is not None:
            yield solve_or_report(job, other, nimber)
            job.reporter.count()


def _runs(entries: Iterable[Arrival]) -> Iterator[tuple[list[Board], Arrival]]:
    """Each run of small boards, and the entry that ends it."""
    run: list[Board] = []
    try:
        for entry in entries:
            if type(entry) is Board and entry._rows * entry._cols <= _SMALL:
                run.append(entry)
            else:
                yield run, entry
                run = []
    except Exception:  # its turn comes after the boards before it
        yield run, None
        raise
    yield run, None


def _solve_quick(job: Job, boards: list[Board], nimber: bool) -> Block:
    if job.timeout is not None:
        job.limit(_SHARE * job.timeout)
    columns = job.call(job.engine.quick_verdicts, [board._grid for board in boards], nimber)
    return Block(boards[: len(columns[0])], job.misere, job.engine_name, *columns)


def _one_by_one(job: Job, solved: Solved) -> Iterator[Solution]:
    with closing(solved):
        for item in solved:
            for solution in item if isinstance(item, Block) else [item]:
                job._stop_if_cancelled()
                yield solution
