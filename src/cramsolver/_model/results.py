"""What the solver hands back: frozen values that pickle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, Self, TypeAlias
from warnings import warn

from cramsolver._errors import CramError, InvalidBoard, TimedOut, TooLarge
from cramsolver._model.board import Board, as_board
from cramsolver._model.graph import Edge, Graph
from cramsolver._model.pickles import by_name, pickled_by_name
from cramsolver._notation.move import Move, as_move
from cramsolver._picture.scene import Scene, Style, fits
from cramsolver._picture.svg import draw_svg

Status: TypeAlias = Literal["solved", "timeout", "too_large", "invalid"]


def status_of(error: CramError | None) -> Status:
    """The status of a board whose solving ended with `error`."""
    if error is None:
        return "solved"
    if isinstance(error, TimedOut):
        return "timeout"
    return "too_large" if isinstance(error, TooLarge) else "invalid"


class Winner(StrEnum):
    """Who wins with best play. "first" is always the player to move."""

    FIRST = "first"
    SECOND = "second"


@pickled_by_name
@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """What is proved about one board. Whatever is unknown or was not asked for is None."""

    board: Board | Graph | str  # text only where a batch could not read it as a board
    rows: int | None = None
    cols: int | None = None
    misere: bool
    status: Status
    error: str | None = None
    winner: Winner | None = None
    nimber: int | None = None
    move: Move | Edge | None = None  # a winning one; an edge only on a graph
    engine: str | None = None
    nodes: int = 0  # positions expanded, by all threads
    seconds: float = 0.0
    ruled_out: tuple[int, ...] = ()  # of an unfinished search: the nimbers that it cannot find

    @classmethod
    def _of(cls, board: Board | Graph, failure: CramError | None, **more: Any) -> Self:
        """With the fields that follow from the board, and from how its solving ended."""
        (rows, cols), status = board._size, status_of(failure)
        error = None if failure is None else str(failure)
        if isinstance(failure, TimedOut):
            more["ruled_out"] = failure.ruled_out
        return cls(board=board, rows=rows, cols=cols, status=status, error=error, **more)

    def _failure(self, words: str = "") -> CramError:
        """The error that it was left unsolved by, after any `words`."""
        if self.status != "timeout":
            return (TooLarge if self.status == "too_large" else CramError)(f"{words}{self.error}")
        error = TimedOut(f"{words}{self.error}")
        error.ruled_out = self.ruled_out
        return error

    @property
    def first_wins(self) -> bool:
        """Whether the player to move wins. Raises where that is unknown, so it is never a guess."""
        if self.winner is None:
            raise self._failure("The winner is unknown. ")
        return self.winner is Winner.FIRST

    def __bool__(self) -> bool:
        warn("A Solution is always true, whoever wins. Use its first_wins.", stacklevel=2)
        return True

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, as `--format json` prints them."""
        return {
            "board": str(self.board),
            "rows": self.rows,
            "cols": self.cols,
            "misere": self.misere,
            "status": self.status,
            "error": self.error,
            "winner": None if self.winner is None else str(self.winner),
            "nimber": self.nimber,
            "move": _name_move(self),
            "engine": self.engine,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
        }

    def to_svg(self, *, style: Style = "squares") -> str:
        """A picture, as "squares" or as "dots", that marks the winning moves known here."""
        return draw_svg(self._scene(), style)

    def _repr_svg_(self) -> str | None:
        board = self.board
        drawable = isinstance(board, Board) and fits(board.rows, board.cols)
        return str(self.to_svg()) if drawable else None

    def _scene(self) -> Scene:
        if isinstance(self.board, str):
            raise InvalidBoard(f"There is no board to draw. {self.error}")
        grid = as_board(self.board)._grid
        outcomes = {
            Winner.FIRST: "the player to move wins",
            Winner.SECOND: "the player to move loses",
            None: "the winner is unknown",
        }
        caption = f"{'Misère' if self.misere else 'Normal'} play: {outcomes[self.winner]}."
        if self.nimber is not None:
            caption += f" Nimber {self.nimber}."
        return Scene(grid, [as_move(self.move)] if self.move else [], caption=[caption])

    def __str__(self) -> str:
        board = self.board
        if isinstance(board, str) and not board.isprintable():
            board = repr(board)
        return f"{board}{' (misère)' if self.misere else ''}: {verdict(self)}"


