"""Published values, and small inputs that trip up other solvers."""

import csv
import re

import pytest

import cramsolver as cram


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize(
    ("board", "nimber"),
    # Strips from OEIS A002187; 2xn is n mod 2.
    [("1x13", 2), ("1x15", 0), ("1x33", 7), ("1x69", 8), ("69x1", 8), ("2x11", 1), ("#", 0)],
)
def test_strips_and_ladders(kernel, board, nimber, shortcuts):
    assert cram.nimber(board, shortcuts=shortcuts) == nimber


def test_a_ladder_wider_than_one_word():
    assert cram.nimber("2x33") == 1


def test_strips_of_any_length_follow_their_period():
    # Dawson's Kayles has period 34 from 53 cells on (Guy and Smith, 1956).
    solver = cram.Solver()
    for length in range(967, 1001):
        assert solver.nimber((1, length)) == solver.nimber((68 + length % 34, 1), shortcuts=False)


def test_the_winning_moves_of_a_strip():
    assert list(map(str, cram.winning_moves("1x11"))) == ["a1-b1", "c1-d1", "h1-i1", "j1-k1"]


@pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
@pytest.mark.parametrize("board", ["10x10", "1000x1000"])
def test_an_even_square_is_lost_without_a_search(board, engine):
    solution = cram.solve(board, engine=engine, timeout=60)
    assert (solution.winner, solution.move) == ("second", None)
    assert solution.nodes <= 1


def test_an_even_by_odd_board_is_won_in_the_centre():
    assert str(cram.solve("100x101").move) == "ay50-ay51"


@pytest.mark.parametrize("threads", [1, 4])
def test_a_full_table_costs_time_but_never_the_answer(kernel, threads):
    assert cram.nimber("5x7", memory="1MB", threads=threads) == 1


def test_misere_nimbers_do_not_add_by_xor():
    assert cram.nimber("..", misere=True) == 0
    assert cram.nimber("..#..", misere=True) == 1


def test_the_moves_of_a_strip_of_four():
    board = cram.Board.parse("....")
    assert [cram.nimber(board.play(move)) for move in board.moves()] == [1, 0, 1]


def test_one_domino_wins_in_normal_play_and_loses_in_misere():
    assert "the first player (to move) wins, by playing a1-b1" in str(cram.solve(".."))
    assert "the second player wins" in str(cram.solve("..", misere=True))


def test_a_finished_board(misere):
    solution = cram.solve("#", misere=misere, nimber=True)
    assert (solution.first_wins, solution.nimber, solution.move) == (misere, int(misere), None)
    assert cram.winning_moves("#", misere=misere) == []
    assert cram.best_move("#", misere=misere) == cram.BestMove(None, misere, 0)


@pytest.mark.parametrize("threads", [1, 4])
def test_the_quick_published_rectangles(reference_dir, kernel, misere, threads):
    with (reference_dir / "values/rectangles.tsv").open() as file:
        published = {
            (int(row["rows"]), int(row["cols"])): int(row["nimber"])
            for row in csv.DictReader(file, delimiter="\t")
            if row["rule"] == ("misere" if misere else "normal")
        }
    quick = {size: nimber for size, nimber in published.items() if size[0] * size[1] <= 36}
    assert len(quick) > 25
    solver = cram.Solver(threads=threads)
    assert {size: solver.nimber(size, misere=misere, shortcuts=False) for size in quick} == quick


@pytest.mark.parametrize("shortcuts", [True, False])
def test_the_positions_that_cgsuite_solved(reference_dir, kernel, shortcuts):
    published = [
        (board, int(nimber))
        for path in sorted((reference_dir / "values/mcgs").glob("*.test"))
        for board, nimber in re.findall(r"^([.#|]+) \{N (\d+)\}", path.read_text(), re.MULTILINE)
    ]
    assert len(published) == 410
    solver = cram.Solver()
    assert [(b, solver.nimber(b, shortcuts=shortcuts)) for b, _ in published] == published
