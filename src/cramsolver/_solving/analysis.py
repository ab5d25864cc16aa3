"""Everything that can be proved about one board and its moves."""

import math
from collections.abc import Callable
from itertools import repeat
from operator import itemgetter

from cramsolver import _core
from cramsolver._errors import CramError, TimedOut, TooLarge, detached
from cramsolver._model.analysis import Analysis
from cramsolver._model.board import Board, brief
from cramsolver._model.game import Game
from cramsolver._model.move_values import ranked
from cramsolver._model.results import MoveValue, Region, Winner, status_of
from cramsolver._notation.grid import FREE, Cell
from cramsolver._notation.move import decode_move, move_codes
from cramsolver._solving.job import Job
from cramsolver._solving.line import play_out
from cramsolver._solving.listing import LISTED_A_SECOND, listing_seconds
from cramsolver._solving.questions import (
    LONGEST,
    NIMBER,
    REMOTENESS,
    SHORTEST,
    WINNING_MOVE,
    WINS,
    Answer,
    CoreQuestion,
)


def analyze_board(job: Job, board: Board, with_remoteness: bool) -> Analysis:
    """Analyse a board. What cannot be proved, or not in time, is None, and the status says why."""
    study = _Study(job, board)
    return job.run(board, lambda: study.report(study.run(study.steps(with_remoteness))))


def analyze_with_line(
    job: Job, board: Board, with_remoteness: bool
) -> tuple[Analysis, Game | None]:
    """The same, and within the same time a whole game of best play, or None."""
    study, game = _Study(job, board), Game(board, misere=job.misere)
    steps = [*study.steps(with_remoteness), lambda: play_out(game, study.ask)]
    analysis = job.run(board, lambda: study.report(study.run(steps)))
    return analysis, game if game.winner else None


def survey_board(job: Job, board: Board) -> Analysis:
    """Find only what a picture shows: the winning moves, and the nimbers of the regions."""
    study = _Study(job, board)
    steps = [study.find_winner, study.find_winning_moves, study.find_region_nimbers]
    return job.run(board, lambda: study.report(study.run(steps)))


