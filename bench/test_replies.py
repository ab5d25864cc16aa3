"""The solver's replies in play, up to 5x5."""

import random
from itertools import product
from time import perf_counter

import pytest
from serving import Server

import cramsolver as cram

TARGET_SECONDS = 0.1
THINKING_SECONDS = 10  # so that a reply is quick because it is proved, and not because time ran out
SIZES = [f"{rows}x{cols}" for rows, cols in product(range(1, 6), repeat=2) if rows * cols > 1]

both_rules = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])


def check_slowest(timed_replies):
    """`timed_replies` yields the seconds of each reply, and its game."""
    times = list(timed_replies)
    seconds, game = max(times)
    print(f"\nThe slowest of {len(times)} replies: {1000 * seconds:.1f} ms, to {game}")
    assert seconds < TARGET_SECONDS


def first_replies(misere):
    for size in SIZES:
        for opening in [[], *([move] for move in cram.Board.parse(size).moves())]:
            game = cram.Game(size, opening, misere=misere)
            start = perf_counter()
            best = cram.best_move(game.board, seconds=THINKING_SECONDS, misere=misere)
            yield perf_counter() - start, repr(game)
            assert best.remoteness is not None


@both_rules
def test_the_first_reply_to_every_opening_from_an_empty_table(misere):
    check_slowest(first_replies(misere))


def served_replies(server, misere):
    choose = random.Random(0).choice
    for size, side in product(reversed(SIZES), ["red", "blue"]):  # the hardest while it is cold
        game = cram.Game(size, misere=misere)
        while game.winner is None:
            if game.turn != side:
                game.play(choose(game.board.moves()))
                continue
            start = perf_counter()
            best = server.post(
                "best-move", board=str(game.board), misere=misere, seconds=THINKING_SECONDS
            )
            yield perf_counter() - start, repr(game)
            assert best["remoteness"] is not None
            game.play(best["move"])


@both_rules
def test_whole_games_against_the_server(misere):
    with Server() as server:
        server.post("game", board="5x5")  # as the page does first; it waits for the server to start
        check_slowest(served_replies(server, misere))
