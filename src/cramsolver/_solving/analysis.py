"""Everything that can be proved about one board and its moves."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cramsolver import _core
from cramsolver._errors import CramError, TimedOut, TooLarge, detached
from cramsolver._model.analysis import Analysis
from cramsolver._model.board import Board, as_board
from cramsolver._model.game import Game
from cramsolver._model.move_values import ranked
from cramsolver._model.position import Position
from cramsolver._model.results import MoveValue, Region, Winner
from cramsolver._solving.job import Job
from cramsolver._solving.line import play_out
from cramsolver._solving.listing_time import LISTED_A_SECOND, listing_seconds
from cramsolver._source import (
    LONGEST,
    NIMBER,
    REMOTENESS,
    SHORTEST,
    WINNING_MOVE,
    WINS,
    CoreQuestion,
)


def analyze_board(job: Job, board: Position, with_remoteness: bool) -> Analysis:
    """Analyse a board. What cannot be proved, or not in time, is None, and the status says why."""
    study = _Study(job, board)
    return study.take(study.steps(with_remoteness))


def analyze_with_line(
    job: Job, board: Position, with_remoteness: bool
) -> tuple[Analysis, Game | None]:
    """The same, and within the same time a whole game of best play, or None."""
    study, game = _Study(job, board), Game(as_board(board), misere=job.rules.misere)
    analysis = study.take([*study.steps(with_remoteness), lambda: play_out(game, job)])
    return analysis, game if game.winner else None


def survey_board(job: Job, board: Board) -> Analysis:
    """Find only what a picture shows: the winning moves, and the nimbers of the regions."""
    study = _Study(job, board)
    return study.take([study.find_winner, study.find_winning_moves, study.find_region_nimbers])


class _Study:
    """The facts proved so far. Each step adds some, and can be run again after a time-out."""

    def __init__(self, job: Job, board: Position) -> None:
        self.job, self.board = job, board
        self.moves: list[int] = []  # by their codes, as below
        self.regions: Sequence[tuple[Position, tuple[Any, ...]]] = []
        self.wins: bool | None = None
        self.facts: dict[str, int] = {}  # by the name of the question, which is that of the field
        self.region_nimbers: dict[Position, int] = {}
        self.move_wins: dict[int, bool] = {}
        self.move_nimbers: dict[int, int] = {}
        self.move_remoteness: dict[int, int] = {}

    def steps(self, with_remoteness: bool) -> list[Callable[[], None]]:
        """The steps of a full analysis, the most important first."""
        has_lengths = isinstance(self.board, Board)
        steps: list[Callable[[], None]] = [
            self.find_winner,
            self.find_winning_moves,
            self.find_region_nimbers,
            partial(self.find, NIMBER),
            *[partial(self.find, LONGEST), partial(self.find, SHORTEST)] * has_lengths,
            partial(self.find_for_moves, NIMBER, self.move_nimbers),
        ]
        if with_remoteness and has_lengths:
            steps.append(partial(self.find, REMOTENESS))
            steps.append(partial(self.find_for_moves, REMOTENESS, self.move_remoteness))
        return steps

    def take(self, steps: list[Callable[[], None]]) -> Analysis:
        """As one whole call."""
        return self.job.run(self.board, lambda: self.report(self.run(steps)))

    def run(self, steps: list[Callable[[], None]]) -> CramError | None:
        """Take every step, and return what stopped the most important of those left undone."""
        # One hard step must not starve the easy ones after it. So under a time limit each gets a
        # short turn first. The table keeps what a step proved before it was stopped.
        limit = math.inf if self.job.timeout is None else self.job.timeout
        turn = limit / (4 * len(steps))
        failure = self.attempt(self.find_winner, turn)
        if self.wins is None and isinstance(failure, TooLarge):
            return failure  # without listing the moves and regions of a huge board
        self.moves = self.board._codes()
        regions = _core.regions(self.board._shape)
        listing = listing_seconds(len(regions), LISTED_A_SECOND)
        if listing > limit:
            return self.attempt(self.find_winner, limit) or TimedOut(
                f"A time limit of {limit:g} s is too short to list {len(regions):,} regions."
            )
        self.regions = list(map(self.board._region, regions))
        limit -= listing / 2  # for the other half, which `report` does
        if limit < math.inf:
            for step in steps:
                self.attempt(step, min(self.job.seconds + turn, limit))
        failures = [self.attempt(step, limit) for step in steps]
        return next(filter(None, failures), None)

    def attempt(self, step: Callable[[], None], deadline: float) -> CramError | None:
        self.job.limit_until(deadline)
        try:
            step()
        except (TimedOut, TooLarge) as error:
            return detached(error)
        return None

    def find(self, question: CoreQuestion[int]) -> None:
        if question.name not in self.facts:
            self.facts[question.name] = self.job.ask_in_time(question, self.board)

    def find_winner(self) -> None:
        if self.wins is None:
            self.wins = self.job.ask_in_time(WINS, self.board)
        if not self.wins:
            self.facts["nimber"] = 0
        elif not self.move_wins:
            code = self.job.ask_in_time(WINNING_MOVE, self.board)
            if code is not None:
                self.move_wins[code] = True

    def find_winning_moves(self) -> None:
        if self.wins is not False:
            for move in self.moves:
                if move not in self.move_wins:
                    self.move_wins[move] = not self.job.ask_in_time(WINS, self.after(move))

    def find_region_nimbers(self) -> None:
        for shape, _ in sorted(self.regions, key=lambda region: len(region[1])):
            if shape not in self.region_nimbers:
                self.region_nimbers[shape] = self.job.ask_in_time(NIMBER, shape)

    def find_for_moves(self, question: CoreQuestion[int], values: dict[int, int]) -> None:
        self.find(question)  # the moves are no cheaper than the board itself
        if len(values) < len(self.moves):
            for move in self.moves:
                if move not in values:
                    values[move] = self.job.ask_in_time(question, self.after(move))

    def after(self, move: int) -> Position:
        return self.board.play(self.board._decode(move))

    def value_of(self, move: int) -> MoveValue:
        wins = False if self.wins is False else self.move_wins.get(move)
        nimber = 0 if wins else self.move_nimbers.get(move)
        remoteness = self.move_remoteness.get(move)
        return MoveValue(self.board._decode(move), wins, nimber, remoteness)

    def report(self, failure: CramError | None) -> Analysis:
        studied = self.move_wins | self.move_nimbers | self.move_remoteness
        proved = {move: self.value_of(move) for move in studied}
        moves = ranked(self.moves, self.board, proved, rest_lose=self.wins is False)
        best = moves[0].move if moves and moves[0].wins else None
        wins = True if best else self.wins
        if isinstance(failure, TimedOut) and "nimber" not in self.facts:
            failure = self.job.proved().added_to(failure)
        winner = None if wins is None else Winner.FIRST if wins else Winner.SECOND
        regions = tuple(
            Region(shape, cells, self.region_nimbers.get(shape)) for shape, cells in self.regions
        )
        found = {"winner": winner, "move": best, "regions": regions, "moves": moves}
        return Analysis._of(self.board, failure, **found, **self.facts, **self.job.tally)
