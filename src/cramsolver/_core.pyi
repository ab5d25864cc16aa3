"""The native core. Private: only the modules of this package may import it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

# Rows, columns, and a byte for each cell, row by row: 0 taken, 1 free, 2 free and looped.
# A looped cell may also be removed alone; only the core itself makes such cells.
Grid: TypeAlias = tuple[int, int, bytes]

# 2 * (row * cols + col) of the top or left cell, plus 1 for a move that points down.
MoveCode: TypeAlias = int

# Called on the calling thread about every 50 ms of a search, with the nodes of this call so far
# and the depth reached (0 outside iterative deepening). What it raises stops the search and
# reaches the caller, as does KeyboardInterrupt.
Poll: TypeAlias = Callable[[int, int], object]

MAX_REGION_BITS: int  # a region can be searched when (short side + 1) * long side fits
MIN_MEMORY: int  # the smallest table, in bytes

class OutOfTime(Exception): ...
class OutOfReach(Exception): ...  # neither a search nor a theorem applies; str() says why

def kernels() -> list[str]:
    """The kernels that this CPU can run, the fastest last."""

def regions(grid: Grid) -> list[list[int]]:
    """The connected parts, as sorted `row * cols + col`, in order of their first cells."""

class Query:
    """How to search. The clock starts here, so calls that share a query share its time."""

    def __init__(
        self,
        *,
        misere: bool = False,
        alphabeta: bool = False,
        shortcuts: bool = True,
        seconds: float | None = None,
        poll: Poll | None = None,
    ) -> None: ...

class Engine:
    """A table, and the searches over it. One call at a time; each releases the GIL.

    A call raises OutOfTime or OutOfReach where it has no answer, and the engine stays usable.
    No thread outlives a call. `Query.alphabeta` chooses the search behind `wins`,
    `winning_move` and `winning_moves`; each other question has only one.
    """

    def __init__(self, threads: int, memory: int, kernel: str) -> None: ...
    @property
    def nodes(self) -> int:
        """Positions expanded by all threads since this engine was made."""

    def clear(self) -> None: ...
    def wins(self, grid: Grid, query: Query) -> bool: ...
    def nimber(self, grid: Grid, query: Query) -> int: ...
    def has_nimber(self, grid: Grid, value: int, query: Query) -> bool: ...
    def winning_move(self, grid: Grid, query: Query) -> MoveCode | None:
        """None for a loss, and for a finished misère board."""

    def winning_moves(self, grid: Grid, query: Query) -> list[MoveCode]: ...
    def remoteness(self, grid: Grid, query: Query) -> int: ...
    def shortest(self, grid: Grid, query: Query) -> int: ...
    def longest(self, grid: Grid, query: Query) -> int: ...
    def best_move(
        self, grid: Grid, query: Query
    ) -> tuple[MoveCode | None, bool | None, int | None]:
        """The move, whether the mover wins, and the remoteness of `grid`; None where unproved.

        With a time limit it raises neither OutOfTime nor OutOfReach, and gives a legal move
        wherever there is one. Where the mover is said to win, the move keeps the win.
        """

    # Batches of `cells` (N, R, C), one board a thread; the time limit is for each board.
    # OutOfTime and OutOfReach carry (reason, index of the board) as their args.
    def batch_nimbers(self, cells: NDArray[np.uint8], query: Query) -> NDArray[np.int64]: ...
    def batch_wins(self, cells: NDArray[np.uint8], query: Query) -> NDArray[np.bool_]: ...
    def batch_winning_moves(self, cells: NDArray[np.uint8], query: Query) -> NDArray[np.bool_]:
        """Shape (N, 2, R, C), by start cell: plane 0 across, plane 1 down."""
