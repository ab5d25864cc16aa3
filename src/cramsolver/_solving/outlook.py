"""What is proved of a board whose search has not ended."""

from typing import Any, NamedTuple

from cramsolver import _core
from cramsolver._model.board import Board
from cramsolver._model.graph import Position
from cramsolver._model.results import Winner

_MOST_CELLS = 4096  # past which a look takes as long as a question


class Outlook(NamedTuple):
    """As engine/outlook.hpp has it."""

    nimber: int | None = None
    ruled_out: tuple[int, ...] = ()
    move: int | None = None  # the code of one that wins
    seeking: int | None = None
    moves_settled: int = 0
    moves: int = 0

    @property
    def winner(self) -> Winner | None:
        """None where it is not known."""
        return Winner.FIRST if 0 in self.ruled_out else Winner.SECOND if self.nimber == 0 else None

    def after(self, earlier: "Outlook") -> "Outlook":
        """With what an earlier look showed, which the table may have dropped since."""
        nimber = earlier.nimber if self.nimber is None else self.nimber
        ruled_out = tuple(sorted({*self.ruled_out, *earlier.ruled_out}))
        return self._replace(nimber=nimber, ruled_out=ruled_out)


def look_at(
    board: Position | None, engine: _core.Engine, rules: dict[str, Any], winner_only: bool
) -> Outlook:
    """Read the table. It shows nothing of a graph."""
    if not isinstance(board, Board) or board.rows * board.cols > _MOST_CELLS:
        return Outlook()
    nimber, ruled_out, *rest = engine.outlook(board._grid, winner_only, _core.Query(**rules))
    return Outlook._make((nimber, tuple(ruled_out), *rest))
