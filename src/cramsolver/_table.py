"""A table of empty rectangles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from cramsolver._board import Board
from cramsolver._errors import InvalidBoard, quote
from cramsolver._job import Job
from cramsolver._move import Move
from cramsolver._results import Solution, Winner
from cramsolver._solve import solve_or_report

Sides: TypeAlias = Iterable[int] | int


@dataclass(frozen=True)
class Table:
    """A `Solution` for each size: `table[4, 5]` is 4x5. Iteration goes row by row."""

    rows: tuple[int, ...]
    cols: tuple[int, ...]
    misere: bool
    _with_nimbers: bool = field(repr=False)
    _solutions: tuple[Solution, ...] = field(repr=False)

    def __getitem__(self, size: tuple[int, int]) -> Solution:
        match size:
            case (rows, cols) if rows in self.rows and cols in self.cols:
                row, col = self.rows.index(rows), self.cols.index(cols)
                return self._solutions[row * len(self.cols) + col]
        raise KeyError(f"The table has no size {quote(size)}. Index it as table[rows, cols].")

    def __iter__(self) -> Iterator[Solution]:
        return iter(self._solutions)

    def __len__(self) -> int:
        return len(self._solutions)

    def __str__(self) -> str:
        grid = [["", *map(str, self.cols)]]
        grid += [[str(r), *(self._mark(self[r, c]) for c in self.cols)] for r in self.rows]
        width = max(len(mark) for line in grid for mark in line)
        lines = ["  ".join(mark.rjust(width) for mark in line) for line in grid]
        return "\n".join([*lines, "", *self._legend()])

    def _mark(self, solution: Solution) -> str:
        if solution.winner is None:
            return "?"
        if self._with_nimbers:
            return ">0" if solution.nimber is None else str(solution.nimber)
        return "1st" if solution.winner is Winner.FIRST else "2nd"

    def _legend(self) -> list[str]:
        rule = "misère" if self.misere else "normal"
        if self._with_nimbers:
            title, key = "Nimbers", "0: the second player wins. Any other: the first player wins."
        else:
            title, key = "Winners", "1st: the player who moves first wins. 2nd: the other one wins."
        marks = {self._mark(solution) for solution in self}
        notes = {">0": ">0: the first player wins, but the nimber is unknown.", "?": "?: unsolved."}
        return [
            f"{title} under {rule} play, with rows down and columns across.",
            key,
            *(note for mark, note in notes.items() if mark in marks),
        ]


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
    job: Job, rows: tuple[int, ...], cols: tuple[int, ...], nimber: bool
) -> Iterator[Solution]:
    """Solve each size, row by row, and a transposed pair only once."""
    searched: dict[tuple[int, int], Solution] = {}
    for r in rows:
        for c in cols:
            if (c, r) in searched:
                yield _transpose(searched.pop((c, r)), Board(r, c))
            else:
                searched[r, c] = solve_or_report(job, Board(r, c), nimber)
                yield searched[r, c]


def _transpose(solution: Solution, board: Board) -> Solution:
    move = solution.move and Move(solution.move.start[::-1], solution.move.end[::-1])
    return replace(
        solution, board=board, rows=board.rows, cols=board.cols, move=move, nodes=0, seconds=0.0
    )
