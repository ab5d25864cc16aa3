"""Rows of text, JSON and CSV on standard output."""

import csv
import io
import json
import re
import sys
from itertools import repeat
from typing import Any

from cramsolver._model.block import Block

# Where a cell starts, also for a spreadsheet that splits our rows at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')


class TextRows:
    """A sentence a line."""

    def write_block(self, block: Block) -> None:
        """Write a row for each solution."""
        sys.stdout.write("\n".join([*block.sentences(), ""]))


class JsonRows:
    """One object a line."""

    def write_record(self, record: dict[str, Any]) -> None:
        """Write the fields of any result."""
        sys.stdout.write(json.dumps(record) + "\n")

    def write_block(self, block: Block) -> None:
        """Write a row for each solution, with one call of the encoder for each column."""
        pairs, columns = [], []
        for name, value in block.columns().items():
            if isinstance(value, list):
                columns.append(json.dumps(value, separators=("\n", ""))[1:-1].split("\n"))
            pairs.append(f'"{name}": {"%s" if isinstance(value, list) else json.dumps(value)}')
        row = f"{{{', '.join(pairs)}}}\n"
        sys.stdout.write("".join([row % values for values in zip(*columns, strict=True)]))


class CsvRows:
    """The columns of the JSON, under a header that comes with the first row."""

    def __init__(self) -> None:
        self._writer = csv.writer(sys.stdout, lineterminator="\n")
        self._has_header = False

    def write_record(self, record: dict[str, Any]) -> None:
        """Write the fields of any result. Truth values and lists are spelt as in JSON."""
        self._begin(record)
        if record.get("error") is not None:  # only then can a user's own text be in the row
            record = record | {name: _inert(record[name]) for name in ("board", "error")}
        self._writer.writerow(map(_cell, record.values()))

    def write_block(self, block: Block) -> None:
        """Write a row for each solution."""
        fields = block.columns()
        self._begin(fields)
        columns = (v if isinstance(v, list) else repeat(_cell(v)) for v in fields.values())
        text = io.StringIO()  # standard output may be unbuffered
        csv.writer(text, self._writer.dialect).writerows(zip(*columns, strict=False))
        sys.stdout.write(text.getvalue())

    def _begin(self, fields: dict[str, Any]) -> None:
        if not self._has_header:
            self._writer.writerow(fields)
            self._has_header = True


def _cell(value: object) -> object:
    return json.dumps(value) if isinstance(value, bool | list) else value


def _inert(text: str) -> str:
    """Keep text on one line, and keep a spreadsheet from running it as a formula."""
    if not text.isprintable():
        text = repr(text)[1:-1]
    return _FORMULA.sub(r"\1'", text)
