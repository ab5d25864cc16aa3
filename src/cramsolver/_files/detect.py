"""Which format a file is in, from its name and its first lines."""

import re
from itertools import islice
from pathlib import PurePath
from typing import Literal, TypeAlias

from cramsolver._files.csv import HEADER_LINES, delimiter_of_header, is_bare_board
from cramsolver._files.entries import is_comment
from cramsolver._files.source import Source

Format: TypeAlias = Literal["text", "csv", "json", "mcgs"]

_SUFFIXES: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".test": "mcgs",
}
_MCGS = re.compile(r"\{\s*version\b|/\*|\[\s*(impartial\s+\w+|domineering)\s*\]", re.IGNORECASE)
_JSON = re.compile(r'[\[{]\s*(?:["\[\]{}]|-?[0-9.]+\s*[,\]]|//|$)')


def detect_format(source: Source) -> Format:
    """The first line that shows a format decides, so a board on a pipe waits for no other line."""
    named = _SUFFIXES.get(PurePath(source.name).suffix.lower())
    for line in islice(source.preview(), HEADER_LINES):
        line = line.strip()
        if _MCGS.match(line):
            return "mcgs"
        if _JSON.match(line):
            return "json"
        if delimiter_of_header(line):
            return "csv"
        if is_bare_board(line) and not is_comment(line):
            if named == "csv":
                return named
            return "json" if line.startswith('"') else "csv" if line[-1] in ",;" else "text"
    return named or "text"
