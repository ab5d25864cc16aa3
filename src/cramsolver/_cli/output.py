"""Results as text, JSON lines or CSV, written and flushed as they come."""

import sys
from collections.abc import Iterable
from typing import Any

from cramsolver._cli.exits import print_error
from cramsolver._cli.progress import ProgressLine
from cramsolver._cli.rows import Rows
from cramsolver._model.block import Block
from cramsolver._model.results import Proof, Solution, Status
from cramsolver._notation.grid import count_of
from cramsolver._system.interrupt import interrupt_put_off


def print_solutions(
    solutions: Iterable[Solution | Block],
    output_format: str,
    progress: ProgressLine,
    every_row: bool = False,
) -> set[Status]:
    """Print each solution when it is ready, and return the statuses met.

    As text, a refused board is an error and not a row. With `every_row`, for input that the user
    cannot see at a glance, it is a row in every format, and one error at the end counts them.
    """
    rows = Rows(output_format)
    shares_screen = sys.stdout.isatty()
    statuses: set[Status] = set()
    refusals, first_refusal = 0, None
    for solution in solutions:
        if shares_screen:
            progress.hide()
        if isinstance(solution, Block):
            with interrupt_put_off():
                rows.write_block(solution)
                sys.stdout.flush()
            continue
        is_refused = solution.winner is None and solution.status != "timeout"
        if output_format != "text":
            rows.write_record(solution.to_dict())
        elif is_refused and not every_row:
            progress.hide()
            echo = f"{solution.board!r}: " if isinstance(solution.board, str) else ""
            print_error(f"{echo}{solution.error}")
        else:
            sys.stdout.write(f"{solution}\n")
        sys.stdout.flush()
        if is_refused:
            refusals, first_refusal = refusals + 1, first_refusal or solution.error
        statuses.add(solution.status)
    if every_row and refusals:
        progress.hide()
        others = f" ({count_of(refusals, 'board')} refused in all)" if refusals > 1 else ""
        print_error(f"{first_refusal}{others}")
    return statuses


def print_proof(proof: Proof, note: str, output_format: str) -> None:
    """Print what a proof states. Only the text has the note."""
    if output_format == "text":
        print(f"{proof}\n{note}")
    else:
        print_records([proof.to_dict()], output_format)


def print_records(records: Iterable[dict[str, Any]], output_format: str) -> None:
    """Print a row for each, as JSON or as CSV."""
    rows = Rows(output_format)
    for record in records:
        rows.write_record(record)
    sys.stdout.flush()
