"""Arrays that mark cells. Like every module that needs NumPy, it is loaded when first used."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cramsolver._errors import InvalidBoard
from cramsolver._notation.grid import check_size

CHUNK_CELLS = 1 << 22  # copied at a time, so that a stack may be a memory map larger than memory


@dataclass(frozen=True)
class Masks:
    """A checked stack of boards, of shape (N, R, C), in the caller's own memory."""

    array: NDArray[Any]
    marks_free: bool

    def chunks(self) -> Iterator[tuple[range, NDArray[np.uint8]]]:
        """Runs of boards: their indices, and their cells as the core reads them."""
        for start, part in _parts(self.array):
            # A bool array may hide any byte, and to the core a 2 is a looped cell.
            values = part.view(np.uint8) if part.dtype == bool else part
            free = values != 0 if self.marks_free else values == 0
            yield range(start, start + len(part)), np.ascontiguousarray(free).view(np.uint8)


def check_masks(free: ArrayLike | None, occupied: ArrayLike | None, *, stack: bool) -> Masks:
    """Check the one array that is given: a stack of boards, or else a single board."""
    if (free is None) == (occupied is None):
        raise InvalidBoard("Give one array, as either free=... or occupied=...")
    name, given = ("free", free) if occupied is None else ("occupied", occupied)
    if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
        raise InvalidBoard(f"{name} has masked values. Fill them first.")
    try:
        array = np.asarray(given)
    except ValueError:
        raise InvalidBoard(f"{name} is ragged: its rows or its boards differ in size.") from None
    if array.ndim != 2 + stack:
        shape = "(boards, rows, cols)" if stack else "(rows, cols)"
        mend = f" For one board, pass {name}=mask[None]." if stack and array.ndim == 2 else ""
        raise InvalidBoard(f"{name} must have the shape {shape}, not {array.shape}.{mend}")
    check_size(*array.shape[-2:])
    if array.size and array.dtype.kind not in "biu":
        raise InvalidBoard(f"{name} must hold bools, or the integers 0 and 1, not {array.dtype}.")
    boards = array if stack else array[np.newaxis]
    if array.dtype != bool:
        for start, part in _parts(boards):
            if part.min() < 0 or part.max() > 1:
                board, row, col = np.unravel_index(((part < 0) | (part > 1)).argmax(), part.shape)
                place = f"{start + board}, {row}, {col}" if stack else f"{row}, {col}"
                raise InvalidBoard(
                    f"{name}[{place}] is {part[board, row, col]}, but a cell is 0 or 1."
                )
    return Masks(boards, occupied is None)


def _parts(array: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    step = CHUNK_CELLS // (array.shape[1] * array.shape[2])
    for start in range(0, len(array), step):
        yield start, array[start : start + step]
