"""Solve the empty board of every size of a table, the easiest first.

Nothing foretells what a size costs. So the open sizes take turns, with limits that grow, and the
solver's table keeps what each try proved. But a size is seldom easier than one that fits inside it,
so for each such size that is still open, it gets less of the time.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from time import monotonic
from typing import TypeAlias, cast

from cramsolver._errors import InvalidBoard, TimedOut, quote
from cramsolver._model.board import Board
from cramsolver._model.graph import Graph, Wrap
from cramsolver._model.position import Position
from cramsolver._model.results import Progress, Solution
from cramsolver._model.table import Table
from cramsolver._notation.move import Move
from cramsolver._solving.batch import drive
from cramsolver._solving.job import Job
from cramsolver._solving.proved import Proved
from cramsolver._solving.solve import questions_for, solve_position

Sides: TypeAlias = Iterable[int] | int
Size: TypeAlias = tuple[int, int]

_GLANCE_SECONDS = 0.2  # that even the least budget has, for what takes no search
_FIRST_OPEN = 16  # sizes in the first round; a glance at a hard one takes milliseconds
_FIRST_TRY = 0.05  # seconds
_GROWTH = 1.5  # of the time that a size has had, with each try
_PER_SIZE_INSIDE = 4  # by which its share of the time falls
_MOST_INSIDE = 16  # that are worth counting
_FOR_A_NIMBER = 2  # by which its share falls once the winner is known


def check_sides(sides: Sides, name: str) -> tuple[int, ...]:
    """The distinct lengths in `sides`, in order. The first bad one ends even an endless range."""
    if isinstance(sides, str):
        raise InvalidBoard(f"{name} takes integers, as in range(1, 7), not {quote(sides)}.")
    lengths = tuple(
        dict.fromkeys(
            Board(side, 1).rows if name == "rows" else Board(1, side).cols
            for side in (sides if isinstance(sides, Iterable) else [sides])
        )
    )
    if not lengths:
        raise InvalidBoard(f"{name} is empty. A table needs at least one size.")
    return lengths


class Survey:
    """What is proved of each size so far. `table` is right however `run` ended."""

    def __init__(
        self,
        job: Job,
        rows: tuple[int, ...],
        cols: tuple[int, ...],
        nimber: bool,
        wrap: Wrap | None,
    ) -> None:
        self._job, self._rows, self._cols, self._nimber, self._wrap = job, rows, cols, nimber, wrap
        self.sizes = dict.fromkeys(product(rows, cols))  # in the order of the rows
        self.settled: dict[Size, Solution] = {}  # solved, or given up
        self._open: dict[Size, Solution] = {}  # of a transposed pair, only the first
        self._unseen = deque(sorted(self.sizes, key=math.prod))
        self._end = math.inf
        job.admit(self._empty(rows[0], cols[0]))

    def run(self, budget: float | None) -> Iterator[Solution]:
        """Each size as it is settled, for as long as there is time."""
        job, unseen = self._job, self._unseen
        self._end = monotonic() + (math.inf if budget is None else budget)
        glance_end = max(self._end, monotonic() + _GLANCE_SECONDS)
        job.reporter.begin_batch(len(self.sizes))
        job.reporter.amend(self._with_earlier_tries)
        most_open = _FIRST_OPEN
        with job:
            while (unseen and monotonic() < glance_end) or (self._open and monotonic() < self._end):
                while unseen and len(self._open) < most_open and monotonic() < glance_end:
                    size = unseen.popleft()
                    if size not in self.settled and self._twin(size) not in self._open:
                        position = self._empty(*size)
                        yield from job.attend(position, partial(self._try, position))
                most_open *= 2
                if self._open and monotonic() < self._end:
                    due = [self._empty(*size) for size in self._due()]
                    for settled in drive(job, due, questions_for(self._nimber), self._try):
                        yield from settled

    def table(self) -> Table:
        """Every size."""
        solutions = tuple(map(self.solution, self.sizes))
        misere = self._job.rules.misere
        return Table(self._rows, self._cols, misere, self._nimber, solutions, self._wrap)

    def solution(self, size: Size) -> Solution:
        """What is proved of it."""
        if size in self.settled:
            return self.settled[size]
        (rows, cols), position, rules = size, self._empty(*size), self._job.rules
        name = f"{rows}x{cols} wrap {self._wrap}" if self._wrap else f"{rows}x{cols}"
        cause = "ran out of the budget" if monotonic() >= self._end else "was interrupted"
        error = f"The search of {name} {cause}."
        if size in self._open:
            tried = self._open[size]
        elif self._twin(size) in self._open:
            tried = _transposed(self._open[cols, rows], position)
        else:
            return Solution._of(position, TimedOut(error), misere=rules.misere)
        return replace(tried, error=Proved(ruled_out=tried.ruled_out).after_words(error))

    def _due(self) -> list[Size]:
        """The sizes that are furthest behind their shares of the time, the furthest first."""
        tries = sorted(self._open.items(), key=lambda item: math.prod(item[0]))
        every = [sorted(size) for size, _ in tries]
        no_winner = [sorted(size) for size, tried in tries if tried.winner is None]
        costs = {}
        for size, tried in tries:
            short, long = sides = sorted(size)
            rivals = every if tried.winner else no_winner
            inside = (r for r in rivals if r[0] <= short and r[1] <= long and r != sides)
            weight = _PER_SIZE_INSIDE ** len(list(islice(inside, _MOST_INSIDE)))
            weight *= _FOR_A_NIMBER if tried.winner else 1
            costs[size] = weight * (tried.seconds + _next_try(tried.seconds))
        most = min(costs.values()) * _GROWTH
        return sorted((size for size in costs if costs[size] < most), key=costs.__getitem__)

    def _try(self, position: Position) -> list[Solution]:
        """Give it its next turn, and return the sizes which that settles."""
        job, size = self._job, cast(Size, position._size)
        before, timeout = self._open.get(size), math.inf if job.timeout is None else job.timeout
        had = 0.0 if before is None else before.seconds
        if before is None:  # a glance: enough for what theorems and the checkpoint know
            turn = 0.0 if self._open else _FIRST_TRY / 5
        else:
            turn = _next_try(had) if self._unseen or self._open.keys() - {size} else math.inf
        job.limit_until(min(turn, timeout - had, job.seconds + self._end - monotonic()))
        now = _joined(before, solve_position(job, self._nimber, position))
        if now.status == "timeout" and now.seconds < timeout and not job.interruptions:
            self._open[size] = now
            return []
        found = {size: now}
        if twin := self._twin(size):
            found[twin] = _transposed(now, self._empty(*twin))
        self.settled |= found
        self._open.pop(size, None)
        job.reporter.count(len(found))
        return list(found.values())

    def _twin(self, size: Size) -> Size | None:
        """The transposed size, if the table has it and it is the same game."""
        twin, is_alike = (size[1], size[0]), self._wrap in (None, "both")
        return twin if is_alike and twin != size and twin in self.sizes else None

    def _empty(self, rows: int, cols: int) -> Position:
        return Graph.grid(rows, cols, self._wrap) if self._wrap else Board(rows, cols)

    def _with_earlier_tries(self, now: Progress) -> Progress:
        before = self._open.get(cast(Size, now.board._size)) if now.board else None
        if before is None:
            return now
        return replace(now, nodes=now.nodes + before.nodes, seconds=now.seconds + before.seconds)


def _next_try(had: float) -> float:
    return max(had * (_GROWTH - 1), _FIRST_TRY)


def _joined(before: Solution | None, now: Solution) -> Solution:
    """With the cost of the earlier tries, and with what the table may have dropped since."""
    if before is None:
        return now
    ruled_out = sorted({*now.ruled_out, *before.ruled_out}) if now.status == "timeout" else ()
    return replace(
        now,
        winner=now.winner or before.winner,
        move=now.move or before.move,
        ruled_out=tuple(ruled_out),
        nodes=now.nodes + before.nodes,
        seconds=now.seconds + before.seconds,
    )


def _transposed(solution: Solution, board: Position) -> Solution:
    move = solution.move
    if isinstance(move, Move):
        move = Move(move.start[::-1], move.end[::-1])
    elif move:
        move = move[0][::-1], move[1][::-1]
    rows, cols = board._size
    return replace(solution, board=board, rows=rows, cols=cols, move=move, nodes=0, seconds=0.0)
