"""A whole game of best play."""

from cramsolver._model.game import Game
from cramsolver._solving.job import Job
from cramsolver._source import REMOTENESS, WINNING_MOVES


def play_out(game: Game, job: Job) -> None:
    """Add best moves until the game ends. After an error, it can be called again to go on.

    Of equally good moves the first is taken, so the line is the same on any number of threads.
    """
    ask = job.ask_in_time
    for left in reversed(range(ask(REMOTENESS, game.board))):
        board = game.board
        codes = sorted(ask(WINNING_MOVES, board)) or board._codes()
        moves = map(board._decode, codes)
        game.play(next(m for m in moves if ask(REMOTENESS, board.play(m)) == left))
