"""Many boards in one call, a `Solution` each."""

import os
from collections.abc import Generator, Iterable, Iterator
from numbers import Integral

from cramsolver._errors import InvalidBoard, quote
from cramsolver._files.reader import BoardReader
from cramsolver._model.board import Board, BoardLike
from cramsolver._model.results import Solution
from cramsolver._model.unreadable import Unreadable
from cramsolver._solving.job import Job
from cramsolver._solving.long_job import LongJob
from cramsolver._solving.solve import solve_or_report


def each_board(boards: Iterable[BoardLike]) -> Iterator[BoardLike | Unreadable]:
    """Iterate over a batch. Refuse a single board, which would pass for a batch of its parts."""
    if isinstance(boards, BoardReader):
        return boards._entries
    if isinstance(boards, os.PathLike):
        raise InvalidBoard("This call takes boards, not a path. Pass read_boards(path).")
    if hasattr(boards, "__array__") and _holds_numbers(boards):
        raise InvalidBoard(
            "A bare array could mark either the free cells or the taken ones. "
            "Pass it to an array call as free=... or occupied=..."
        )
    is_size = isinstance(boards, tuple | list) and [*map(_is_side, boards[:3])] == [True, True]
    if is_size or isinstance(boards, Board | str | bytes) or not isinstance(boards, Iterable):
        raise InvalidBoard(
            f"This call takes many boards, not {quote(boards)}. Put a single board in a list."
        )
    return iter(boards)


def solve_each(
    job: Job, boards: Iterable[BoardLike | Unreadable], nimber: bool
) -> Generator[Solution, None, None]:
    """Solve the boards in order. The solver is free for other calls between two of them."""
    if isinstance(job, LongJob):
        return job.solve_each(boards, nimber)
    return (solve_or_report(job, board, nimber) for board in boards)


def _is_side(value: object) -> bool:
    return isinstance(value, Integral)


def _holds_numbers(array: object) -> bool:
    return getattr(getattr(array, "dtype", None), "kind", "b") not in "OTU"
