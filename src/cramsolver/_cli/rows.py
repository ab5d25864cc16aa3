"""Rows of JSON and of CSV on standard output.

A solved board has no field that needs escaping. Its row is spelt out here, which is several times
faster than the libraries, and faster than solving a small board.
"""

import csv
import json
import re
import sys
from typing import Any

from cramsolver._model.results import Solution

# Where a cell starts, also for a spreadsheet that splits our rows at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')


class JsonRows:
    """One object a line."""

    def write_record(self, record: dict[str, Any]) -> None:
        """Write the fields of any result."""
        sys.stdout.write(json.dumps(record) + "\n")

    def write_solution(self, s: Solution) -> None:
        """The same as `write_record(s.to_dict())`."""
        if s.status != "solved" or type(s) is not Solution:
            self.write_record(s.to_dict())
            return
        move = "null" if s.move is None else f'"{s.move!s}"'
        sys.stdout.write(
            f'{{"board": "{s.board!s}", "rows": {s.rows}, "cols": {s.cols}, '
            f'"misere": {"true" if s.misere else "false"}, "status": "solved", "error": null, '
            f'"winner": "{s.winner!s}", "nimber": {"null" if s.nimber is None else s.nimber}, '
            f'"move": {move}, "engine": "{s.engine}", "nodes": {s.nodes}, '
            f'"seconds": {round(s.seconds, 6)!r}}}\n'
        )


class CsvRows:
    """The columns of the JSON, under a header that comes with the first row."""

    def __init__(self) -> None:
        self._writer = csv.writer(sys.stdout, lineterminator="\n")
        self._has_header = False

    def write_record(self, record: dict[str, Any]) -> None:
        """Write the fields of any result. Truth values and lists are spelt as in JSON."""
        if not self._has_header:
            self._writer.writerow(record)
            self._has_header = True
        if record.get("error") is not None:  # only then can a user's own text be in the row
            record = record | {name: _inert(record[name]) for name in ("board", "error")}
        self._writer.writerow(
            json.dumps(value) if isinstance(value, bool | list) else value
            for value in record.values()
        )

    def write_solution(self, s: Solution) -> None:
        """The same as `write_record(s.to_dict())`."""
        if s.status != "solved" or type(s) is not Solution or not self._has_header:
            self.write_record(s.to_dict())
            return
        sys.stdout.write(
            f"{s.board!s},{s.rows},{s.cols},{'true' if s.misere else 'false'},solved,,{s.winner!s},"
            f"{'' if s.nimber is None else s.nimber},{s.move or ''!s},{s.engine},{s.nodes},"
            f"{round(s.seconds, 6)!r}\n"
        )


def _inert(text: str) -> str:
    """Keep text on one line, and keep a spreadsheet from running it as a formula."""
    if not text.isprintable():
        text = repr(text)[1:-1]
    return _FORMULA.sub(r"\1'", text)
