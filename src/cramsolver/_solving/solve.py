"""Solve one board: its winner, a winning move, and its nimber."""

from functools import partial

from cramsolver._errors import InvalidBoard, TimedOut, TooLarge
from cramsolver._model.board import Board, BoardLike, as_board
from cramsolver._model.results import Solution, SolutionDraft, Winner, status_of
from cramsolver._model.unreadable import Unreadable, refusal
from cramsolver._notation.move import decode_move
from cramsolver._solving.job import Job
from cramsolver._solving.questions import (
    NIMBER,
    WINNING_MOVE,
    WINS,
)


def solve_or_raise(job: Job, board: BoardLike, nimber: bool) -> Solution:
    """Solve a board on its own, where failure is an error."""
    board = as_board(board)
    solution = job.run(board, partial(_solve, job, board, nimber))
    if solution.status != "solved":
        raise (TimedOut if solution.status == "timeout" else TooLarge)(solution.error)
    return solution


def solve_or_report(job: Job, board: BoardLike | Unreadable, nimber: bool) -> Solution:
    """Solve a board of a batch, where failure is a row like any other."""
    if isinstance(board, Unreadable):
        return refusal(board.text, board.error, job.misere)
    try:
        board = as_board(board)
    except (InvalidBoard, TooLarge) as error:
        return refusal(board, error, job.misere)
    return job.run(board, partial(_solve, job, board, nimber))


def _solve(job: Job, board: Board, with_nimber: bool) -> Solution:
    """Ask the cheapest question first, and keep what is proved if a later one fails."""
    grid = board._grid
    solution = SolutionDraft(board, grid[0], grid[1], job.misere, job.engine_name)
    try:
        if job.is_all_or_nothing and not job.misere:
            wins, code = _wins_and_move(job, board)
        else:
            wins, code = job.ask(WINS, board), None
        if wins:
            solution.winner = Winner.FIRST
            if code is None:
                code = job.ask(WINNING_MOVE, board)
            solution.move = None if code is None else decode_move(code, grid[1])
            solution.nimber = job.ask(NIMBER, board) if with_nimber else None
        else:
            solution.winner = Winner.SECOND
            solution.nimber = 0 if with_nimber else None
    except (TimedOut, TooLarge) as error:
        solution.status, solution.error = status_of(error), str(error)
    return solution.finish(job.nodes, job.seconds)


def _wins_and_move(job: Job, board: Board) -> tuple[bool, int | None]:
    """Under normal play the move tells the winner, which spares a small board one question."""
    try:
        code = job.ask(WINNING_MOVE, board)
    except TooLarge:  # a theorem may still give the winner
        return job.ask(WINS, board), None
    return code is not None, code
