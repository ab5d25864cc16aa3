"""The core's questions about one board."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class CoreQuestion(Generic[Answer]):
    """A method of `_core.Engine`, by the name that checkpoints and workers know it under."""

    name: str
    is_spread: bool = False  # over a cluster
    is_kept: bool = True  # in a checkpoint


WINS = CoreQuestion[bool]("wins", is_spread=True)
WINNING_MOVE = CoreQuestion[int | None]("winning_move", is_spread=True)
WINNING_MOVES = CoreQuestion[list[int]]("winning_moves", is_spread=True)
NIMBER = CoreQuestion[int]("nimber", is_spread=True)
REMOTENESS = CoreQuestion[int]("remoteness")
SHORTEST = CoreQuestion[int]("shortest")
LONGEST = CoreQuestion[int]("longest")
BEST_MOVE = CoreQuestion[tuple[int | None, bool | None, int | None]]("best_move", is_kept=False)
