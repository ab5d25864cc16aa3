"""Results as text, JSON lines or CSV, written and flushed as they come."""

import csv
import json
import sys
from collections.abc import Callable, Iterable
from typing import Any

from cramsolver._cli.exits import print_error
from cramsolver._cli.progress import ProgressLine
from cramsolver._results import Solution, Status

_FORMULA_STARTS = ("=", "+", "-", "@")


def print_solutions(
    solutions: Iterable[Solution], output_format: str, progress: ProgressLine
) -> set[Status]:
    """Print each solution when it is ready, and return the statuses met."""
    write = {"text": _write_text, "json": _write_json, "csv": _CsvRows().write}[output_format]
    statuses = set()
    for solution in solutions:
        progress.hide()
        write(solution)
        sys.stdout.flush()
        statuses.add(solution.status)
    return statuses


def _write_text(solution: Solution) -> None:
    if solution.winner is not None or solution.status == "timeout":
        sys.stdout.write(f"{solution}\n")
    elif isinstance(solution.board, str):
        print_error(f"{solution.board!r}: {solution.error}")
    else:
        print_error(str(solution.error))


def _write_json(solution: Solution) -> None:
    sys.stdout.write(json.dumps(solution.to_dict()) + "\n")


class _CsvRows:
    """The columns of the JSON, under a header that comes with the first row."""

    def __init__(self) -> None:
        self._write_row: Callable[[Iterable[Any]], Any] | None = None

    def write(self, solution: Solution) -> None:
        record = solution.to_dict()
        if self._write_row is None:
            self._write_row = csv.writer(sys.stdout, lineterminator="\n").writerow
            self._write_row(record)
        record["misere"] = "true" if solution.misere else "false"
        if solution.error is not None:  # only then can a user's own text be in the row
            record["board"], record["error"] = _inert(record["board"]), _inert(solution.error)
        for name in "regions", "moves":
            if name in record:
                record[name] = json.dumps(record[name])
        self._write_row(record.values())


def _inert(text: str) -> str:
    """Keep text on one line, and keep a spreadsheet from running it as a formula."""
    if not text.isprintable():
        text = repr(text)[1:-1]
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
