"""Rows of text, JSON and CSV on standard output."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable
from itertools import repeat
from typing import Any

from cramsolver._model.block import Block

# Where a cell starts, also for a spreadsheet that splits our rows at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')


class Rows:
    """A sentence or an object a line, or CSV under a header that comes with the first row."""

    def __init__(self, output_format: str) -> None:
        self._format, self._has_header = output_format, False

    def write_record(self, record: dict[str, Any]) -> None:
        """Write the fields of any result. In CSV, truth values and lists are spelt as in JSON."""
        if self._format == "json":
            sys.stdout.write(json.dumps(record) + "\n")
            return
        if record.get("error") is not None:  # only then can a user's own text be in the row
            record = record | {name: _inert(record[name]) for name in ("board", "error")}
        self._write_csv(record, [map(_cell, record.values())])

    def write_block(self, block: Block) -> None:
        """Write a row for each solution."""
        if self._format == "text":
            sys.stdout.write("\n".join([*block.sentences(), ""]))
        elif self._format == "json":
            sys.stdout.write(_json_lines(block.columns()))
        else:
            fields = block.columns()
            columns = (v if isinstance(v, list) else repeat(_cell(v)) for v in fields.values())
            self._write_csv(fields, zip(*columns, strict=False))

    def _write_csv(self, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
        text = io.StringIO()  # standard output may be unbuffered
        csv.writer(text, lineterminator="\n").writerows(
            rows if self._has_header else [header, *rows]
        )
        self._has_header = True
        sys.stdout.write(text.getvalue())


def _json_lines(fields: dict[str, Any]) -> str:
    """An object for each row, with one call of the encoder for each column."""
    pairs, columns = [], []
    for name, value in fields.items():
        if isinstance(value, list):
            columns.append(json.dumps(value, separators=("\n", ""))[1:-1].split("\n"))
        pairs.append(f'"{name}": {"%s" if isinstance(value, list) else json.dumps(value)}')
    row = f"{{{', '.join(pairs)}}}\n"
    return "".join([row % values for values in zip(*columns, strict=True)])


def _cell(value: object) -> object:
    return json.dumps(value) if isinstance(value, bool | list) else value


def _inert(text: str) -> str:
    """Keep text on one line, and keep a spreadsheet from running it as a formula."""
    if not text.isprintable():
        text = repr(text)[1:-1]
    return _FORMULA.sub(r"\1'", text)
