import itertools

import pytest

import cramsolver as cram


def test_a_table_is_indexed_by_size_and_iterated_by_row():
    table = cram.table(range(3, 5), [6, 5, 6], nimber=True)
    assert (table.rows, table.cols, len(table), table[4, 5].nimber) == ((3, 4), (6, 5), 4, 2)
    assert [(str(s.board), s.nimber) for s in table] == [
        ("3x6", 4),
        ("3x5", 1),
        ("4x6", 0),
        ("4x5", 2),
    ]
    for size in (0, 0), (5, 4), 3:
        with pytest.raises(KeyError, match="no size"):
            table[size]


def test_a_transposed_pair_is_solved_once_and_its_move_turned(misere):
    table = cram.table(range(1, 6), range(1, 6), misere=misere, shortcuts=False)
    assert table[4, 5].nodes > table[5, 4].nodes == 0
    for solution in table:
        assert solution.board == cram.Board(solution.rows, solution.cols)
        assert solution.move in (cram.winning_moves(solution.board, misere=misere) or [None])


def test_a_table_goes_on_past_failures_and_keeps_proved_winners():
    table = cram.table([13], [13, 12, 99, 100, 1], nimber=True, timeout=0.05)
    assert [(s.status, s.winner, s.nimber) for s in table] == [
        ("timeout", None, None),
        ("timeout", "first", None),
        ("too_large", None, None),
        ("too_large", "first", None),
        ("solved", "first", 2),
    ]
    assert str(table).splitlines()[1].split() == ["13", "?", ">0", "?", ">0", "2"]
    assert table[13, 12].first_wins
    for size, kind in ((13, 13), cram.TimedOut), ((13, 99), cram.TooLarge):
        with pytest.raises(kind, match="winner is unknown"):
            _ = table[size].first_wins


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        (range(7), cram.InvalidBoard),
        ([], cram.InvalidBoard),
        ("1-6", cram.InvalidBoard),
        ([1.5], cram.InvalidBoard),
        (itertools.count(1), cram.TooLarge),
    ],
)
def test_bad_sizes_are_refused_before_any_search(rows, kind):
    with pytest.raises(kind, match=r"(?i)row"):
        cram.table(rows, [13])


def test_an_empty_rectangle_is_answered_like_any_other_drawing_of_it(misere):
    """The core spares rectangles its walk over the cells. A taken column makes it walk."""
    sizes = [(r, c) for r in (1, 2, 3, 140, 141) for c in (1, 2, 3, 200, 201)]
    sizes = [size for size in sizes if min(size) > 1 or max(size) < 4 or not misere]
    solver, options = cram.Solver(memory="16MB"), {"nimber": True, "misere": misere}
    bare = solver.solve_many(sizes, **options)
    walled = solver.solve_many((cram.Board(*size) + "#" for size in sizes), **options)
    for a, b in zip(bare, walled, strict=True):
        assert (a.status, a.winner, a.nimber, a.move) == (b.status, b.winner, b.nimber, b.move)
