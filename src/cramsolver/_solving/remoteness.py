"""`solve --remoteness`: solutions with one more field."""

from dataclasses import dataclass, replace
from typing import Any

from cramsolver._errors import TimedOut, TooLarge
from cramsolver._model.board import as_board
from cramsolver._model.pickles import by_name
from cramsolver._model.position import Position
from cramsolver._model.results import Solution, status_of
from cramsolver._notation.grid import count_of
from cramsolver._solving.job import Job
from cramsolver._solving.solve import solve_position
from cramsolver._source import REMOTENESS


@dataclass(frozen=True, slots=True, kw_only=True)
class SolutionWithRemoteness(Solution):
    """A row of that command."""

    remoteness: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """With the remoteness last."""
        return Solution.to_dict(self) | {"remoteness": self.remoteness}

    def __str__(self) -> str:
        text = Solution.__str__(self)
        if self.remoteness is None:
            return text
        return f"{text} With best play the game lasts {count_of(self.remoteness, 'move')}."


def solve_with_remoteness(job: Job, nimber: bool, position: Position) -> Solution:
    """As `solve_position`, and then the remoteness in the time that is left."""
    row = SolutionWithRemoteness(**by_name(solve_position(job, nimber, as_board(position))))
    try:
        if row.status == "solved":
            row = replace(row, remoteness=job.ask(REMOTENESS, position))
    except (TimedOut, TooLarge) as error:
        row = replace(row, status=status_of(error), error=str(error))
    return replace(row, nodes=job.nodes, seconds=job.seconds)
