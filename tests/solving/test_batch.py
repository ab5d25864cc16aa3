import io
import itertools
from pathlib import Path

import numpy as np
import pytest
from positions import ENDLESS

import cramsolver as cram


def test_a_failed_board_costs_no_other_its_answer():
    boards = ["1x4", "..?", ENDLESS, (99, 99), None, "13x12", cram.Board(3, 3)]
    assert [
        (s.status, s.winner, s.nimber) for s in cram.solve_many(boards, nimber=True, timeout=0.05)
    ] == [
        ("solved", "first", 2),
        ("invalid", None, None),
        ("timeout", None, None),
        ("too_large", None, None),
        ("invalid", None, None),
        ("timeout", "first", None),
        ("solved", "second", 0),
    ]


def test_a_bad_line_raises_in_a_loop_but_is_a_row_in_a_batch():
    with pytest.raises(cram.InvalidBoard, match="line 2"):
        list(cram.read_boards(io.StringIO("2x2\n..|.\n1x2")))
    good, bad, last = cram.solve_many(cram.read_boards(io.StringIO("2x2\n..|.\n1x2")))
    assert (good.winner, bad.board, bad.status, last.winner) == (
        "second",
        "..|.",
        "invalid",
        "first",
    )
    assert bad.error.startswith("the input, line 2: row 2 has 1 cell")


def test_boards_are_taken_as_needed_and_share_a_table():
    solver = cram.Solver(threads=1)
    solutions = solver.solve_many(itertools.repeat("5x5"), misere=True, nimber=True)
    first = next(solutions)
    assert solver.nimber("1x4") == 2  # the solver is free in between
    second = next(solutions)
    assert first.nimber == second.nimber == 2
    assert second.nodes < first.nodes / 10


@pytest.mark.parametrize(
    "call", [cram.solve_many, cram.nimbers, cram.first_wins, cram.winning_move_masks]
)
@pytest.mark.parametrize(
    ("boards", "message"),
    [
        ("3x3", "single board"),
        ((3, 4), "single board"),
        ([3, 4], "single board"),
        (cram.Board(3, 3), "single board"),
        (Path("boards.txt"), "read_boards"),
        (np.ones((2, 3, 3), bool), "free="),
    ],
)
def test_what_is_not_a_batch_is_refused_at_the_call(call, boards, message):
    with pytest.raises(cram.InvalidBoard, match=message):
        call(boards)
