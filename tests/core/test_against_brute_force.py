"""Every question, on every kernel and word width, against a solver written from the rules."""

import random
from functools import cache

import pytest
from brute_force import BruteForce, mex
from positions import scattered, vine

import cramsolver as cram
from cramsolver import _core
from cramsolver._model.record import Records

SETUPS = {
    "one thread": {"threads": 1, "memory": "64MB"},
    "three threads": {"threads": 3, "memory": "64MB"},
    "tiny table": {"threads": 2, "memory": _core.MIN_MEMORY},
}
each_setup = pytest.mark.parametrize("setup", SETUPS)
shortcuts_on_and_off = pytest.mark.parametrize("shortcuts", [True, False], ids=["on", "off"])


def cells(move):
    return move and (move.start, move.end)


@cache
def all_of_4x4():
    """Shuffled, so that the table does not hold each position's options beforehand."""
    game = BruteForce(["...."] * 4)
    positions = random.Random(4).sample(range(1 << 16), 1 << 16)
    return game, [(position, cram.Board.parse(game.diagram(position))) for position in positions]


@cache
def winning_moves_of_4x4(misere):
    game, boards = all_of_4x4()
    return [game.winning_moves(position, misere) for position, _ in boards]


class TestEveryPositionOf4x4:
    @pytest.mark.parametrize(
        ("setup", "shortcuts"), [("one thread", True), ("tiny table", False)], ids=str
    )
    def test_nimber(self, kernel, misere, setup, shortcuts):
        game, boards = all_of_4x4()
        solver = cram.Solver(**SETUPS[setup])
        nimbers = solver.nimbers((b for _, b in boards), misere=misere, shortcuts=shortcuts)
        for (position, board), found in zip(boards, nimbers.tolist(), strict=True):
            assert found == game.value(position, misere).nimber, board

    @pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
    def test_winner_and_winning_moves(self, misere, engine):
        game, boards = all_of_4x4()
        solver = cram.Solver(**SETUPS["three threads"])
        solutions = solver.solve_many((b for _, b in boards), misere=misere, engine=engine)
        for (position, board), moves in zip(boards, winning_moves_of_4x4(misere), strict=True):
            solution = next(solutions)
            assert solution.first_wins == (game.value(position, misere).nimber != 0), board
            assert cells(solution.move) in (moves or [None]), board
            found = solver.winning_moves(board, misere=misere, engine=engine)
            assert list(map(cells, found)) == moves, board

    def test_remoteness_and_best_move(self, misere):
        game, boards = all_of_4x4()
        solver = cram.Solver(**SETUPS["one thread"])
        for position, board in boards:
            check_best_move(solver, game, position, board, misere=misere)

    def test_fewest_and_most_moves_left(self):
        # Straight from the engine: `analyze` would value every move of every position too.
        game, boards = all_of_4x4()
        engine, lengths = cram.Solver(**SETUPS["one thread"])._engine, ["shortest", "longest"]
        for position, board in boards:
            value, query = game.value(position, False), _core.Query(misere=position % 3 == 0)
            [found] = Records(engine.solve(_core.Batch([board._grid], lengths, None), query))
            assert (found.shortest, found.longest) == (value.shortest, value.longest), board


def check_best_move(solver, game, position, board, **rules):
    value = game.value(position, rules["misere"])
    assert solver.remoteness(board, **rules) == value.remoteness, board
    best = solver.best_move(board, **rules)
    assert (best.wins, best.remoteness) == (value.nimber != 0, value.remoteness), board
    assert cells(best.move) in (game.best_moves(position, rules["misere"]) or [None]), board


SHAPES = {
    "one word": lambda: (
        [scattered(seed, 5, 5, 18) for seed in range(6)]
        + [scattered(seed, 6, 9, 27) for seed in range(4)]
        + [vine(seed, range(50, 65), 5) for seed in range(4)]
    ),
    "two words": lambda: [vine(seed, range(65, 129), 4, 23) for seed in range(6)],
    "four words": lambda: [vine(seed, range(129, 257), 3, 25) for seed in range(3)],
}


@cache
def games(width):
    return [BruteForce(rows) for rows in SHAPES[width]()]


