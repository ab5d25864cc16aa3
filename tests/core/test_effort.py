"""What a search may cost, in nodes. On one thread they repeat exactly."""

import pytest

import cramsolver as cram


def nodes_for(solver, board, **options):
    before = solver._engine.nodes
    solver.nimber(board, **options)
    return solver._engine.nodes - before


@pytest.mark.parametrize(
    ("rows", "misere"),
    [
        (["#" + "." * 12, "#" + "." * 12, "." * 13], False),
        (["#" + "." * 12, "#" + "." * 12, "." * 13], True),
        (["." * 14 + "#" + "." * 19, "." * 34], False),
    ],
)
def test_flipped_and_transposed_copies_of_a_long_position_need_no_search(rows, misere):
    solver = cram.Solver(threads=1)
    assert nodes_for(solver, "|".join(rows), misere=misere) > 100
    mirrored = [row[::-1] for row in rows]
    transposed = ["".join(column) for column in zip(*rows, strict=True)]
    for copy in (rows[::-1], mirrored, mirrored[::-1], transposed):
        assert nodes_for(solver, "|".join(copy), misere=misere) == 0


def test_a_band_is_split_and_not_searched_whole():
    # A search that keeps the band in one piece takes hundreds of thousands.
    assert nodes_for(cram.Solver(threads=1), "2x57", shortcuts=False) < 30_000
