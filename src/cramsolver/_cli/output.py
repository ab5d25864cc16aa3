"""Results as text, JSON lines or CSV, written and flushed as they come."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

from cramsolver._cli.exits import print_error
from cramsolver._cli.progress import ProgressLine
from cramsolver._notation import count_of
from cramsolver._results import Proof, Solution, Status

# Where a cell starts, also for a spreadsheet that splits our rows at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')


def print_solutions(
    solutions: Iterable[Solution],
    output_format: str,
    progress: ProgressLine,
    every_row: bool = False,
) -> set[Status]:
    """Print each solution when it is ready, and return the statuses met.

    As text, a refused board is an error and not a row. With `every_row`, for input that the user
    cannot see at a glance, it is a row in every format, and one error at the end counts them.
    """
    write = {"text": _write_text, "json": _write_json, "csv": _CsvRows().write}[output_format]
    shares_screen = sys.stdout.isatty()
    statuses = set()
    refusals, first_refusal = 0, None
    for solution in solutions:
        is_refused = solution.winner is None and solution.status != "timeout"
        if is_refused and output_format == "text" and not every_row:
            progress.hide()
            echo = f"{solution.board!r}: " if isinstance(solution.board, str) else ""
            print_error(f"{echo}{solution.error}")
        else:
            if shares_screen:
                progress.hide()
            write(solution)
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
    record = proof.to_dict()
    if output_format == "csv":
        record["misere"] = "true" if proof.misere else "false"
        csv.writer(sys.stdout, lineterminator="\n").writerows([record, record.values()])
    else:
        print(json.dumps(record) if output_format == "json" else f"{proof}\n{note}")


def _write_text(solution: Solution) -> None:
    sys.stdout.write(f"{solution}\n")


def _write_json(s: Solution) -> None:
    if not _is_plain(s):
        sys.stdout.write(json.dumps(s.to_dict()) + "\n")
        return
    move = "null" if s.move is None else f'"{s.move!s}"'
    sys.stdout.write(
        f'{{"board": "{s.board!s}", "rows": {s.rows}, "cols": {s.cols}, '
        f'"misere": {"true" if s.misere else "false"}, "status": "solved", "error": null, '
        f'"winner": "{s.winner!s}", "nimber": {"null" if s.nimber is None else s.nimber}, '
        f'"move": {move}, "engine": "{s.engine}", "nodes": {s.nodes}, '
        f'"seconds": {round(s.seconds, 6)!r}}}\n'
    )


def _is_plain(solution: Solution) -> bool:
    """Whether no field needs escaping. Such a row is spelt out, several times faster."""
    return solution.status == "solved" and type(solution) is Solution


class _CsvRows:
    """The columns of the JSON, under a header that comes with the first row."""

    def __init__(self) -> None:
        self._write_row: Callable[[Iterable[Any]], Any] | None = None

    def write(self, s: Solution) -> None:
        if self._write_row is None or not _is_plain(s):
            self._write_escaped(s)
            return
        sys.stdout.write(
            f"{s.board!s},{s.rows},{s.cols},{'true' if s.misere else 'false'},solved,,{s.winner!s},"
            f"{'' if s.nimber is None else s.nimber},{s.move or ''!s},{s.engine},{s.nodes},"
            f"{round(s.seconds, 6)!r}\n"
        )

    def _write_escaped(self, solution: Solution) -> None:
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
    return _FORMULA.sub(r"\1'", text)
