"""A beam search for small connected positions of large nimber, under normal play.

    python scripts/records.py --cells 50 --width 30

It prints each nimber when it first meets it, with the position's cells and diagram. A position with
nimber n has options of every smaller one, so the best of each size are grown by a cell or a domino.
"""

import argparse
import random
from itertools import product

import cramsolver as cram

Shape = frozenset[tuple[int, int]]


def around(shape: Shape) -> Shape:
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    return (
        frozenset((row + down, col + right) for row, col in shape for down, right in steps) - shape
    )


def with_a_cell(shape: Shape) -> list[Shape]:
    return [shape | {cell} for cell in around(shape)]


def with_a_domino(shape: Shape) -> list[Shape]:
    pairs = ((cell, other) for cell in around(shape) for other in around(frozenset({cell})) - shape)
    return [shape | set(pair) for pair in pairs]


def squares(shape: Shape) -> int:
    """The blocks of 2x2, each of which makes a search dearer."""
    return sum({(row + 1, col), (row, col + 1), (row + 1, col + 1)} <= shape for row, col in shape)


def board_of(shape: Shape) -> cram.Board:
    top, left = map(min, zip(*shape, strict=True))
    return cram.Board.from_cells((row - top, col - left) for row, col in shape)


def fits(board: cram.Board) -> bool:
    short, long = sorted([board.rows, board.cols])
    return (short + 1) * long <= 256


def search(start: cram.Board, cells: int, width: int, most_squares: int, seed: int) -> None:
    solver = cram.Solver(memory="4GB")
    rng = random.Random(seed)
    first = frozenset(filter(start.is_free, product(range(start.rows), range(start.cols))))
    earlier, last = [], [first]
    met = set(range(solver.nimber(start) + 1))
    for size in range(len(first) + 1, cells + 1):
        grown = [new for shape in last for new in with_a_cell(shape)]
        grown += [new for shape in earlier for new in with_a_domino(shape)]
        shapes = {board_of(shape): shape for shape in grown if squares(shape) <= most_squares}
        boards = list(filter(fits, shapes))
        nimbers = dict(zip(boards, solver.nimbers(boards).tolist(), strict=True))
        boards.sort(key=lambda board: (-nimbers[board], squares(shapes[board]), rng.random()))
        for board in reversed(boards):
            if nimbers[board] not in met:
                met.add(nimbers[board])
                print(nimbers[board], size, board, flush=True)
        earlier, last = last, [shapes[board] for board in boards[:width]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--start", type=cram.Board.parse, default="1x1", help="a position to grow")
    parser.add_argument("--cells", type=int, default=50, help="the largest size")
    parser.add_argument("--width", type=int, default=30, help="positions kept of each size")
    parser.add_argument("--most-squares", type=int, default=8, help="blocks of 2x2 in a position")
    parser.add_argument("--seed", type=int, default=0)
    search(**vars(parser.parse_args()))
