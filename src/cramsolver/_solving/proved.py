"""What is proved of a position whose search has not ended."""

import math
from typing import Any, NamedTuple

from cramsolver import _core
from cramsolver._errors import TimedOut
from cramsolver._model.position import Position
from cramsolver._model.results import Winner, listed

_MOST_CELLS = 4096  # past which a look takes as long as a question


class Proved(NamedTuple):
    """As engine/proved.hpp has it."""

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

    def after(self, earlier: "Proved") -> "Proved":
        """With what an earlier look showed, which the table may have dropped since."""
        nimber = earlier.nimber if self.nimber is None else self.nimber
        ruled_out = tuple(sorted({*self.ruled_out, *earlier.ruled_out}))
        return self._replace(nimber=nimber, ruled_out=ruled_out)

    def after_words(self, words: str) -> str:
        """A sentence about a time limit, and after it the nimbers that are ruled out."""
        if self.nimber is None and self.ruled_out not in ((), (0,)):
            return f"{words} The nimber is not {listed(self.ruled_out)}."
        return words

    def added_to(self, error: TimedOut) -> TimedOut:
        """The same error, and the nimbers that are ruled out."""
        error = TimedOut(self.after_words(str(error)))
        error.ruled_out = self.ruled_out
        return error


def look_at(
    position: Position | None, engine: _core.Engine, rules: dict[str, Any], winner_only: bool
) -> Proved:
    """Read the table."""
    if position is None or math.prod(side or 1 for side in position._size) > _MOST_CELLS:
        return Proved()
    nimber, ruled_out, *rest = engine.proved(position._shape, winner_only, _core.Query(**rules))
    return Proved._make((nimber, tuple(ruled_out), *rest))
