import random

import pytest
from brute_force import BruteForce

import cramsolver as cram


def random_game(board, seed, misere=False):
    game, rng = cram.Game(board, misere=misere), random.Random(seed)
    while game.winner is None:
        game.play(rng.choice(game.board.moves()))
    return game


@pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
def test_every_verdict_agrees_with_brute_force(misere, engine):
    rules, solver, mistakes = BruteForce(["....", "....", "....", "...#"]), cram.Solver(), 0
    for seed in range(30):
        game = random_game(rules.diagram(rules.start), seed, misere)
        for _ in range(seed % 3):  # unfinished games too
            game.undo()
        reviewed, position = solver.review(game, engine=engine), rules.start
        assert [(r.move, r.side) for r in reviewed] == list(game.dominoes.items())
        for verdict in reviewed:
            winning = [cram.Move(*move) for move in rules.winning_moves(position, misere)]
            thrown = bool(winning) and verdict.move not in winning
            assert (verdict.could_win, verdict.wins) == (bool(winning), verdict.move in winning)
            assert verdict.threw_away_win is thrown
            assert list(verdict.better) == (winning if thrown else [])
            position = rules.options(position)[verdict.move.start, verdict.move.end]
            mistakes += thrown
    assert mistakes > 10


def test_a_board_and_its_moves_will_do():
    first, second = cram.review("1x4", ["a1-b1", "place(1,3,1,4)"])
    assert str(first) == "1. red a1-b1: throws away the win; b1-c1 would have kept it"
    assert str(second) == "2. blue c1-d1: keeps the win"
    assert cram.review("1x4", ["a1-b1"], misere=True)[0].wins
    assert cram.review(cram.Game("4x4")) == []


@pytest.mark.parametrize("board", ["13x13", "21x21"])
def test_a_large_game_gets_its_endgame_and_no_guess(board, misere):
    game = random_game(board, 1, misere)
    reviewed = cram.review(game, timeout=0.4, memory="64MB")
    assert len(reviewed) == len(game.moves)
    assert (reviewed[0].could_win, reviewed[0].threw_away_win) == (None, None)
    assert all(verdict.threw_away_win is not None for verdict in reviewed[-8:])


def test_a_theorem_judges_the_opening_when_the_middle_is_too_hard():
    reviewed = cram.review(random_game("12x12", 1), timeout=1, memory="64MB")
    assert (reviewed[0].could_win, reviewed[0].threw_away_win) == (False, False)
    assert reviewed[5].threw_away_win is None


@pytest.mark.parametrize(
    ("arguments", "options", "why"),
    [
        ((["a1-b1", "c1-c2"],), {}, "a board and its moves"),
        ((cram.Game("4x4"), ["a1-b1"]), {}, "its own moves"),
        ((cram.Game("4x4"),), {"misere": True}, "rule cannot change"),
        (("4x4", ["a1-b1", "b1-b2"]), {}, "Move 2"),
    ],
)
def test_a_muddled_call_says_so(arguments, options, why):
    with pytest.raises(ValueError, match=why):
        cram.review(*arguments, **options)
