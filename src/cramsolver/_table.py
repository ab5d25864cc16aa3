"""A table of empty rectangles."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

from cramsolver._atomic import PathLike, write_atomically
from cramsolver._batch import solve_each
from cramsolver._board import Board
from cramsolver._errors import InvalidBoard, quote
from cramsolver._extras import require_extra
from cramsolver._job import Job
from cramsolver._move import Move
from cramsolver._picture.scene import fits
from cramsolver._results import Solution, Winner
from cramsolver._size_grid import SizeGrid, mark_of

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.figure import Figure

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
        return self._grid().text()

    def to_markdown(self) -> str:
        """The grid as a pipe table, with its legend."""
        return self._grid().markdown()

    def to_latex(self) -> str:
        """The grid as a `tabular`, which needs no package."""
        return self._grid().latex()

    def to_numpy(self) -> "np.ma.MaskedArray[Any, Any]":
        """The nimbers, or for a table of winners whether first wins. What is unknown is masked.

        The array is indexed by place: `[i, j]` is the size `rows[i]` by `cols[j]`.
        """
        import numpy as np

        if self._with_nimbers:  # with -1 under the mask, where a 0 would pass for a loss
            values = np.array([-1 if s.nimber is None else s.nimber for s in self], np.int64)
            unknown = values < 0
        else:
            values = np.array([s.winner is Winner.FIRST for s in self])
            unknown = np.array([s.winner is None for s in self])
        fill = -1 if self._with_nimbers else False
        shape = len(self.rows), len(self.cols)
        return np.ma.MaskedArray(values.reshape(shape), unknown.reshape(shape), fill_value=fill)

    def plot(self, path: PathLike | None = None) -> "Figure":
        """A heat map, saved to `path` if that is given. It needs the extra `plot`."""
        require_extra("plot", "A heat map", "matplotlib")
        from cramsolver._heat_map import draw_heat_map, format_of, save_heat_map

        figure = draw_heat_map(self._grid())
        if path is not None:
            kind = format_of(path)
            with write_atomically(path) as file:
                save_heat_map(figure, file, kind)
        return figure

    def _repr_html_(self) -> str | None:
        return self._grid().html() if fits(len(self.rows), len(self.cols)) else None

    def _grid(self) -> SizeGrid:
        marks, width = [mark_of(s, self._with_nimbers) for s in self], len(self.cols)
        lines = [marks[start : start + width] for start in range(0, len(marks), width)]
        return SizeGrid(self.rows, self.cols, lines, self.misere, self._with_nimbers)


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
    row_at, col_at = ({side: i for i, side in enumerate(sides)} for sides in (rows, cols))

    def is_repeat(r: int, c: int) -> bool:
        return c in row_at and r in col_at and row_at[c] < row_at[r]

    searched: dict[tuple[int, int], Solution] = {}
    boards = (Board(r, c) for r, c in product(rows, cols) if not is_repeat(r, c))
    with closing(solve_each(job, boards, nimber)) as solutions:
        for r, c in product(rows, cols):
            if is_repeat(r, c):
                yield _transpose(searched.pop((c, r)), Board(r, c))
            else:
                searched[r, c] = next(solutions)
                yield searched[r, c]


def _transpose(solution: Solution, board: Board) -> Solution:
    move = solution.move and Move(solution.move.start[::-1], solution.move.end[::-1])
    return replace(
        solution, board=board, rows=board.rows, cols=board.cols, move=move, nodes=0, seconds=0.0
    )
