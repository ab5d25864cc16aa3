"""A whole game of best play."""

from collections.abc import Callable
from typing import Any, TypeAlias

from cramsolver import _core
from cramsolver._model.board import Board, brief
from cramsolver._model.game import Game
from cramsolver._notation.grid import Grid
from cramsolver._notation.move import decode_move, move_codes
from cramsolver._solving.job import Job

Ask: TypeAlias = Callable[[Callable[[Grid, _core.Query], Any], Board], Any]


def best_line(job: Job, board: Board) -> Game:
    """Play the board out, within the job's time limit, which is for the whole game."""

    def ask(question: Callable[[Grid, _core.Query], Any], position: Board) -> Any:
        # The core may answer without a look at the clock, and a game can be long.
        if job.timeout is not None and job.seconds > job.timeout:
            raise job.timed_out(brief(board))
        return job.ask(question, position._grid)

    game = Game(board, misere=job.misere)
    job.run(board, lambda: play_out(game, job.engine, ask))
    return game


def play_out(game: Game, engine: _core.Engine, ask: Ask) -> None:
    """Add best moves until the game ends. After an error, it can be called again to go on.

    Of equally good moves the first is taken, so the line is the same on any number of threads.
    """
    for left in reversed(range(ask(engine.remoteness, game.board))):
        board = game.board
        codes = sorted(ask(engine.winning_moves, board)) or move_codes(board._grid)
        moves = (decode_move(code, board.cols) for code in codes)
        game.play(next(m for m in moves if ask(engine.remoteness, board.play(m)) == left))
