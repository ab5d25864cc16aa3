"""For type checkers, which cannot add the keywords of `Solver` to those of its methods."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from cramsolver._model.analysis import Analysis
from cramsolver._model.board import BoardLike
from cramsolver._model.game import Game
from cramsolver._model.graph import Wrap
from cramsolver._model.position import PositionLike
from cramsolver._model.results import BestMove, Proof, Solution
from cramsolver._model.table import Table
from cramsolver._notation.move import MoveLike
from cramsolver._solving.keywords import Options, Stack, Untimed
from cramsolver._solving.reporter import ProgressCallback
from cramsolver._solving.review import ReviewedMove
from cramsolver._solving.sizes import Sides
from cramsolver._system.atomic import PathLike

class _Settings(TypedDict, total=False):
    threads: int | None
    memory: int | str | None
    checkpoint: PathLike | None
    client: Any

class _Untimed(Untimed, _Settings): ...
class _Options(Options, _Settings): ...
class _Stack(Stack, _Settings): ...

_Boards: TypeAlias = Iterable[BoardLike] | None
_Positions: TypeAlias = Iterable[PositionLike] | None

def solve(board: PositionLike, *, nimber: bool = ..., **options: Unpack[_Options]) -> Solution: ...
def nimber(board: PositionLike, **options: Unpack[_Options]) -> int: ...
def winning_moves(board: PositionLike, **options: Unpack[_Options]) -> list[Any]: ...
def remoteness(board: BoardLike, **options: Unpack[_Options]) -> int: ...
def best_move(
    board: BoardLike, *, seconds: float | None = ..., **options: Unpack[_Untimed]
) -> BestMove: ...
def best_line(board: BoardLike, **options: Unpack[_Options]) -> Game: ...
def analyze(
    board: PositionLike, *, remoteness: bool = ..., **options: Unpack[_Options]
) -> Analysis: ...
def review(
    game: Game | BoardLike, moves: Iterable[MoveLike] | None = ..., **options: Unpack[_Options]
) -> list[ReviewedMove]: ...
def table(
    rows: Sides,
    cols: Sides,
    *,
    nimber: bool = ...,
    wrap: Wrap | None = ...,
    budget: float | None = ...,
    **options: Unpack[_Options],
) -> Table: ...
def solve_many(
    boards: Iterable[PositionLike], *, nimber: bool = ..., **options: Unpack[_Options]
) -> Iterator[Solution]: ...
def nimbers(boards: _Positions = ..., **options: Unpack[_Stack]) -> NDArray[np.int64]: ...
def first_wins(boards: _Positions = ..., **options: Unpack[_Stack]) -> NDArray[np.bool_]: ...
def remotenesses(boards: _Boards = ..., **options: Unpack[_Stack]) -> NDArray[np.int64]: ...
def move_nimbers(boards: _Boards = ..., **options: Unpack[_Stack]) -> NDArray[np.int64]: ...
def winning_move_masks(boards: _Boards = ..., **options: Unpack[_Stack]) -> NDArray[np.bool_]: ...
def prove(
    board: BoardLike, path: PathLike, *, nimber: bool = ..., **options: Unpack[_Options]
) -> Proof: ...
def verify(
    path: PathLike,
    *,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
) -> Proof: ...
