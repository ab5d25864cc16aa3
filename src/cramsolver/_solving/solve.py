"""Solve one position: its winner, a winning move, and its nimber."""

import math
from functools import partial
from typing import Any

from cramsolver._errors import CramError, TimedOut, TooLarge, detached
from cramsolver._model.position import Position
from cramsolver._model.results import Solution, Winner
from cramsolver._solving.job import Job
from cramsolver._source import NIMBER, WINNING_MOVE, WINS, CoreQuestion


def solve_or_raise(job: Job, nimber: bool, position: Position) -> Solution:
    """Solve a position on its own, where failure is an error."""
    solution = job.run(position, partial(solve_position, job, nimber, position))
    if solution.status != "solved":
        raise solution._failure()  # a variable would make a cycle with this frame
    return solution


def questions_for(nimber: bool) -> tuple[CoreQuestion[Any], ...]:
    """Those that `solve_position` may ask, in its order."""
    return (WINS, WINNING_MOVE, NIMBER)[: 2 + nimber]


def solve_position(job: Job, with_nimber: bool, position: Position) -> Solution:
    """Within `attend`, ask the cheapest question first, and keep what is proved if one fails."""
    winner = code = nimber = None
    failure: CramError | None = None
    try:
        wins, code = _wins_and_move(job, position)
        winner = Winner.FIRST if wins else Winner.SECOND
        if wins and code is None:
            code = job.ask(WINNING_MOVE, position)
        if with_nimber:
            nimber = job.ask(NIMBER, position) if wins else 0
    except TooLarge as error:
        failure = detached(error)
    except TimedOut as error:
        proved = job.proved()
        failure = proved.added_to(error)
        winner, code = winner or proved.winner, proved.move if code is None else code
    move = None if code is None else position._decode(code)
    return Solution._of(position, failure, winner=winner, nimber=nimber, move=move, **job.tally)


def _wins_and_move(job: Job, position: Position) -> tuple[bool, int | None]:
    """Under normal play the move tells the winner, which spares a small board one question.

    That is for when the winner is of no use before the move is found.
    """
    if job.rules.misere or job.deadline < math.inf or not job.source.is_bare:
        return job.ask(WINS, position), None
    try:
        code = job.ask(WINNING_MOVE, position)
    except TooLarge:  # a theorem may still give the winner
        return job.ask(WINS, position), None
    return code is not None, code
