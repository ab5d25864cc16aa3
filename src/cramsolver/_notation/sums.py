"""Sums of boards, such as `3x4 + 2x5`: side by side, with a taken column between."""

import re
from collections.abc import Iterable, Iterator

from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._notation.grid import FREE, MAX_SIDE, MAX_TEXT, TAKEN, Grid, parse_board

# Other programs draw cells with '+'. So it adds only after a size or between spaces, on one line.
_PLUS = re.compile(r"(?<=[0-9])\s*+\+|\s\+(?!\S)|^\+$")


def parse_sum(text: str) -> Grid:
    """Read one board, or several with '+' between them."""
    terms = _PLUS.split(text.strip(), MAX_SIDE) if len(text) <= MAX_TEXT else [text]
    if len(terms) == 1 or len(text.strip().splitlines()) > 1:
        return parse_board(text)
    if not all(map(str.strip, terms)):
        raise InvalidBoard("A sum needs a board on each side of '+'. Quote it whole: '3x4 + 2x5'.")
    return side_by_side(_parse_terms(terms))


def _parse_terms(terms: list[str]) -> Iterator[Grid]:
    for number, term in enumerate(terms, 1):
        try:
            rows, cols, cells = parse_board(term)
        except (InvalidBoard, TooLarge) as error:
            raise type(error)(f"Board {number} of the sum: {error}") from None
        yield rows, cols, cells or bytes([FREE]) * (rows * cols)


def side_by_side(grids: Iterable[Grid]) -> Grid:
    """The sum of the grids, with their top rows level. It stops reading them once too wide."""
    parts, width, wall = [], -1, bytes([TAKEN])
    for grid in grids:
        parts.append(grid)
        width += grid[1] + 1
        if width > MAX_SIDE:
            raise TooLarge(f"A sum has at most {MAX_SIDE:,} columns, with one between its boards.")
    height = max(rows for rows, _, _ in parts)
    lines = (
        wall.join(cells[row * cols : (row + 1) * cols] or wall * cols for _, cols, cells in parts)
        for row in range(height)
    )
    return height, width, b"".join(lines)
