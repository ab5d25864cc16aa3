"""A whole game of best play."""

from collections.abc import Callable
from typing import Any, TypeAlias

from cramsolver._model.board import Board, brief
from cramsolver._model.game import Game
from cramsolver._notation.move import decode_move, move_codes
from cramsolver._solving.job import Job
from cramsolver._solving.questions import (
    REMOTENESS,
    WINNING_MOVES,
    CoreQuestion,
)

Ask: TypeAlias = Callable[[CoreQuestion[Any], Board], Any]


def best_line(job: Job, board: Board) -> Game:
    """Play the board out, within the job's time limit, which is for the whole game."""

    def ask(question: CoreQuestion[Any], position: Board) -> Any:
        # The core may answer without a look at the clock, and a game can be long.
        if job.timeout is not None and job.seconds > job.timeout:
            raise job.timed_out(brief(board))
        return job.ask(question, position)

    game = Game(board, misere=job.misere)
    job.run(board, lambda: play_out(game, ask))
    return game


def play_out(game: Game, ask: Ask) -> None:
    """Add best moves until the game ends. After an error, it can be called again to go on.

    Of equally good moves the first is taken, so the line is the same on any number of threads.
    """
    for left in reversed(range(ask(REMOTENESS, game.board))):
        board = game.board
        codes = sorted(ask(WINNING_MOVES, board)) or move_codes(board._grid)
        moves = (decode_move(code, board.cols) for code in codes)
        game.play(next(m for m in moves if ask(REMOTENESS, board.play(m)) == left))
