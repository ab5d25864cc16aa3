"""Solve the empty board of every size of a table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product
from time import monotonic
from typing import TypeAlias

from cramsolver._errors import InvalidBoard, quote
from cramsolver._model.board import Board
from cramsolver._model.graph import Graph, Position, Wrap
from cramsolver._model.results import Solution
from cramsolver._notation.move import Move
from cramsolver._solving.batch import solve_each
from cramsolver._solving.job import Job
from cramsolver._solving.solve import solve_or_report

Sides: TypeAlias = Iterable[int] | int

_FILL_SECONDS = 1.0  # after which only transposed sizes are filled in


def check_sides(sides: Sides, name: str) -> tuple[int, ...]:
    """The distinct lengths in `sides`, in order. The first bad one ends even an endless range."""
    if isinstance(sides, str):
        raise InvalidBoard(f"{name} takes integers, as in range(1, 7), not {quote(sides)}.")
    lengths = tuple(
        dict.fromkeys(
            Board(side, 1).rows if name == "rows" else Board(1, side).cols
            for side in (sides if isinstance(sides, Iterable) else [sides])
        )
    )
    if not lengths:
        raise InvalidBoard(f"{name} is empty. A table needs at least one size.")
    return lengths


def solve_sizes(
    job: Job, rows: tuple[int, ...], cols: tuple[int, ...], nimber: bool, wrap: Wrap | None = None
) -> Iterator[Solution]:
    """Solve each size, row by row, and a transposed pair only once."""
    row_at, col_at = ({side: i for i, side in enumerate(sides)} for sides in (rows, cols))

    def is_repeat(r: int, c: int) -> bool:
        is_symmetric = wrap in (None, "both")
        return is_symmetric and c in row_at and r in col_at and row_at[c] < row_at[r]

    job.reporter.begin_batch(len(rows) * len(cols))
    searched: dict[tuple[int, int], Solution] = {}
    boards = (_empty(r, c, wrap) for r, c in product(rows, cols) if not is_repeat(r, c))
    with closing(solve_each(job, boards, nimber)) as solutions:
        for r, c in product(rows, cols):
            if is_repeat(r, c):
                job.reporter.count()
                yield _transpose(searched.pop((c, r)), _empty(r, c, wrap))
            else:
                searched[r, c] = next(solutions)
                yield searched[r, c]


def fill_in(
    job: Job,
    sizes: Sequence[tuple[int, int]],
    done: Sequence[Solution],
    nimber: bool,
    wrap: Wrap | None,
) -> Iterator[Solution]:
    """The sizes after those `done` by a run that has ended, as far as they take no search.

    So it gives transposed sizes, and whatever a theorem, the table or the checkpoint settles.
    """
    known = dict(zip(sizes, done, strict=False))
    job.stop_searching()
    give_up = monotonic() + _FILL_SECONDS
    unknown = Solution(board="", misere=job.misere, status="timeout")
    for r, c in sizes[len(done) :]:
        if wrap in (None, "both") and known.get((c, r), unknown).winner is not None:
            known[r, c] = _transpose(known[c, r], _empty(r, c, wrap))
        elif monotonic() < give_up:
            known[r, c] = solve_or_report(job, _empty(r, c, wrap), nimber)
        yield known.get((r, c), unknown)


def _empty(rows: int, cols: int, wrap: Wrap | None) -> Position:
    return Graph.grid(rows, cols, wrap) if wrap else Board(rows, cols)


def _transpose(solution: Solution, board: Position) -> Solution:
    move = solution.move
    if isinstance(move, Move):
        move = Move(move.start[::-1], move.end[::-1])
    elif move:
        move = move[0][::-1], move[1][::-1]
    return replace(
        solution,
        board=board,
        rows=solution.cols,
        cols=solution.rows,
        move=move,
        nodes=0,
        seconds=0.0,
    )
