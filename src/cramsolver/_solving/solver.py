"""The solver: a table, and the questions that can be put to it."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Unpack

from cramsolver._model.analysis import Analysis
from cramsolver._model.board import BoardLike, as_board
from cramsolver._model.game import Game
from cramsolver._model.graph import Wrap, check_wrap
from cramsolver._model.position import PositionLike, as_position
from cramsolver._model.results import BestMove, Proof, Solution
from cramsolver._model.table import Table
from cramsolver._notation.move import MoveLike
from cramsolver._solving.analysis import analyze_board
from cramsolver._solving.batch import solve_all
from cramsolver._solving.job import Gate, Job
from cramsolver._solving.keywords import Options, Stack, Timed, Untimed, spelt_out
from cramsolver._solving.line import play_out
from cramsolver._solving.proof import check_proof, write_proof
from cramsolver._solving.reporter import ProgressCallback
from cramsolver._solving.review import ReviewedMove, Reviewer, as_game
from cramsolver._solving.sizes import Sides, Survey, check_sides
from cramsolver._solving.solve import solve_or_raise
from cramsolver._source import BEST_MOVE, NIMBER, REMOTENESS, WINNING_MOVES, Rules, Source
from cramsolver._system.atomic import PathLike
from cramsolver._system.settings import (
    EngineName,
    Question,
    check_seconds,
    choose_engine,
    choose_kernel,
    choose_memory,
    choose_threads,
    format_memory,
    new_engine,
    parse_memory,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from cramsolver._checkpoint.keeper import Checkpoint
    from cramsolver._cluster.spread import Cluster


@spelt_out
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
    - `shortcuts`: False turns off the theorems for half-turn symmetry, strips and 2xn.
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
        self, board: PositionLike, *, nimber: bool = False, **options: Unpack[Options]
    ) -> Solution:
        """Who wins, a winning move if there is one, and the nimber if it is asked for."""
        job = self._job("nimber" if nimber else "winner", **options)
        return solve_or_raise(job, nimber, as_position(board))

    def nimber(self, board: PositionLike, **options: Unpack[Options]) -> int:
        """The Sprague-Grundy value. Under both rules, 0 means that the player to move loses."""
        return self._job("nimber", **options).answer(NIMBER, as_position(board))

    def winning_moves(self, board: PositionLike, **options: Unpack[Options]) -> list[Any]:
        """Every `Move` that wins, sorted. On a graph, every such edge, in the order of `moves`."""
        board = as_position(board)
        winning = set(self._job("winner", **options).answer(WINNING_MOVES, board))
        return [board._decode(code) for code in board._codes() if code in winning]

    def remoteness(self, board: BoardLike, **options: Unpack[Options]) -> int:
        """How many moves the game lasts when the winner hurries and the loser stalls."""
        return self._job("remoteness", **options).answer(REMOTENESS, as_board(board))

    def best_move(
        self, board: BoardLike, *, seconds: float | None = None, **options: Unpack[Untimed]
    ) -> BestMove:
        """The fastest win or, in a lost position, the longest resistance.

        With `seconds` it gives a legal move in that time on any board, and leaves `wins` and
        `remoteness` None unless it has proved them.
        """
        board, seconds = as_board(board), check_seconds(seconds, "seconds")
        job = self._job("best move", timeout=seconds, **options)
        code, wins, remoteness = job.answer(BEST_MOVE, board)
        return BestMove(None if code is None else board._decode(code), wins, remoteness)

    def best_line(self, board: BoardLike, **options: Unpack[Options]) -> Game:
        """A finished game, in which the winner hurries and the loser stalls.

        `timeout` is for the whole game.
        """
        job = self._job("best move", **options)
        game = Game(board, misere=job.rules.misere)
        job.run(game.start, lambda: play_out(game, job))
        return game

    def analyze(
        self, board: PositionLike, *, remoteness: bool = True, **options: Unpack[Options]
    ) -> Analysis:
        """The winner, the regions, the length of the game, and the value of every move.

        At the time limit it returns what it has proved, with None for the rest. `engine` chooses
        the search that tells wins from losses. `remoteness=False` skips the slowest part.
        A graph has no lengths.
        """
        job = self._job("winner", **options)
        analysis = analyze_board(job, as_position(board), remoteness)
        if analysis.status == "too_large" and analysis.winner is None:
            raise analysis._failure()
        return analysis

    def review(
        self,
        game: Game | BoardLike,
        moves: Iterable[MoveLike] | None = None,
        *,
        misere: bool | None = None,
        **options: Unpack[Timed],
    ) -> list[ReviewedMove]:
        """Each move of a `Game`, or of a board and its `moves`, and whether it threw away a win.

        `timeout` is for the whole game. The end is reviewed first, and what is not proved in time
        is None.
        """
        game = as_game(game, moves, misere)
        return Reviewer(self._job("winner", game.misere, **options), game).run()

    def table(
        self,
        rows: Sides,
        cols: Sides,
        *,
        nimber: bool = False,
        wrap: Wrap | None = None,
        budget: float | None = None,
        **options: Unpack[Options],
    ) -> Table:
        """Solve the empty board of every size. One that fails keeps what was proved of it.

        `wrap` makes them cylinders or tori, as in `Graph.grid`. `budget` is the seconds for the
        whole call, in which the easiest sizes come first. `timeout` is for one size.
        """
        rows, cols = check_sides(rows, "rows"), check_sides(cols, "cols")
        job = self._job("nimber" if nimber else "winner", **options)
        survey = Survey(job, rows, cols, nimber, check_wrap(wrap))
        deque(survey.run(check_seconds(budget, "budget")), maxlen=0)
        return survey.table()

    def solve_many(
        self, boards: Iterable[PositionLike], *, nimber: bool = False, **options: Unpack[Options]
    ) -> Iterator[Solution]:
        """A `Solution` for each board, in order and as it is needed, solved or not."""
        return solve_all(self._job("nimber" if nimber else "winner", **options), boards, nimber)

    def nimbers(
        self, boards: Iterable[PositionLike] | None = None, **options: Unpack[Stack]
    ) -> "NDArray[np.int64]":
        """The nimber of each board of a list, or of a stack (N, R, C) of `free` or `occupied`."""
        return self._array("nimber", "batch_nimbers", boards, **options)

    def remotenesses(
        self, boards: Iterable[BoardLike] | None = None, **options: Unpack[Stack]
    ) -> "NDArray[np.int64]":
        """The remoteness of each board. The boards are given as for `nimbers`."""
        return self._array("remoteness", "batch_remotenesses", boards, **options)

    def first_wins(
        self, boards: Iterable[PositionLike] | None = None, **options: Unpack[Stack]
    ) -> "NDArray[np.bool_]":
        """Whether the player to move wins each board. The boards are given as for `nimbers`."""
        return self._array("winner", "batch_wins", boards, **options)

    def winning_move_masks(
        self, boards: Iterable[BoardLike] | None = None, **options: Unpack[Stack]
    ) -> "NDArray[np.bool_]":
        """Shape (N, 2, R, C): the winning moves by start cell, plane 0 across and plane 1 down."""
        return self._array("winner", "batch_winning_moves", boards, **options)

    def move_nimbers(
        self, boards: Iterable[BoardLike] | None = None, **options: Unpack[Stack]
    ) -> "NDArray[np.int64]":
        """The nimber that each move leaves, laid out as `winning_move_masks`; -1 for no move."""
        return self._array("nimber", "batch_move_nimbers", boards, **options)

    def prove(
        self, board: BoardLike, path: PathLike, *, nimber: bool = False, **options: Unpack[Options]
    ) -> Proof:
        """Write a proof of the winner, or of the nimber, to `path`: whole or not at all.

        The checker knows no half-turn strategy, so a board such as 10x10 is `TooLarge`.
        """
        return write_proof(self._job("proof", **options), as_board(board), path, nimber)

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
        job.run(None, job.source.forget)

    def _array(self, question: Question, loop: str, boards: Any, **options: Any) -> "NDArray[Any]":
        from cramsolver._solving.arrays import answer_all  # NumPy is slow to load

        stack = options.pop("free", None), options.pop("occupied", None)
        return answer_all(self._job(question, **options), loop, boards, *stack)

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
        rules = Rules(bool(misere), choose_engine(engine, question), bool(shortcuts))
        source = Source(self._engine)
        if self._cluster is not None:
            from cramsolver._cluster.source import ClusterSource
            from cramsolver._cluster.spread import Spread

            learns_all = question == "proof"  # which is drawn out of this machine's table
            source = ClusterSource(
                Spread(self._cluster, self._engine, self._checkpoint, learns_all)
            )
        if self._checkpoint is not None:
            from cramsolver._checkpoint.source import CheckpointSource

            source = CheckpointSource(self._checkpoint, source)
        return Job(source, self._gate, rules, check_seconds(timeout), progress)

    def _recover_from_fork(self) -> None:
        """A fork copies a running search's lock and half-written table, but not its threads."""
        if self._gate.process != os.getpid():
            if self._gate.busy:
                self._engine = new_engine(self._threads, self._memory, self._kernel)
            self._gate = Gate()
            if self._checkpoint is not None:
                self._checkpoint.attach(self._engine)
