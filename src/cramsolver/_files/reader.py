"""`read_boards`."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import IO, Any, TypeAlias

from cramsolver._errors import InvalidBoard, InvalidOption, quote
from cramsolver._files.csv import read_csv
from cramsolver._files.detect import Format, detect_format
from cramsolver._files.entries import Entry, Labelled
from cramsolver._files.graph6 import read_graph6
from cramsolver._files.json import read_json
from cramsolver._files.mcgs import read_mcgs
from cramsolver._files.source import Source
from cramsolver._files.text import read_text
from cramsolver._model.position import Position
from cramsolver._model.unreadable import Unreadable
from cramsolver._notation.text import Wrap
from cramsolver._system.atomic import PathLike

File: TypeAlias = PathLike | IO[Any]

READERS: dict[Format, Callable[[Source], Iterator[Entry]]] = {
    "text": read_text,
    "csv": read_csv,
    "json": read_json,
    "mcgs": read_mcgs,
    "graph6": read_graph6,
    "sparse6": read_graph6,
}


class BoardReader(Iterator[Position]):
    """Raises at a bad board and can then go on. `solve_many` takes the bad ones as well."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        self._with_pauses = (e.board if isinstance(e, Labelled) else e for e in entries)
        self._entries = filter(None, self._with_pauses)

    def __next__(self) -> Position:
        entry = next(self._entries)
        if isinstance(entry, Unreadable):
            raise entry.error
        return entry


def read_boards(file: File, *, format: Format | None = None) -> Iterator[Position]:
    """The boards of a text, CSV, JSON or MCGS file, or the graphs of a graph6 or sparse6 file.

    `file` is a path or an open file. The format is found from its name and content, unless given.
    A bad board raises an error that names its line, and the iterator can go on past it.
    `solve_many(read_boards(file))` gives such a board a row of its own instead.
    """
    return BoardReader(read_entries(file, format, None))


def read_entries(file: File, format: Format | None, wrap: Wrap | None) -> Iterator[Entry]:
    """As `read_boards`, with the labels of the boards, and with an entry for each bad one."""
    if format is not None and format not in READERS:
        raise InvalidOption(f"format is one of {', '.join(READERS)}, not {quote(format)}.")
    if isinstance(file, str | os.PathLike):
        os.stat(file)  # a missing file fails here, and not at the first board
        name = os.fspath(file)
    elif hasattr(file, "readline"):
        name = getattr(file, "name", "")
    else:
        raise InvalidOption(f"read_boards takes a path or an open file, not {quote(file)}.")
    if not isinstance(name, str) or not name:
        name = "the input"
    elif name == "<stdin>":
        name = "standard input"
    return _entries(file, name if name.isprintable() else repr(name), format, wrap)


def _entries(file: File, name: str, format: Format | None, wrap: Wrap | None) -> Iterator[Entry]:
    with open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file) as stream:
        source = Source(stream, name, wrap)
        entries = READERS[format or detect_format(source)](source)
        first = next(filter(None, entries), None)
        if first is None:
            raise InvalidBoard(f"{name} is empty: it holds no boards.")
        yield first
        yield from entries
