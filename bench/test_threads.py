"""Two threads against one.

Every run starts from an empty table. The two sides of a ratio take turns on each board, and each
counts with its best time.
"""

from concurrent.futures import ThreadPoolExecutor

import pytest
from boards import LONG, SHORT
from ratios import ours, speed_up


def ceiling(board="4x11"):
    """How much more two separate searches get done than one. Some machines' cores share parts."""
    alone = min(ours(board).seconds for _ in range(3))
    with ThreadPoolExecutor(2) as pool:
        return max(
            sum(alone / run.seconds for run in pool.map(ours, [board] * 2)) for _ in range(3)
        )


@pytest.mark.parametrize("boards", [SHORT, LONG[False]], ids=["short", "long"])
def test_two_threads(boards):
    print(f"\nTwo separate searches: {ceiling():.2f}x")
    assert speed_up(ours, lambda board: ours(board, 2), boards, 2) > 1.4
