"""Times two solvers on the same boards."""

from statistics import geometric_mean

from timed import ours

__all__ = ["ours", "speed_up"]


def speed_up(slow, fast, boards, rounds=1):
    """The two take turns on each board, and each counts with its best time."""
    ratios, node_ratios, is_bound = [], [], False
    for board in boards:
        sides = zip(*[(slow(board), fast(board)) for _ in range(rounds)], strict=True)
        before, after = (min(runs, key=lambda run: run.seconds) for runs in sides)
        ran_out = before.answer is None
        assert after.answer is not None, board
        assert ran_out or before.answer == after.answer, board
        is_bound |= ran_out
        ratios.append(before.seconds / after.seconds)
        if before.nodes and after.nodes:
            node_ratios.append(before.nodes / after.nodes)
        print(
            f"\n{before.seconds:8.3f} s {after.seconds:7.3f} s {'>' if ran_out else ' '}"
            f"{ratios[-1]:6.2f}x {after.nodes:11,} nodes  {board}",
            end="",
        )
    nodes = f"; of the nodes, {geometric_mean(node_ratios):.2f}x" if node_ratios else ""
    print(f"\nGeometric mean: {'over ' * is_bound}{geometric_mean(ratios):.2f}x{nodes}")
    return geometric_mean(ratios)