@pytest.mark.parametrize("width", SHAPES)
class TestRandomPositions:
    @each_setup
    @shortcuts_on_and_off
    def test_nimber_and_winning_moves(self, kernel, misere, width, setup, shortcuts):
        rules = {"misere": misere, "shortcuts": shortcuts}
        for game in games(width):
            board, options = game.diagram(game.start), rules | SETUPS[setup]
            assert cram.nimber(board, **options) == game.value(game.start, misere).nimber, board
            for engine in "nimber", "alphabeta":
                found = cram.winning_moves(board, engine=engine, **options)
                assert list(map(cells, found)) == game.winning_moves(game.start, misere), board

    @each_setup
    @shortcuts_on_and_off
    def test_remoteness_and_best_move(self, kernel, misere, width, setup, shortcuts):
        for game in games(width):
            solver, board = cram.Solver(**SETUPS[setup]), game.diagram(game.start)
            check_best_move(solver, game, game.start, board, misere=misere, shortcuts=shortcuts)

    def test_analysis(self, kernel, misere, width):
        for game in games(width):
            board = game.diagram(game.start)
            analysis = cram.analyze(board, misere=misere)
            found = analysis.nimber, analysis.remoteness, analysis.shortest, analysis.longest
            assert found == game.value(game.start, misere), board
            after = {m: game.value(p, misere) for m, p in game.options(game.start).items()}
            assert {cells(m.move): (m.wins, m.nimber, m.remoteness) for m in analysis.moves} == {
                move: (value.nimber == 0, value.nimber, value.remoteness)
                for move, value in after.items()
            }, board


@cache
def long_vines():
    """Each board, its nimber and its winning moves."""
    widths = range(65, 97), range(97, 129), range(129, 193), range(193, 257)
    vines = []
    for game in (BruteForce(vine(seed, bits, 7)) for bits in widths for seed in range(4)):
        options = game.options(game.start).items()
        moves = [move for move, after in options if game.nimber_by_parts(after) == 0]
        vines.append((game.diagram(game.start), game.nimber_by_parts(game.start), moves))
    return vines


def test_the_nimber_by_parts_is_the_nimber_by_the_rules():
    for game in games("one word"):
        assert game.nimber_by_parts(game.start) == game.value(game.start, False).nimber


@each_setup
@shortcuts_on_and_off
def test_regions_that_fill_two_and_four_words(kernel, setup, shortcuts):
    options = SETUPS[setup] | {"shortcuts": shortcuts}
    for board, nimber, moves in long_vines():
        assert cram.nimber(board, **options) == nimber, board
        assert list(map(cells, cram.winning_moves(board, **options))) == moves, board


@cache
def winding_band(cols):
    """Two rows in one piece, which changes its row at seeded places, and each move's nimber."""
    rng, columns = random.Random(cols), [".."]
    while len(columns) < cols:
        last = columns[-1]
        columns.append(rng.choice([".#", "#."] if last == ".." else ["..", *[last] * (cols // 8)]))
    game = BruteForce(["".join(row) for row in zip(*columns, strict=True)])
    options = game.options(game.start).items()
    return game.diagram(game.start), {move: game.nimber_by_parts(after) for move, after in options}


@pytest.mark.parametrize("cols", [15, 21, 24, 44])
def test_each_option_of_a_band_in_one_two_and_four_words(kernel, cols):
    diagram, nimbers = winding_band(cols)
    board, solver = cram.Board.parse(diagram), cram.Solver(threads=1)
    assert solver.nimber(board) == mex(set(nimbers.values()))
    assert {cells(move): solver.nimber(board.play(move)) for move in board.moves()} == nimbers


def test_half_turn_symmetry_misleads_neither_rule(misere):
    for seed in range(60):
        height, width = 3 + seed % 3, 4 + seed // 3 % 3
        half = "".join(scattered(seed, height, width, height * width * 3 // 5))
        whole = half[: (len(half) + 1) // 2] + half[: len(half) // 2][::-1]
        game = BruteForce([whole[r * width : (r + 1) * width] for r in range(height)])
        board = game.diagram(game.start)
        for engine in "nimber", "alphabeta":
            found = cram.winning_moves(board, misere=misere, engine=engine)
            assert list(map(cells, found)) == game.winning_moves(game.start, misere), board
