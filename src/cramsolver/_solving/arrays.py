"""Many boards in one call, answered as an array. The loop over the boards is the core's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cramsolver import _core
from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._model.board import NOT_FOR_GRAPHS, Board
from cramsolver._model.graph import Graph, Position, PositionLike, as_position
from cramsolver._model.unreadable import Unreadable
from cramsolver._notation.masks import CHUNK_CELLS, check_masks
from cramsolver._solving.batch import each_board
from cramsolver._solving.job import Job
from cramsolver._solving.questions import (
    NIMBER,
    REMOTENESS,
    WINNING_MOVES,
    WINS,
    CoreQuestion,
)

Cells: TypeAlias = NDArray[np.uint8]
Loop: TypeAlias = Callable[[Cells, _core.Query], NDArray[Any]]

# The core's loop gives each board one thread. So few boards of a size get all the threads in turn.
_FEW = 16


class Batch:
    """The boards of an array call, given as a list or as a stack, all checked before any search."""

    def __init__(
        self,
        boards: Iterable[PositionLike] | None,
        free: ArrayLike | None,
        occupied: ArrayLike | None,
    ) -> None:
        if sum(given is not None for given in (boards, free, occupied)) != 1:
            raise InvalidBoard("Give exactly one of: a list of boards, free=... or occupied=...")
        self._few: list[tuple[int, Position]] = []
        self._chunks: Iterable[tuple[Sequence[int], Cells]]
        if boards is None:
            masks = check_masks(free, occupied, stack=True)
            self._count, rows, cols = masks.array.shape
            self._sizes, self._chunks = [(rows, cols)], masks.chunks()
            return
        given = [_checked(index, board) for index, board in enumerate(each_board(boards))]
        listed = {index: board for index, board in enumerate(given) if isinstance(board, Board)}
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, board in listed.items():
            groups[board.rows, board.cols].append(index)
        self._count, self._sizes = len(given), list(groups)
        self._few = [
            (i, listed[i]) for group in groups.values() if len(group) < _FEW for i in group
        ]
        self._few += [(i, graph) for i, graph in enumerate(given) if isinstance(graph, Graph)]
        self._chunks = _stacks(listed, (group for group in groups.values() if len(group) >= _FEW))

    def nimbers(self, job: Job) -> NDArray[np.int64]:
        """The nimber of each board."""
        return self._each(np.int64, job, NIMBER, job.engine.batch_nimbers)

    def remotenesses(self, job: Job) -> NDArray[np.int64]:
        """The remoteness of each board."""
        self._refuse_graphs()
        return self._each(np.int64, job, REMOTENESS, job.engine.batch_remotenesses)

    def first_wins(self, job: Job) -> NDArray[np.bool_]:
        """Whether the player to move wins each board."""
        return self._each(np.bool_, job, WINS, job.engine.batch_wins)

    def winning_move_masks(self, job: Job) -> NDArray[np.bool_]:
        """The winning moves of each board, by direction and start cell."""
        self._refuse_graphs()
        if len(self._sizes) > 1:
            sizes = " and ".join(f"{rows}x{cols}" for rows, cols in self._sizes[:2])
            raise InvalidBoard(f"The masks of one array need boards of one size, not {sizes}.")
        answers = np.zeros((self._count, 2, *next(iter(self._sizes), (0, 0))), np.bool_)
        for index, board in self._each_of_few(job):
            for code in job.answer(WINNING_MOVES, board):
                answers[index, code & 1].flat[code >> 1] = True
        return self._fill(answers, job, job.engine.batch_winning_moves)

    def _refuse_graphs(self) -> None:
        if any(isinstance(board, Graph) for _, board in self._few):
            raise InvalidBoard(NOT_FOR_GRAPHS)

    def _each(self, kind: type, job: Job, question: CoreQuestion[Any], loop: Loop) -> NDArray[Any]:
        answers: NDArray[Any] = np.zeros(self._count, kind)
        for index, board in self._each_of_few(job):
            answers[index] = job.answer(question, board)
        return self._fill(answers, job, loop)

    def _each_of_few(self, job: Job) -> Iterator[tuple[int, Position]]:
        job.reporter.begin_batch(self._count)
        for entry in self._few:
            yield entry
            job.reporter.count()

    def _fill(self, answers: NDArray[Any], job: Job, loop: Loop) -> NDArray[Any]:
        def work() -> None:
            for indices, cells in self._chunks:
                run = slice(indices.start, indices.stop) if isinstance(indices, range) else indices
                answers[run] = job.call(partial(_renumbered, loop, indices), cells)

        engine, before = job.engine, job.engine.boards_done - len(self._few)
        job.reporter.amend(lambda report: replace(report, boards_done=engine.boards_done - before))
        job.run(None, work)
        return answers


def _checked(index: int, board: PositionLike | Unreadable) -> Position:
    if isinstance(board, Unreadable):
        raise board.error
    try:
        return as_position(board)
    except (InvalidBoard, TooLarge) as error:
        raise type(error)(f"The board at index {index}: {error}") from None


def _stacks(
    boards: dict[int, Board], groups: Iterable[list[int]]
) -> Iterator[tuple[list[int], Cells]]:
    for group in groups:
        rows, cols = boards[group[0]].rows, boards[group[0]].cols
        step = CHUNK_CELLS // (rows * cols)
        for start in range(0, len(group), step):
            indices = group[start : start + step]
            cells = b"".join(boards[index]._grid[2] for index in indices)
            yield indices, np.frombuffer(cells, np.uint8).reshape(-1, rows, cols)


def _renumbered(loop: Loop, indices: Sequence[int], cells: Cells, query: _core.Query) -> Any:
    """Run the loop, and let an error name its board by the caller's index."""
    try:
        return loop(cells, query)
    except (_core.OutOfTime, _core.OutOfReach) as error:
        error.args = error.args[0], *(indices[place] for place in error.args[1:])
        raise
