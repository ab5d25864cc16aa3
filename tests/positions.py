"""Seeded positions, as lists of rows."""

import random

# No machine solves this, so only a time limit, a signal or a cancellation ends its search.
ENDLESS = "13x13"


def scattered(seed, height, width, free):
    """A board with `free` free cells, anywhere."""
    cells = [(r, c) for r in range(height) for c in range(width)]
    return draw(random.Random(seed).sample(cells, free), height, width)


def vine(seed, bits, buds, most_cells=50):
    """A winding path with `buds` more cells stuck on, whose reduced width lies in `bits`.

    A thin shape spans a wide box with few cells, which keeps it within reach of brute force.
    """
    rng = random.Random(seed)
    while True:
        height = rng.randint(3, 17)
        width = rng.randint(max(height - 2, 3), height + 4)
        if height + width - 1 + buds > most_cells:
            continue
        steps = [(1, 0)] * (height - 1) + [(0, 1)] * (width - 1)
        rng.shuffle(steps)
        path = [(0, 0)]
        for down, across in steps:
            path.append((path[-1][0] + down, path[-1][1] + across))
        box = {(r, c) for r in range(height) for c in range(width)}
        cells = set(path)
        for _ in range(buds):
            spots = {spot for cell in cells for spot in beside(cell)} & box - cells
            cells.update(rng.sample(sorted(spots), min(len(spots), 1)))
        if box_bits(cells) <= 256 and reduced_width(cells) in bits:
            rows = draw(cells, height, width)
            rows = rows[::-1] if rng.random() < 0.5 else rows
            return transpose(rows) if rng.random() < 0.5 else rows


def reduced_width(cells):
    """The bits that the widest region needs once the Leaf, Twins and Spare rules have run."""
    near = {cell: beside(cell) & cells for cell in cells}
    looped = set()
    for (r, c), others in near.items():
        twins = any(near.get((r + 1, c + side)) == others for side in (-1, 1))
        if len(others) == 1 or (len(others) == 2 and twins):
            looped |= others
    left = {cell for cell in cells if cell in looped or not near[cell] <= looped}
    widest = 0
    while left:
        region = [left.pop()]
        for cell in region:
            region += beside(cell) & left
            left -= beside(cell)
        widest = max(widest, box_bits(region))
    return widest


def box_bits(cells):
    short, long = sorted(max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    return (short + 1) * long


def beside(cell):
    r, c = cell
    return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


def draw(cells, height, width):
    cells = set(cells)
    return ["".join("." if (r, c) in cells else "#" for c in range(width)) for r in range(height)]


def transpose(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]