def _name_move(solution: Solution) -> str | None:
    board, move = solution.board, solution.move
    return None if move is None or isinstance(board, str) else board._name(move)


def listed(values: Sequence[int]) -> str:
    """As in "0, 1 or 3"."""
    *others, last = map(str, values)
    return f"{', '.join(others)} or {last}" if others else last


def verdict(solution: Solution) -> str:
    """Say in plain words whose win it is."""
    if solution.winner is None:
        return f"{'invalid' if solution.status == 'invalid' else 'unsolved'}. {solution.error}"
    if solution.winner is Winner.SECOND:
        text = "the second player wins; the player to move loses."
    elif solution.move is not None:
        text = f"the first player (to move) wins, by playing {_name_move(solution)}."
    else:
        text = "the first player (to move) wins."
    if solution.nimber is not None:
        text += f" Nimber {solution.nimber}."
    return text if solution.error is None else f"{text} The rest is unknown. {solution.error}"


@dataclass(frozen=True, slots=True)
class BestMove:
    """A move to play. `wins` and `remoteness` are None unless they are proved."""

    move: Move | None  # None only where the game is over
    wins: bool | None  # for the player to move
    remoteness: int | None  # of the position before the move


@dataclass(frozen=True, slots=True)
class Region:
    """A connected part of the free cells, or of a graph."""

    board: Board | Graph  # the part alone, cropped
    cells: tuple[Any, ...]  # where it lies on the whole board, or its vertices
    nimber: int | None


@dataclass(frozen=True, slots=True)
class MoveValue:
    """A legal move, and the value of the position that it leaves."""

    move: Move | Edge
    wins: bool | None  # for the player who makes it
    nimber: int | None
    remoteness: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings(Solution):
    """The fields of an `Analysis`, from which its reason is written."""

    board: Board | Graph
    remoteness: int | None = None  # moves left when the winner hurries and the loser stalls
    shortest: int | None = None  # the fewest moves left under any play
    longest: int | None = None  # the most
    regions: tuple[Region, ...] = ()
    moves: Sequence[MoveValue] = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, as `analyze --format json` prints them."""
        name = self.board._vertex_name
        return Solution.to_dict(self) | {
            "remoteness": self.remoteness,
            "shortest": self.shortest,
            "longest": self.longest,
            "regions": [
                {"board": str(r.board), "cells": list(map(name, r.cells)), "nimber": r.nimber}
                for r in self.regions
            ],
            "moves": [
                {
                    "move": self.board._name(m.move),
                    "wins": m.wins,
                    "nimber": m.nimber,
                    "remoteness": m.remoteness,
                }
                for m in self.moves
            ],
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Proof:
    """What a proof states, and its number of claims. `nimber` is None in a proof of the winner."""

    board: Board
    misere: bool
    winner: Winner
    nimber: int | None
    claims: int

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, as `verify --format json` prints them."""
        return by_name(self) | {"board": str(self.board), "winner": str(self.winner)}

    def __str__(self) -> str:
        known = Solution(board=self.board, misere=self.misere, status="solved")
        return str(replace(known, winner=self.winner, nimber=self.nimber))


@pickled_by_name
@dataclass(frozen=True, slots=True)
class Progress:
    """What a `progress` callback is given, about every 50 ms of a search."""

    board: Board | Graph | None  # None during a call on a whole array
    nodes: int  # for this board so far
    seconds: float
    depth: int | None  # reached by iterative deepening; None in other searches
    claims: int | None = None  # found by `prove`, or checked by `verify`
    winner: Winner | None = None  # once it is proved
    ruled_out: tuple[int, ...] = ()  # the nimbers that the board is proved not to have
    seeking: int | None = None  # the nimber that the search is deciding on
    moves_settled: int | None = None  # of the board's `moves`, those proved not to leave that one
    moves: int | None = None
    table_full: float | None = None  # from 0 to 1; on a cluster, of the fullest worker
    boards_done: int | None = None  # in a call on many boards
    boards_total: int | None = None  # where it is known
