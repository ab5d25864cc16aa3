"""A fast, exact solver for the game of Cram.

>>> import cramsolver as cram
>>> cram.solve("4x5", nimber=True).nimber
2
"""

from cramsolver._board import Board
from cramsolver._errors import (
    Cancelled,
    CramError,
    IllegalMove,
    InvalidBoard,
    InvalidProof,
    TimedOut,
    TooLarge,
)
from cramsolver._functions import (
    analyze,
    best_move,
    nimber,
    remoteness,
    solve,
    table,
    winning_moves,
)
from cramsolver._move import Move
from cramsolver._results import Analysis, BestMove, Progress, Solution, Winner
from cramsolver._solver import Solver
from cramsolver._table import Table

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "BestMove",
    "Board",
    "Cancelled",
    "CramError",
    "IllegalMove",
    "InvalidBoard",
    "InvalidProof",
    "Move",
    "Progress",
    "Solution",
    "Solver",
    "Table",
    "TimedOut",
    "TooLarge",
    "Winner",
    "analyze",
    "best_move",
    "nimber",
    "remoteness",
    "solve",
    "table",
    "winning_moves",
]
