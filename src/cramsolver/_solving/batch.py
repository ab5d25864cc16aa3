"""Many boards in one call, a `Solution` each."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING

from cramsolver._errors import InvalidBoard, TooLarge, quote
from cramsolver._files.reader import BoardReader
from cramsolver._model.board import Board, as_board
from cramsolver._model.graph import Graph, PositionLike
from cramsolver._model.results import Solution
from cramsolver._model.unreadable import Unreadable
from cramsolver._solving.job import UNKNOWN, Job
from cramsolver._solving.questions import NIMBER, WINNING_MOVE, WINS
from cramsolver._solving.solve import solve_or_report

if TYPE_CHECKING:
    from cramsolver._cluster.spread import Order
    from cramsolver._solving.remote import Remote


def each_board(boards: Iterable[PositionLike]) -> Iterator[PositionLike | Unreadable]:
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
    job: Job, boards: Iterable[PositionLike | Unreadable], nimber: bool
) -> Generator[Solution, None, None]:
    """Solve the boards in order. The solver is free for other calls between two of them."""
    job.is_batch = True
    try:
        for board in boards if job.remote is None else _posted(job, job.remote, boards, nimber):
            solution = solve_or_report(job, board, nimber)
            job.reporter.count()
            yield solution
    finally:
        job.is_batch = False
        job.finish()


def _posted(
    job: Job, remote: "Remote", boards: Iterable[PositionLike | Unreadable], nimber: bool
) -> Iterator[PositionLike | Unreadable]:
    """The same boards, each put to the workers well before its turn."""
    questions = (WINS, WINNING_MOVE, NIMBER)[: 2 + nimber]
    window: deque[tuple[PositionLike | Unreadable, Order | None]] = deque()
    source, failure = iter(boards), None
    while True:
        try:
            for entry in islice(source, max(remote.spread.room - len(window), 0)):
                board = _readable(entry)
                kept = [job.recall(question, board) for question in questions] if board else []
                if board is None or kept[0] is False or UNKNOWN not in kept:
                    window.append((entry, None))
                else:
                    window.append(
                        (board, remote.post(board, [q.name for q in questions], job.keep))
                    )
        except Exception as error:  # its turn comes after the boards before it
            source, failure = iter(()), error
        if not window:
            break
        entry, remote.next_order = window.popleft()
        yield entry
    try:
        if failure is not None:
            raise failure
    finally:
        del failure  # which would hold this frame, and so the table, in a cycle


def _readable(entry: PositionLike | Unreadable) -> Board | None:
    try:
        return None if isinstance(entry, Unreadable | Graph) else as_board(entry)
    except (InvalidBoard, TooLarge):
        return None


def _is_side(value: object) -> bool:
    return isinstance(value, Integral)


def _holds_numbers(array: object) -> bool:
    return getattr(getattr(array, "dtype", None), "kind", "b") not in "OTU"
