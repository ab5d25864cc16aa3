"""A fast, exact solver for the game of Cram.

>>> import cramsolver as cram
>>> cram.solve("4x5", nimber=True).nimber
2
"""

from cramsolver._errors import (
    Cancelled,
    CramError,
    IllegalMove,
    InvalidBoard,
    InvalidProof,
    TimedOut,
    TooLarge,
)
from cramsolver._files.reader import read_boards
from cramsolver._model.analysis import Analysis
from cramsolver._model.board import Board
from cramsolver._model.game import Game
from cramsolver._model.graph import Graph
from cramsolver._model.results import (
    BestMove,
    MoveValue,
    Progress,
    Proof,
    Region,
    Solution,
    Winner,
)
from cramsolver._model.table import Table
from cramsolver._notation.move import Move
from cramsolver._solving.functions import (
    analyze,
    best_line,
    best_move,
    first_wins,
    nimber,
    nimbers,
    prove,
    remoteness,
    remotenesses,
    review,
    solve,
    solve_many,
    table,
    verify,
    winning_move_masks,
    winning_moves,
)
from cramsolver._solving.review import ReviewedMove
from cramsolver._solving.solver import Solver
from cramsolver._version import __version__ as __version__

__all__ = [
    "Analysis",
    "BestMove",
    "Board",
    "Cancelled",
    "CramError",
    "Game",
    "Graph",
    "IllegalMove",
    "InvalidBoard",
    "InvalidProof",
    "Move",
    "MoveValue",
    "Progress",
    "Proof",
    "Region",
    "ReviewedMove",
    "Solution",
    "Solver",
    "Table",
    "TimedOut",
    "TooLarge",
    "Winner",
    "analyze",
    "best_line",
    "best_move",
    "first_wins",
    "nimber",
    "nimbers",
    "prove",
    "read_boards",
    "remoteness",
    "remotenesses",
    "review",
    "solve",
    "solve_many",
    "table",
    "verify",
    "winning_move_masks",
    "winning_moves",
]

# Pickles and tracebacks name a class by its module, and only this one is here to stay.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
del _name
