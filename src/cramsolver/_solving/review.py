"""Go through a game, and find where a win was thrown away."""

import math
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from cramsolver._errors import CramError, InvalidBoard, InvalidOption, TimedOut, TooLarge, detached
from cramsolver._model.board import Board, BoardLike
from cramsolver._model.game import Game, Side, side_of
from cramsolver._model.pickles import by_name
from cramsolver._notation.move import Move, MoveLike
from cramsolver._solving.job import Job
from cramsolver._solving.listing_time import REVIEWED_A_SECOND, time_to_search
from cramsolver._source import WINNING_MOVE, WINNING_MOVES, WINS

# Of the time limit. The rest is for the opening, which a theorem may settle at once.
_ENDGAME_SHARE = 0.95


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedMove:
    """One move of a game, judged for the side that made it. What is not proved is None."""

    number: int  # from 1
    side: Side
    move: Move
    could_win: bool | None  # before the move
    wins: bool | None  # after it
    threw_away_win: bool | None
    better: tuple[Move, ...]  # the moves that would have kept a win that was thrown away

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, as `review --format json` prints them."""
        return by_name(self) | {"move": str(self.move), "better": list(map(str, self.better))}

    @property
    def _verdict(self) -> str:
        if self.threw_away_win:
            keeps = f"; {', '.join(map(str, self.better))} would have kept it" * bool(self.better)
            return f"throws away the win{keeps}"
        if self.wins:
            return "keeps the win"
        if self.could_win is False:
            return "was already lost"
        return "unknown" if self.wins is None else "loses; whether another move won is unknown"

    def __str__(self) -> str:
        return f"{self.number}. {self.side} {self.move}: {self._verdict}"


def as_game(game: Game | BoardLike, moves: Iterable[MoveLike] | None, misere: bool | None) -> Game:
    """Accept a game, or a board and its moves."""
    if not isinstance(game, Game):
        if moves is None:
            raise InvalidBoard("Give a Game, or a board and its moves: review('4x4', ['a1-b1']).")
        return Game(game, moves, misere=bool(misere))
    if moves is not None:
        raise InvalidOption("A game has its own moves. Give moves only with a board.")
    if misere is not None and bool(misere) != game.misere:
        rule = "misère" if game.misere else "normal"
        raise InvalidOption(f"The game was begun under {rule} play, and its rule cannot change.")
    return game


class Reviewer:
    """What is proved about a game so far. `report` is right however `run` ended."""

    def __init__(self, job: Job, game: Game, waited: float = 0) -> None:
        """`waited` is the part of the time limit that getting the game has used."""
        left = time_to_search(job.timeout, len(game._moves), REVIEWED_A_SECOND)
        self._limit = math.inf if left is None else min(left, (job.timeout or 0) - waited)
        self._job, self._game, self._moves = job, copy(game), game.moves
        # Position i comes before move i, and the last position is the one that stands.
        self._mover_wins: list[bool | None] = [None] * (len(self._moves) + 1)
        self._better: dict[int, tuple[Move, ...]] = {}
        self.failure: CramError | None = None  # the first thing that left a gap

    def run(self) -> list[ReviewedMove]:
        """Review the game within the job's time limit, which is for all of it."""
        self._job.run(self._game.start, self._run)
        return self.report()

    def _run(self) -> None:
        # The end comes first: it is the cheapest part, and what it leaves in the table helps with
        # each position before it.
        positions = range(len(self._mover_wins))
        self._sweep(reversed(positions), self._limit * _ENDGAME_SHARE)
        if self.failure is not None:
            self._sweep(positions, self._limit)

    def _sweep(self, positions: Iterable[int], deadline: float) -> None:
        job = self._job
        job.limit_until(deadline)
        try:
            for index in positions:
                job.stop_if_late()
                try:
                    self._judge(index)
                except TooLarge as error:
                    self.failure = self.failure or detached(error)
        except TimedOut:
            self.failure = self.failure or job.timed_out("the game")

    def _judge(self, index: int) -> None:
        job, wins = self._job, self._mover_wins
        if wins[index] is None:
            wins[index] = job.ask(WINS, self._position(index))
            if not wins[index]:  # so the move that led here won, and the one from here lost
                for neighbour in index - 1, index + 1:
                    if 0 <= neighbour < len(wins):
                        wins[neighbour] = True
        for played in index, index - 1:
            if 0 <= played < len(self._moves) and wins[played] and wins[played + 1]:
                self._find_better(played)

    def _find_better(self, index: int) -> None:
        """One winning move first, to have something to show if all of them take too long."""
        if index not in self._better:
            job, board = self._job, self._position(index)
            code = job.ask(WINNING_MOVE, board)
            self._better[index] = () if code is None else (board._decode(code),)
            codes = sorted(job.ask(WINNING_MOVES, board))
            self._better[index] = tuple(map(board._decode, codes))

    def _position(self, index: int) -> Board:
        game = self._game
        while len(game._moves) > index:
            game.undo()
        for move in self._moves[len(game._moves) : index]:
            game.play(move)
        return game.board

    def report(self) -> list[ReviewedMove]:
        """Each move, in the order of play."""
        return [self._verdict(index) for index in range(len(self._moves))]

    def _verdict(self, index: int) -> ReviewedMove:
        before, after = self._mover_wins[index : index + 2]
        return ReviewedMove(
            number=index + 1,
            side=side_of(index),
            move=self._moves[index],
            could_win=before,
            wins=None if after is None else not after,
            threw_away_win=False if False in (before, after) else before and after,
            better=self._better.get(index, ()),
        )
