"""Asks one question on one thread from an empty table, and prints the answer, seconds and nodes.

    python bench/timed.py nimber 5x8
    python bench/timed.py remoteness 6x6 --misere

It runs under earlier commits too. The winner and the remoteness are alpha-beta's, with no shortcut.
"""

import argparse
import json
from time import perf_counter
from typing import NamedTuple

import cramsolver as cram

ALPHABETA = {"engine": "alphabeta", "shortcuts": False}
QUESTIONS = {
    # The nimber alone, which is all that igsolve finds. `solve` would add a winning move.
    "nimber": lambda solver, board, options: solver.nimber(board, **options),
    "winner": lambda solver, board, options: solver.solve(board, **options | ALPHABETA).first_wins,
    "remoteness": lambda solver, board, options: solver.remoteness(board, **options | ALPHABETA),
}


class Run(NamedTuple):
    answer: int | None  # None if the time ran out
    seconds: float
    nodes: int | None = None


def ours(board, threads=1, question="nimber", wrap=None, **options):
    if wrap:
        board = cram.Graph.grid(*map(int, board.split("x")), wrap=wrap)
    solver = cram.Solver(threads=threads)
    start = perf_counter()
    try:
        answer = QUESTIONS[question](solver, board, options)
    except TimeoutError:
        answer = None
    return Run(answer, perf_counter() - start, solver._engine.nodes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("question", choices=QUESTIONS)
    parser.add_argument("board")
    parser.add_argument("--misere", action=argparse.BooleanOptionalAction, default=False)
    parser.add_argument("--shortcuts", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--wrap", choices=["rows", "cols", "both"])
    parser.add_argument("--timeout", type=float)
    print(json.dumps(ours(**vars(parser.parse_args()))._asdict()))
