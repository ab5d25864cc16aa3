"""Cram solved straight from its rules, with no code or theory in common with the solver."""

from functools import reduce
from itertools import count
from operator import xor
from typing import NamedTuple


class Value(NamedTuple):
    nimber: int
    remoteness: int
    shortest: int
    longest: int


def mex(values):
    return next(n for n in count() if n not in values)


class BruteForce:
    """The game on one set of cells. A position is an integer with a bit for each free cell."""

    def __init__(self, rows):
        """`rows` are strings of '.' and '#'."""
        self.height, self.width = len(rows), len(rows[0])
        cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "."]
        self.bit = {cell: 1 << number for number, cell in enumerate(cells)}
        self.start = (1 << len(cells)) - 1
        self.dominoes = {
            ((r, c), end): self.bit[r, c] | self.bit[end]
            for r, c in cells
            for end in ((r, c + 1), (r + 1, c))
            if end in self.bit
        }
        self._masks = list(self.dominoes.values())
        self._values = {False: {}, True: {}}
        self._part_nimbers = {}

    def diagram(self, position):
        return "|".join(
            "".join("." if position & self.bit.get((r, c), 0) else "#" for c in range(self.width))
            for r in range(self.height)
        )

    def options(self, position):
        """Each legal move as a pair of cells, in sorted order, and the position that it leaves."""
        return {
            move: position ^ mask for move, mask in self.dominoes.items() if position & mask == mask
        }

    def value(self, position, misere):
        # Cells that no domino can cover make no difference, so the memo ignores them.
        legal = [mask for mask in self._masks if position & mask == mask]
        position = 0
        for mask in legal:
            position |= mask
        known = self._values[misere]
        if position not in known:
            options = [
                known.get(position ^ mask) or self.value(position ^ mask, misere) for mask in legal
            ]
            known[position] = self._combine(options) if options else Value(int(misere), 0, 0, 0)
        return known[position]

    @staticmethod
    def _combine(options):
        nimbers, remoteness, shortest, longest = zip(*options, strict=True)
        wins = [option.remoteness for option in options if option.nimber == 0]
        best = min(wins) if wins else max(remoteness)
        return Value(mex(nimbers), best + 1, min(shortest) + 1, max(longest) + 1)

    def winning_moves(self, position, misere):
        options = self.options(position).items()
        return [move for move, after in options if self.value(after, misere).nimber == 0]

    def best_moves(self, position, misere):
        """The fastest wins or, where there is none, the slowest losses."""
        options, goal = self.options(position), self.value(position, misere).remoteness - 1
        return [
            move
            for move in self.winning_moves(position, misere) or options
            if self.value(options[move], misere).remoteness == goal
        ]

    def nimber_by_parts(self, position):
        """The normal nimber by the Sprague-Grundy theorem, for long thin shapes beyond `value`."""
        return reduce(xor, map(self._nimber_of_part, self.parts(position)), 0)

    def _nimber_of_part(self, part):
        if part not in self._part_nimbers:
            options = self.options(part).values()
            self._part_nimbers[part] = mex(set(map(self.nimber_by_parts, options)))
        return self._part_nimbers[part]

    def parts(self, position):
        """The connected sets of cells that hold a move."""
        parts = []
        for mask in self._masks:
            if position & mask == mask:
                joined = sum(part for part in parts if part & mask)
                parts = [part for part in parts if not part & mask] + [joined | mask]
        return parts
