"""The solver: a table, and the questions that can be put to it."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from cramsolver._errors import TooLarge
from cramsolver._model.analysis import Analysis
from cramsolver._model.board import BoardLike, as_board
from cramsolver._model.game import Game
from cramsolver._model.graph import Graph, PositionLike, Wrap, as_position, check_wrap
from cramsolver._model.results import BestMove, Proof, Solution
from cramsolver._model.table import Table
from cramsolver._notation.move import MoveLike, decode_move
from cramsolver._solving.analysis import analyze_board
from cramsolver._solving.blocks import solve_all
from cramsolver._solving.job import Gate, Job
from cramsolver._solving.line import best_line
from cramsolver._solving.proof import check_proof, write_proof
from cramsolver._solving.questions import (
    BEST_MOVE,
    NIMBER,
    REMOTENESS,
    WINNING_MOVES,
)
from cramsolver._solving.reporter import ProgressCallback
from cramsolver._solving.review import ReviewedMove, Reviewer, as_game
from cramsolver._solving.sizes import Sides, check_sides, solve_sizes
from cramsolver._solving.solve import solve_or_raise
from cramsolver._system.atomic import PathLike
from cramsolver._system.settings import (
    EngineName,
    Question,
    check_seconds,
    choose_kernel,
    choose_memory,
    choose_threads,
    format_memory,
    new_engine,
    parse_memory,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from cramsolver._checkpoint.keeper import Checkpoint
    from cramsolver._cluster.spread import Cluster
    from cramsolver._solving.arrays import Batch


class Solver:
    """Answers questions about boards, and keeps what it proves for later calls.

    `threads` defaults to every CPU that the process may use. `memory`, in bytes or as text such as
    "1GB", is the most that the table grows to: by default a quarter of what the process may use.
    A solver runs one call at a time; calls from other threads wait their turn.

    `checkpoint` is the path of a file that keeps what is proved, for later solvers to go on from.
    `client` is a `distributed.Client` whose workers do the searching, each with these `threads`
    and this `memory`.

    The questions share these keywords:

    - `misere`: the player who makes the last move loses.
    - `engine`: "auto", "nimber" or "alphabeta".
    - `shortcuts`: False turns off the half-turn strategy and the strip recurrence.
    - `timeout`: seconds for each board.
    - `progress`: called with a `Progress` about every 50 ms. What it raises stops the search.
    """

    _patience: float | None = None

    @classmethod
    def _within(cls, timeout: float | None, **settings: Any) -> "Solver":
        """A solver for calls with this time limit, which so bounds the wait for its checkpoint."""
        solver = cls.__new__(cls)
        solver._patience = check_seconds(timeout)
        cls.__init__(solver, **settings)
        return solver

    def __init__(
        self,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        checkpoint: PathLike | None = None,
        client: Any = None,
    ) -> None:
        self._threads = choose_threads(threads)
        workers_memory = None if client is None or memory is None else parse_memory(memory)
        if workers_memory is not None and workers_memory > choose_memory(None):
            memory = None  # the workers may be far larger than this machine
        self._memory = choose_memory(memory)
        self._kernel = choose_kernel()
        self._engine = new_engine(self._threads, self._memory, self._kernel)
        self._gate = Gate()
        self._cluster: Cluster | None = None
        self._checkpoint: Checkpoint | None = None
        if client is not None:
            from cramsolver._cluster import spread

            self._cluster = spread.Cluster(client, threads and self._threads, workers_memory)
        if checkpoint is not None:
            from cramsolver._checkpoint import keeper  # SQLite loads only when it is needed

            self._checkpoint = keeper.Checkpoint(checkpoint, self._engine, self._patience)

    def __repr__(self) -> str:
        return f"Solver(threads={self._threads}, memory='{format_memory(self._memory)}')"

    def solve(
        self,
        board: PositionLike,
        *,
        nimber: bool = False,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Solution:
        """Who wins, a winning move if there is one, and the nimber if it is asked for."""
        question: Question = "nimber" if nimber else "winner"
        job = self._job(question, misere, engine, shortcuts, timeout, progress)
        return solve_or_raise(job, board, nimber)

    def nimber(
        self,
        board: PositionLike,
        *,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> int:
        """The Sprague-Grundy value. Under both rules, 0 means that the player to move loses."""
        board = as_position(board)
        job = self._job("nimber", misere, engine, shortcuts, timeout, progress)
        return job.answer(NIMBER, board)

    def winning_moves(
        self,
        board: PositionLike,
        *,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> list[Any]:
        """Every `Move` that wins, sorted. On a graph, every such edge, in the order of `moves`."""
        board = as_position(board)
        job = self._job("winner", misere, engine, shortcuts, timeout, progress)
        codes = job.answer(WINNING_MOVES, board)
        if isinstance(board, Graph):
            winning = set(codes)
            return [edge for code, edge in board._parts.edges.items() if code in winning]
        return [decode_move(code, board.cols) for code in sorted(codes)]

    def remoteness(
        self,
        board: BoardLike,
        *,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> int:
        """How many moves the game lasts when the winner hurries and the loser stalls."""
        board = as_board(board)
        job = self._job("remoteness", misere, engine, shortcuts, timeout, progress)
        return job.answer(REMOTENESS, board)

    def best_move(
        self,
        board: BoardLike,
        *,
        seconds: float | None = None,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        progress: ProgressCallback | None = None,
    ) -> BestMove:
        """The fastest win or, in a lost position, the longest resistance.

        With `seconds` it gives a legal move in that time on any board, and leaves `wins` and
        `remoteness` None unless it has proved them.
        """
        board, seconds = as_board(board), check_seconds(seconds, "seconds")
        job = self._job("best move", misere, engine, shortcuts, seconds, progress)
        code, wins, remoteness = job.answer(BEST_MOVE, board)
        return BestMove(None if code is None else decode_move(code, board.cols), wins, remoteness)

    def best_line(
        self,
        board: BoardLike,
        *,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Game:
        """A finished game, in which the winner hurries and the loser stalls.

        `timeout` is for the whole game.
        """
        job = self._job("best move", misere, engine, shortcuts, timeout, progress)
        return best_line(job, as_board(board))

    def analyze(
        self,
        board: BoardLike,
        *,
        remoteness: bool = True,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Analysis:
        """The winner, the regions, the length of the game, and the value of every move.

        At the time limit it returns what it has proved, with None for the rest. `engine` chooses
        the search that tells wins from losses. `remoteness=False` skips the slowest part.
        """
        job = self._job("winner", misere, engine, shortcuts, timeout, progress)
        analysis = analyze_board(job, as_board(board), remoteness)
        if analysis.status == "too_large" and analysis.winner is None:
            raise TooLarge(analysis.error)
        return analysis

    def review(
        self,
        game: Game | BoardLike,
        moves: Iterable[MoveLike] | None = None,
        *,
        misere: bool | None = None,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> list[ReviewedMove]:
        """Each move of a `Game`, or of a board and its `moves`, and whether it threw away a win.

        `timeout` is for the whole game. The end is reviewed first, and what is not proved in time
        is None.
        """
        game = as_game(game, moves, misere)
        job = self._job("winner", game.misere, engine, shortcuts, timeout, progress)
        return Reviewer(job, game).run()

    def table(
        self,
        rows: Sides,
        cols: Sides,
        *,
        nimber: bool = False,
        wrap: Wrap | None = None,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Table:
        """Solve the empty board of every size. One that fails keeps what was proved of it.

        `wrap` makes them cylinders or tori, as in `Graph.grid`.
        """
        rows, cols = check_sides(rows, "rows"), check_sides(cols, "cols")
        question: Question = "nimber" if nimber else "winner"
        job = self._job(question, misere, engine, shortcuts, timeout, progress)
        solutions = tuple(solve_sizes(job, rows, cols, nimber, check_wrap(wrap)))
        return Table(rows, cols, job.misere, nimber, solutions, wrap)

    def solve_many(
        self,
        boards: Iterable[PositionLike],
        *,
        nimber: bool = False,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Iterator[Solution]:
        """A `Solution` for each board, in order and as it is needed, solved or not."""
        question: Question = "nimber" if nimber else "winner"
        job = self._job(question, misere, engine, shortcuts, timeout, progress)
        return solve_all(job, boards, nimber)

    def nimbers(
        self,
        boards: Iterable[PositionLike] | None = None,
        *,
        free: "ArrayLike | None" = None,
        occupied: "ArrayLike | None" = None,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> "NDArray[np.int64]":
        """The nimber of each board of a list, or of a stack (N, R, C) of `free` or `occupied`."""
        job = self._job("nimber", misere, engine, shortcuts, timeout, progress)
        return _batch_of(boards, free, occupied).nimbers(job)

    def remotenesses(
        self,
        boards: Iterable[BoardLike] | None = None,
        *,
        free: "ArrayLike | None" = None,
        occupied: "ArrayLike | None" = None,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> "NDArray[np.int64]":
        """The remoteness of each board. The boards are given as for `nimbers`."""
        job = self._job("remoteness", misere, engine, shortcuts, timeout, progress)
        return _batch_of(boards, free, occupied).remotenesses(job)

    def first_wins(
        self,
        boards: Iterable[PositionLike] | None = None,
        *,
        free: "ArrayLike | None" = None,
        occupied: "ArrayLike | None" = None,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> "NDArray[np.bool_]":
        """Whether the player to move wins each board. The boards are given as for `nimbers`."""
        job = self._job("winner", misere, engine, shortcuts, timeout, progress)
        return _batch_of(boards, free, occupied).first_wins(job)

    def winning_move_masks(
        self,
        boards: Iterable[BoardLike] | None = None,
        *,
        free: "ArrayLike | None" = None,
        occupied: "ArrayLike | None" = None,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> "NDArray[np.bool_]":
        """Shape (N, 2, R, C): the winning moves by start cell, plane 0 across and plane 1 down."""
        job = self._job("winner", misere, engine, shortcuts, timeout, progress)
        return _batch_of(boards, free, occupied).winning_move_masks(job)

    def prove(
        self,
        board: BoardLike,
        path: PathLike,
        *,
        nimber: bool = False,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Proof:
        """Write a proof of the winner, or of the nimber, to `path`: whole or not at all.

        The checker knows no half-turn strategy, so a board such as 10x10 is `TooLarge`.
        """
        board = as_board(board)
        job = self._job("proof", misere, engine, shortcuts, timeout, progress)
        return write_proof(job, board, path, nimber)

    def verify(
        self,
        path: PathLike,
        *,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Proof:
        """What the proof at `path` establishes, or `InvalidProof`. The table plays no part."""
        job = self._job("proof", timeout=timeout, progress=progress)
        return check_proof(job, path, self._threads)

    def cancel(self) -> None:
        """From any thread, make the running call and those waiting for it raise `Cancelled`."""
        self._gate.cancellations += 1

    def clear(self) -> None:
        """Forget everything proved so far, and give the table's memory back. A checkpoint stays."""
        job = self._job("winner")
        job.run(None, job.engine.clear)
        if self._cluster is not None:
            self._cluster.forget()

    def _job(
        self,
        question: Question,
        misere: bool = False,
        engine: EngineName = "auto",
        shortcuts: bool = True,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> Job:
        """Begin a call. This is the only way from a solver to its searches."""
        self._recover_from_fork()
        job = Job(self._engine, self._gate, question, misere, engine, shortcuts, timeout, progress)
        job.checkpoint = self._checkpoint
        if self._cluster is not None:
            from cramsolver._solving.remote import Remote

            # A proof is drawn out of this machine's table.
            job.remote = Remote(
                self._cluster, self._engine, self._checkpoint, job.timeout, question == "proof"
            )
        return job

    def _recover_from_fork(self) -> None:
        """A fork copies a running search's lock and half-written table, but not its threads."""
        if self._gate.process != os.getpid():
            if self._gate.busy:
                self._engine = new_engine(self._threads, self._memory, self._kernel)
            self._gate = Gate()
            if self._checkpoint is not None:
                self._checkpoint.attach(self._engine)


def _batch_of(
    boards: Iterable[PositionLike] | None, free: "ArrayLike | None", occupied: "ArrayLike | None"
) -> "Batch":
    from cramsolver._solving.arrays import (
        Batch,  # NumPy takes longer to load than most boards to solve
    )

    return Batch(boards, free, occupied)
