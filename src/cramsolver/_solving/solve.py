"""Solve one board: its winner, a winning move, and its nimber."""

from functools import partial

from cramsolver._errors import InvalidBoard, TimedOut, TooLarge
from cramsolver._model.graph import Edge, Graph, Position, PositionLike, as_position
from cramsolver._model.results import Solution, Winner, status_of
from cramsolver._model.unreadable import Unreadable, refusal
from cramsolver._notation.move import Move, decode_move
from cramsolver._solving.job import Job
from cramsolver._solving.questions import (
    NIMBER,
    WINNING_MOVE,
    WINS,
)


def solve_or_raise(job: Job, board: PositionLike, nimber: bool) -> Solution:
    """Solve a board on its own, where failure is an error."""
    board = as_position(board)
    solution = job.run(board, partial(_solve, job, board, nimber))
    if solution.status != "solved":
        raise _error_of(solution)  # a variable would make a cycle with this frame
    return solution


def solve_or_report(job: Job, board: PositionLike | Unreadable, nimber: bool) -> Solution:
    """Solve a board of a batch, where failure is a row like any other."""
    if isinstance(board, Unreadable):
        return refusal(board.text, board.error, job.misere)
    try:
        board = as_position(board)
    except (InvalidBoard, TooLarge) as error:
        return refusal(board, error, job.misere)
    return job.run(board, partial(_solve, job, board, nimber))


def _error_of(solution: Solution) -> TimedOut | TooLarge:
    if solution.status != "timeout":
        return TooLarge(solution.error)
    error = TimedOut(solution.error)
    error.ruled_out = solution.ruled_out
    return error


def _solve(job: Job, board: Position, with_nimber: bool) -> Solution:
    """Ask the cheapest question first, and keep what is proved if a later one fails."""
    winner = move = nimber = failure = None
    ruled_out: tuple[int, ...] = ()
    try:
        if job.is_all_or_nothing and not job.misere:
            wins, code = _wins_and_move(job, board)
        else:
            wins, code = job.ask(WINS, board), None
        winner = Winner.FIRST if wins else Winner.SECOND
        if wins and code is None:
            code = job.ask(WINNING_MOVE, board)
        move = None if code is None else _move_of(code, board)
        if with_nimber:
            nimber = job.ask(NIMBER, board) if wins else 0
    except TooLarge as error:
        failure = status_of(error), str(error)
    except TimedOut as error:
        outlook = job.outlook()
        error = job.with_outlook(error, outlook)
        failure, ruled_out = (status_of(error), str(error)), error.ruled_out
        winner = winner or outlook.winner
        if move is None and outlook.move is not None:
            move = _move_of(outlook.move, board)
    status, message = failure or ("solved", None)
    rows, cols = board._size if isinstance(board, Graph) else (board.rows, board.cols)
    return Solution(
        board=board,
        rows=rows,
        cols=cols,
        misere=job.misere,
        status=status,
        error=message,
        winner=winner,
        nimber=nimber,
        move=move,
        engine=job.engine_name,
        nodes=job.nodes,
        seconds=job.seconds,
        ruled_out=ruled_out,
    )


def _move_of(code: int, board: Position) -> Move | Edge:
    return board._parts.edges[code] if isinstance(board, Graph) else decode_move(code, board.cols)


def _wins_and_move(job: Job, board: Position) -> tuple[bool, int | None]:
    """Under normal play the move tells the winner, which spares a small board one question."""
    try:
        code = job.ask(WINNING_MOVE, board)
    except TooLarge:  # a theorem may still give the winner
        return job.ask(WINS, board), None
    return code is not None, code
