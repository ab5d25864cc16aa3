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
    "nimber": lambda solver, board, misere: solver.nimber(board, misere=misere),
    "winner": lambda solver, board, misere: (
        solver.solve(board, misere=misere, **ALPHABETA).first_wins
    ),
    "remoteness": lambda solver, board, misere: solver.remoteness(
        board, misere=misere, **ALPHABETA
    ),
}


class Run(NamedTuple):
    answer: int | None  # None if the time ran out
    seconds: float
    nodes: int | None = None


def ours(board, threads=1, misere=False, question="nimber"):
    solver = cram.Solver(threads=threads)
    start = perf_counter()
    answer = QUESTIONS[question](solver, board, misere)
    return Run(answer, perf_counter() - start, solver._engine.nodes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("question", choices=QUESTIONS)
    parser.add_argument("board")
    parser.add_argument("--misere", action="store_true")
    print(json.dumps(ours(**vars(parser.parse_args()))._asdict()))
