"""Many positions in one call, answered as an array. Boards of one size go to the core's loop."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cramsolver import _core
from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._model.board import Board, as_board
from cramsolver._model.position import Position, PositionLike, as_position
from cramsolver._model.unreadable import Unreadable
from cramsolver._notation.masks import CHUNK_CELLS, check_masks
from cramsolver._solving.batch import drive, each_board
from cramsolver._solving.job import Job
from cramsolver._source import NIMBER, REMOTENESS, WINNING_MOVES, WINS, CoreQuestion

Chunks: TypeAlias = Iterable[tuple[Sequence[int], NDArray[np.uint8]]]  # with their indices

# The core's loop gives each board one thread. So few boards of a size get all the threads in turn.
_FEW = 16

# For each of the core's loops: the question that it answers, the type, and whether of each move.
_LOOPS: dict[str, tuple[CoreQuestion[Any], type, bool]] = {
    "batch_nimbers": (NIMBER, np.int64, False),
    "batch_remotenesses": (REMOTENESS, np.int64, False),
    "batch_wins": (WINS, np.bool_, False),
    "batch_winning_moves": (WINNING_MOVES, np.bool_, True),
    "batch_move_nimbers": (NIMBER, np.int64, True),
}


def answer_all(
    job: Job,
    loop: str,
    boards: Iterable[PositionLike] | None,
    free: ArrayLike | None,
    occupied: ArrayLike | None,
) -> NDArray[Any]:
    """What the core's `loop` gives, for a list or a stack. All is checked before any search."""
    if sum(given is not None for given in (boards, free, occupied)) != 1:
        raise InvalidBoard("Give exactly one of: a list of boards, free=... or occupied=...")
    question, kind, is_by_move = _LOOPS[loop]
    few: dict[int, Position] = {}
    chunks: Chunks
    if boards is None:
        masks = check_masks(free, occupied, stack=True)
        count, sizes, chunks = len(masks.array), [masks.array.shape[1:]], masks.chunks()
    else:
        needs_boards = is_by_move or question is REMOTENESS
        given = [_checked(job, *entry, needs_boards) for entry in enumerate(each_board(boards))]
        groups: dict[Any, list[int]] = defaultdict(list)
        for index, position in enumerate(given):
            groups[position._size if isinstance(position, Board) else index].append(index)
        few = {i: given[i] for group in groups.values() if len(group) < _FEW for i in group}
        count, sizes = len(given), list(groups) or [(0, 0)]
        chunks = _stacks(given, (group for group in groups.values() if len(group) >= _FEW))
    if is_by_move and len(sizes) > 1:
        named = " and ".join(f"{rows}x{cols}" for rows, cols in sizes[:2])
        raise InvalidBoard(f"The moves of one array need boards of one size, not {named}.")
    answers: NDArray[Any] = np.zeros((count, 2, *sizes[0]) if is_by_move else count, kind)
    job.reporter.begin_batch(count)
    ask = partial(_ask_by_move if is_by_move else Job.ask, job, question)
    with job:
        for index, answer in zip(few, drive(job, few.values(), [question], ask), strict=True):
            answers[index] = answer
            job.reporter.count()
        job.attend(None, partial(_fill, job, loop, chunks, answers, len(few)))
    return answers


def _checked(job: Job, index: int, given: PositionLike | Unreadable, needs_board: bool) -> Position:
    if isinstance(given, Unreadable):
        raise given.error
    try:
        position = job.admit(as_position(given))
        return as_board(position) if needs_board else position
    except (InvalidBoard, TooLarge) as error:
        raise type(error)(f"The board at index {index}: {error}") from None


def _stacks(boards: list[Any], groups: Iterable[list[int]]) -> Iterator[Any]:
    for group in groups:
        rows, cols = boards[group[0]]._size
        step = CHUNK_CELLS // (rows * cols)
        for start in range(0, len(group), step):
            indices = group[start : start + step]
            cells = b"".join(boards[index]._grid[2] for index in indices)
            yield indices, np.frombuffer(cells, np.uint8).reshape(-1, rows, cols)


def _ask_by_move(job: Job, question: CoreQuestion[Any], board: Any) -> NDArray[Any]:
    """The two planes of one board. A move's code is twice its start cell, plus its plane."""
    by_code = np.full(2 * board.rows * board.cols, -1 if question is NIMBER else 0)
    if question is NIMBER:
        for code in board._codes():
            by_code[code] = job.ask_in_time(NIMBER, board.play(board._decode(code)))
    else:
        by_code[job.ask(question, board)] = 1
    return np.moveaxis(by_code.reshape(board.rows, board.cols, 2), 2, 0)


def _fill(job: Job, loop: str, chunks: Chunks, answers: NDArray[Any], done: int) -> None:
    engine, query = job.engine, job.query  # whose time limit the loop gives to each board
    before = engine.boards_done - done
    job.reporter.amend(lambda report: replace(report, boards_done=engine.boards_done - before))

    def run_loop(indices: Sequence[int], cells: NDArray[np.uint8]) -> Any:
        try:
            return getattr(engine, loop)(cells, query)
        except (_core.OutOfTime, _core.OutOfReach) as error:  # name the board by the caller's index
            error.args = error.args[0], *(indices[place] for place in error.args[1:])
            raise

    for indices, cells in chunks:
        run = slice(indices.start, indices.stop) if isinstance(indices, range) else indices
        answers[run] = job.call(run_loop, indices, cells)
