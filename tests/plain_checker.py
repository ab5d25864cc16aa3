"""A second checker, after docs/proofs.md, on sets of cells. It is slow, and trusts the syntax.

A position is a pair of frozen sets: its cells, and those of them that are looped.
"""

from functools import cache, reduce
from itertools import product
from operator import xor

from brute_force import mex
from positions import beside


def position_of(diagrams):
    """The sum of some diagrams, drawn one below the other."""
    rows = "||".join(diagrams).split("|")
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return tuple(frozenset(cell for cell in marks if marks[cell] in kept) for kept in (".o", "o"))


def board_of(text):
    if "x" in text:
        rows, cols = map(int, text.split("x"))
        text = "|".join(["." * cols] * rows)
    return position_of([text])


def options(position):
    cells, loops = position
    moves = [{a, b} for a in cells for b in beside(a) & cells if a < b] + [{a} for a in loops]
    return [(cells - move, loops - move) for move in moves]


@cache
def true_nimber(position, misere):
    """Straight from the rules, with no rewrite and no xor."""
    values = {true_nimber(option, misere) for option in options(position)}
    return mex(values) if values else int(misere)


def reduced(position):
    cells, loops = position[0], set(position[1])
    near = {cell: beside(cell) & cells for cell in cells}
    for a in cells:
        if a not in loops and len(near[a]) == 1:
            loops |= near[a]
    for a, side in product(cells, (-1, 1)):
        c = a[0] + 1, a[1] + side
        if not {a, c} & loops and len(near[a]) == 2 and near[a] == near.get(c):
            loops |= near[a]
    return {cell for cell in cells if cell in loops or near[cell] - loops}, loops


def drawing(part, loops):
    images = []
    for down, across, turn in product((1, -1), repeat=3):
        image = [(*(r * down, c * across)[::turn], (r, c) in loops) for r, c in part]
        top, left, _ = map(min, zip(*image, strict=True))
        images.append(sorted((r - top, c - left, looped) for r, c, looped in image))
    return tuple(min(images))


@cache
def taken_apart(position):
    """The drawings of the components once reduced, and the parity of the lone loops."""
    cells, loops = reduced(position)
    parts = []
    while cells:
        parts.append([cells.pop()])
        for cell in parts[-1]:
            parts[-1] += beside(cell) & cells
            cells -= beside(cell)
    drawings = sorted(drawing(part, loops) for part in parts if len(part) > 1)
    return tuple(drawings), (len(parts) - len(drawings)) % 2


class PlainProof:
    def __init__(self, text):
        _, rule, board, self.result, *claims, _ = text.splitlines()
        self.misere, self.board = rule == "rule misere", board_of(board.split()[1])
        self.claims = [(position_of(line.split()[:-1]), int(line.split()[-1])) for line in claims]
        self.values = {taken_apart(position)[0]: value for position, value in self.claims}
        word = self.result.split()[1]
        self.nimber = None if word == "first" else 0 if word == "second" else int(word)

    def is_true(self):
        """Whether the result and every claim are so, whether or not they follow from each other."""
        actual = true_nimber(self.board, self.misere)
        return (actual > 0 if self.nimber is None else actual == self.nimber) and all(
            true_nimber(position, self.misere) == value for position, value in self.claims
        )

    def first_failing_line(self):
        if not (
            self.differs(self.board, 0)
            if self.nimber is None
            else self.value(self.board) == self.nimber
        ):
            return 4
        for line, (position, value) in enumerate(self.claims, 5):
            reached = {self.value(option) for option in options(position)}
            is_mex = reached >= set(range(value)) and all(
                self.differs(option, value) for option in options(position)
            )
            if not is_mex:
                return line
        return None

    def value(self, position):
        parts, parity = taken_apart(position)
        if self.misere:
            values = [self.values.get(parts) if parts else 1]
        else:
            values = [self.values.get((part,)) for part in parts]
        return None if None in values else reduce(xor, values, parity)

    def differs(self, position, nimber):
        if (value := self.value(position)) is not None:
            return value != nimber
        return any(self.value(option) == nimber for option in options(position))