class _Study:
    """The facts proved so far. Each step adds some, and can be run again after a time-out."""

    def __init__(self, job: Job, board: Board) -> None:
        self.job, self.board = job, board
        self.deadline = math.inf
        self.moves: list[int] = []  # by their codes, as below
        self.regions: list[tuple[Board, tuple[Cell, ...]]] = []
        self.wins: bool | None = None
        self.facts: dict[str, int] = {}
        self.region_nimbers: dict[Board, int] = {}
        self.move_wins: dict[int, bool] = {}
        self.move_nimbers: dict[int, int] = {}
        self.move_remoteness: dict[int, int] = {}

    def steps(self, with_remoteness: bool) -> list[Callable[[], None]]:
        """The steps of a full analysis, the most important first."""
        steps: list[Callable[[], None]] = [
            self.find_winner,
            self.find_winning_moves,
            self.find_region_nimbers,
            lambda: self.find("nimber", NIMBER),
            lambda: self.find("longest", LONGEST),
            lambda: self.find("shortest", SHORTEST),
            lambda: self.find_for_moves(self.move_nimbers, "nimber", NIMBER),
        ]
        if with_remoteness:
            steps += [
                lambda: self.find("remoteness", REMOTENESS),
                lambda: self.find_for_moves(self.move_remoteness, "remoteness", REMOTENESS),
            ]
        return steps

    def run(self, steps: list[Callable[[], None]]) -> CramError | None:
        """Take every step, and return what stopped the most important of those left undone."""
        # One hard step must not starve the easy ones after it. So under a time limit each gets a
        # short turn first. The table keeps what a step proved before it was stopped.
        limit = math.inf if self.job.timeout is None else self.job.timeout
        turn = limit / (4 * len(steps))
        failure = self.attempt(self.find_winner, turn)
        if self.wins is None and isinstance(failure, TooLarge):
            return failure  # without listing the moves and regions of a huge board
        self.moves = move_codes(self.board._grid)
        regions = _core.regions(self.board._grid)
        listing = listing_seconds(len(regions), LISTED_A_SECOND)
        if listing > limit:
            return self.attempt(self.find_winner, limit) or TimedOut(
                f"A time limit of {limit:g} s is too short to list {len(regions):,} regions."
            )
        self.regions = [_crop(cells, self.board.cols) for cells in regions]
        limit -= listing / 2  # for the other half, which `report` does
        if limit < math.inf:
            for step in steps[1:]:
                self.attempt(step, min(self.job.seconds + turn, limit))
        failures = [self.attempt(step, limit) for step in steps]
        return next(filter(None, failures), None)

    def attempt(self, step: Callable[[], None], deadline: float) -> CramError | None:
        self.deadline = deadline
        self.job.limit_until(deadline)
        try:
            step()
        except (TimedOut, TooLarge) as error:
            return detached(error)
        return None

    def ask(self, question: CoreQuestion[Answer], board: Board) -> Answer:
        # The core may answer an easy question without a look at the clock, and there can be many.
        if self.job.seconds > self.deadline:
            raise self.job.timed_out(brief(self.board))
        return self.job.ask(question, board)

    def find(self, fact: str, question: CoreQuestion[int]) -> None:
        if fact not in self.facts:
            self.facts[fact] = self.ask(question, self.board)

    def find_winner(self) -> None:
        if self.wins is None:
            self.wins = self.ask(WINS, self.board)
        if not self.wins:
            self.facts["nimber"] = 0
        elif not self.move_wins:
            code = self.ask(WINNING_MOVE, self.board)
            if code is not None:
                self.move_wins[code] = True

    def find_winning_moves(self) -> None:
        if self.wins is not False:
            for move in self.moves:
                if move not in self.move_wins:
                    self.move_wins[move] = not self.ask(WINS, self.after(move))

    def find_region_nimbers(self) -> None:
        for shape, _ in sorted(self.regions, key=lambda region: len(region[1])):
            if shape not in self.region_nimbers:
                self.region_nimbers[shape] = self.ask(NIMBER, shape)

    def find_for_moves(
        self, values: dict[int, int], fact: str, question: CoreQuestion[int]
    ) -> None:
        self.find(fact, question)  # the moves are no cheaper than the board itself
        if len(values) < len(self.moves):
            for move in self.moves:
                if move not in values:
                    values[move] = self.ask(question, self.after(move))

    def after(self, move: int) -> Board:
        return self.board.play(decode_move(move, self.board.cols))

    def value_of(self, move: int) -> MoveValue:
        wins = False if self.wins is False else self.move_wins.get(move)
        nimber = 0 if wins else self.move_nimbers.get(move)
        remoteness = self.move_remoteness.get(move)
        return MoveValue(decode_move(move, self.board.cols), wins, nimber, remoteness)

    def report(self, failure: CramError | None) -> Analysis:
        studied = self.move_wins | self.move_nimbers | self.move_remoteness
        proved = {move: self.value_of(move) for move in studied}
        moves = ranked(self.moves, self.board.cols, proved, rest_lose=self.wins is False)
        best = moves[0].move if moves and moves[0].wins else None
        wins = True if best else self.wins
        if isinstance(failure, TimedOut) and "nimber" not in self.facts:
            failure = self.job.with_outlook(failure)
        return Analysis(
            board=self.board,
            rows=self.board.rows,
            cols=self.board.cols,
            misere=self.job.misere,
            status=status_of(failure),
            error=None if failure is None else str(failure),
            winner=None if wins is None else Winner.FIRST if wins else Winner.SECOND,
            nimber=self.facts.get("nimber"),
            move=best,
            engine=self.job.engine_name,
            nodes=self.job.nodes,
            seconds=self.job.seconds,
            ruled_out=failure.ruled_out if isinstance(failure, TimedOut) else (),
            remoteness=self.facts.get("remoteness"),
            shortest=self.facts.get("shortest"),
            longest=self.facts.get("longest"),
            regions=tuple(
                Region(shape, cells, self.region_nimbers.get(shape))
                for shape, cells in self.regions
            ),
            moves=moves,
        )


def _crop(places: list[int], cols: int) -> tuple[Board, tuple[Cell, ...]]:
    """A region as a board of its own, and its cells on the whole board."""
    cells = tuple(map(divmod, places, repeat(cols)))
    top, bottom = cells[0][0], cells[-1][0]
    columns = set(map(itemgetter(1), cells))
    left = min(columns)
    height, width = bottom - top + 1, max(columns) - left + 1
    if len(cells) == height * width:
        return Board._from_grid((height, width, b"")), cells
    drawing = bytearray(height * width)
    for row, col in cells:
        drawing[(row - top) * width + col - left] = FREE
    return Board._from_grid((height, width, bytes(drawing))), cells
