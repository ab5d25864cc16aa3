"""`solve --remoteness`: solutions with one more field."""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, fields, replace
from typing import Any

from cramsolver._errors import InvalidBoard, TimedOut, TooLarge
from cramsolver._model.board import NOT_FOR_GRAPHS, Board
from cramsolver._model.graph import Graph
from cramsolver._model.results import Solution, status_of
from cramsolver._notation.grid import count_of
from cramsolver._solving.job import Job
from cramsolver._solving.questions import REMOTENESS


@dataclass(frozen=True, slots=True, kw_only=True)
class _WithRemoteness(Solution):
    remoteness: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return Solution.to_dict(self) | {"remoteness": self.remoteness}

    def __str__(self) -> str:
        text = Solution.__str__(self)
        if self.remoteness is None:
            return text
        return f"{text} With best play the game lasts {count_of(self.remoteness, 'move')}."


def with_remoteness(
    job: Job, solutions: Generator[Solution, None, None]
) -> Generator[Solution, None, None]:
    """Add to each of the job's solutions, in the time that its board has left."""
    with closing(solutions):
        for solution in solutions:
            if isinstance(solution.board, Graph):
                raise InvalidBoard(NOT_FOR_GRAPHS)
            row = _WithRemoteness(**{f.name: getattr(solution, f.name) for f in fields(solution)})
            if solution.status == "solved" and isinstance(solution.board, Board):
                row = _completed(job, row, solution.board)
            yield row


def _completed(job: Job, row: _WithRemoteness, board: Board) -> _WithRemoteness:
    def work() -> _WithRemoteness:
        job.limit_until(math.inf if job.timeout is None else job.timeout - row.seconds)
        try:
            done = replace(row, remoteness=job.ask(REMOTENESS, board))
        except (TimedOut, TooLarge) as error:
            done = replace(row, status=status_of(error), error=str(error))
        return replace(done, nodes=row.nodes + job.nodes, seconds=row.seconds + job.seconds)

    return job.run(board, work)
