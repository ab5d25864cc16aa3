"""What a picture shows, whatever it is drawn with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from cramsolver._errors import InvalidOption, TooLarge, quote
from cramsolver._notation.grid import Cell, Grid
from cramsolver._notation.move import Move

Style: TypeAlias = Literal["squares", "dots"]
STYLES: tuple[Style, ...] = get_args(Style)

MAX_CELLS = 10_000


@dataclass(frozen=True)
class Scene:
    """A position, and what to mark on it."""

    grid: Grid
    winning: Sequence[Move] = ()
    regions: Sequence[tuple[Sequence[Cell], int | None]] = ()  # sorted cells, and their nimber
    dominoes: Sequence[tuple[Move, str]] = ()  # in the order of play, each "red" or "blue"
    caption: Sequence[str] = ()  # sentences

    def with_key(self, for_winning: str) -> list[str]:
        """The caption, and the meaning of each kind of mark in use."""
        for_regions = ["*n is the nimber of a region alone."] * bool(self.regions)
        return [*self.caption, *[for_winning] * bool(self.winning), *for_regions]


def fits(rows: int, cols: int) -> bool:
    """Whether a board of this size can be drawn."""
    return rows * cols <= MAX_CELLS


def check_picture(rows: int, cols: int, style: str) -> None:
    """Refuse what cannot be drawn."""
    if style not in STYLES:
        raise InvalidOption(f"style is 'squares' or 'dots', not {quote(style)}.")
    if not fits(rows, cols):
        raise TooLarge(
            f"A picture has at most {MAX_CELLS:,} cells, and {rows}x{cols} has {rows * cols:,}."
        )
