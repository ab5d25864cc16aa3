"""The module-level functions. Each runs the `Solver` method of its name on a fresh solver."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from cramsolver._model.analysis import Analysis
from cramsolver._model.board import BoardLike
from cramsolver._model.game import Game
from cramsolver._model.graph import PositionLike, Wrap
from cramsolver._model.results import BestMove, Proof, Solution
from cramsolver._model.table import Table
from cramsolver._notation.move import MoveLike
from cramsolver._solving.reporter import ProgressCallback
from cramsolver._solving.review import ReviewedMove
from cramsolver._solving.sizes import Sides
from cramsolver._solving.solver import Solver
from cramsolver._system.atomic import PathLike
from cramsolver._system.settings import EngineName

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class SolverSettings(TypedDict, total=False):
    """The keywords of `Solver` itself."""

    threads: int | None
    memory: int | str | None
    checkpoint: PathLike | None
    client: Any


class UntimedOptions(SolverSettings, total=False):
    """Those, and the keywords that every question takes."""

    misere: bool
    engine: EngineName
    shortcuts: bool
    progress: ProgressCallback | None


class Options(UntimedOptions, total=False):
    """Those, and the time limit."""

    timeout: float | None


def fresh_solver(options: UntimedOptions) -> tuple[Solver, dict[str, Any]]:
    """A solver made from its share of `options`, and the keywords left for its method."""
    rest: dict[str, Any] = dict(options)
    settings = {name: rest.pop(name) for name in SolverSettings.__annotations__ if name in rest}
    return Solver._within(rest.get("timeout"), **settings), rest


def solve(board: PositionLike, *, nimber: bool = False, **options: Unpack[Options]) -> Solution:
    """Who wins, a winning move if there is one, and the nimber if it is asked for.

    The options, as in `Solver`: misere, engine, shortcuts, timeout, progress, threads, memory,
    checkpoint, client.
    """
    solver, rest = fresh_solver(options)
    return solver.solve(board, nimber=nimber, **rest)


def nimber(board: PositionLike, **options: Unpack[Options]) -> int:
    """The Sprague-Grundy value; 0 means that the player to move loses. Options as for `solve`."""
    solver, rest = fresh_solver(options)
    return solver.nimber(board, **rest)


def winning_moves(board: PositionLike, **options: Unpack[Options]) -> list[Any]:
    """Every `Move` that wins, sorted, or on a graph every such edge. Options as for `solve`."""
    solver, rest = fresh_solver(options)
    return solver.winning_moves(board, **rest)


def remoteness(board: BoardLike, **options: Unpack[Options]) -> int:
    """How many moves are left when the winner hurries and the loser stalls. Options: `solve`."""
    solver, rest = fresh_solver(options)
    return solver.remoteness(board, **rest)


def best_move(
    board: BoardLike, *, seconds: float | None = None, **options: Unpack[UntimedOptions]
) -> BestMove:
    """The fastest win or the longest resistance: exact, or the best found in `seconds`.

    Options as for `solve`, but for `timeout`.
    """
    solver, rest = fresh_solver(options)
    return solver.best_move(board, seconds=seconds, **rest)


def best_line(board: BoardLike, **options: Unpack[Options]) -> Game:
    """A finished game, in which the winner hurries and the loser stalls. Options as for `solve`."""
    solver, rest = fresh_solver(options)
    return solver.best_line(board, **rest)


def analyze(board: BoardLike, *, remoteness: bool = True, **options: Unpack[Options]) -> Analysis:
    """The winner, the regions, the length of the game, and the value of every move.

    At the time limit it returns what it has proved. Options as for `solve`.
    """
    solver, rest = fresh_solver(options)
    return solver.analyze(board, remoteness=remoteness, **rest)


def review(
    game: Game | BoardLike, moves: Iterable[MoveLike] | None = None, **options: Unpack[Options]
) -> list[ReviewedMove]:
    """Each move of a `Game`, or of a board and its `moves`, and whether it threw away a win.

    Options as for `solve`, but `timeout` is for the whole game, whose end is reviewed first.
    """
    solver, rest = fresh_solver(options)
    return solver.review(game, moves, **rest)


def table(
    rows: Sides,
    cols: Sides,
    *,
    nimber: bool = False,
    wrap: Wrap | None = None,
    **options: Unpack[Options],
) -> Table:
    """Solve the empty board of every size in `rows` by `cols`. Options as for `solve`."""
    solver, rest = fresh_solver(options)
    return solver.table(rows, cols, nimber=nimber, wrap=wrap, **rest)


def solve_many(
    boards: Iterable[PositionLike], *, nimber: bool = False, **options: Unpack[Options]
) -> Iterator[Solution]:
    """A `Solution` for each board, in order and as it is needed. Options as for `solve`.

    A board that is bad, too large or out of time gets a solution whose `status` says so.
    """
    solver, rest = fresh_solver(options)
    return solver.solve_many(boards, nimber=nimber, **rest)


def nimbers(
    boards: Iterable[PositionLike] | None = None,
    *,
    free: "ArrayLike | None" = None,
    occupied: "ArrayLike | None" = None,
    **options: Unpack[Options],
) -> "NDArray[np.int64]":
    """The nimber of each board of a list, or of a stack (N, R, C) of `free` or `occupied`.

    It raises where a board is unsolved. Options as for `solve`.
    """
    solver, rest = fresh_solver(options)
    return solver.nimbers(boards, free=free, occupied=occupied, **rest)


def remotenesses(
    boards: Iterable[BoardLike] | None = None,
    *,
    free: "ArrayLike | None" = None,
    occupied: "ArrayLike | None" = None,
    **options: Unpack[Options],
) -> "NDArray[np.int64]":
    """The remoteness of each board. The boards are given as for `nimbers`.

    It raises where a board is unsolved. Options as for `solve`.
    """
    solver, rest = fresh_solver(options)
    return solver.remotenesses(boards, free=free, occupied=occupied, **rest)


def first_wins(
    boards: Iterable[PositionLike] | None = None,
    *,
    free: "ArrayLike | None" = None,
    occupied: "ArrayLike | None" = None,
    **options: Unpack[Options],
) -> "NDArray[np.bool_]":
    """Whether the player to move wins each board. The boards are given as for `nimbers`.

    It raises where a board is unsolved. Options as for `solve`.
    """
    solver, rest = fresh_solver(options)
    return solver.first_wins(boards, free=free, occupied=occupied, **rest)


def winning_move_masks(
    boards: Iterable[BoardLike] | None = None,
    *,
    free: "ArrayLike | None" = None,
    occupied: "ArrayLike | None" = None,
    **options: Unpack[Options],
) -> "NDArray[np.bool_]":
    """Shape (N, 2, R, C): the winning moves by start cell, plane 0 across and plane 1 down.

    It raises where a board is unsolved. Options as for `solve`.
    """
    solver, rest = fresh_solver(options)
    return solver.winning_move_masks(boards, free=free, occupied=occupied, **rest)


def prove(
    board: BoardLike, path: PathLike, *, nimber: bool = False, **options: Unpack[Options]
) -> Proof:
    """Write a proof of the winner, or of the nimber, to `path`. Options as for `solve`."""
    solver, rest = fresh_solver(options)
    return solver.prove(board, path, nimber=nimber, **rest)


def verify(
    path: PathLike,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
) -> Proof:
    """What the proof at `path` establishes. Raises `InvalidProof` at its first line that fails."""
    solver = Solver(threads=threads, memory="1MB")  # the checker uses no table
    return solver.verify(path, timeout=timeout, progress=progress)
