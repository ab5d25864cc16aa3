"""Listing moves or regions takes time too, which on a huge board a time limit must allow for."""

import math

from cramsolver._errors import TooLarge

_ALWAYS_LISTED = 20_000
LISTED_A_SECOND = 100_000  # of the moves or the regions of an analysis
REVIEWED_A_SECOND = 20_000  # of the moves of a game: read, replayed and printed


def listing_seconds(count: int, rate: int) -> float:
    """The time to set aside for `count` items."""
    return 0 if count <= _ALWAYS_LISTED else count / rate


def time_to_search(timeout: float | None, moves: int, rate: int) -> float | None:
    """What is left of `timeout` beside the listing of so many moves. Refuses where nothing is."""
    if timeout is None:
        return None
    needed = listing_seconds(moves, rate)
    if needed > timeout:
        raise TooLarge(
            f"A time limit of {timeout:g} s is too short to list {moves:,} moves. "
            f"Give more than {math.ceil(needed)} s, or no limit."
        )
    return timeout - needed
