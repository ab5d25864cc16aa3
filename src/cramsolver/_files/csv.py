"""CSV: a `board` column, or `rows` and `cols`, under a header that may follow a title."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._files.entries import (
    Entry,
    board_from_fields,
    field_of,
    is_comment,
    names_a_board,
    pick_fields,
    refuse,
)
from cramsolver._files.source import LONG_LINE, MAX_LINE, Source
from cramsolver._notation.grid import MAX_SIDE

HEADER_LINES = 100  # the header is looked for in this many
_RECORD_LINES = 2 * MAX_SIDE  # a quoted cell may hold a drawn diagram

_BARE_BOARD = re.compile(r'\s*"?(?:[._#xX…|/\s]+|[0-9]+\s*[xX×]\s*[0-9]+)"?[\s,;]*')


def delimiter_of_header(line: str) -> str | None:
    """What parts the cells of `line`, if it is a header."""
    for delimiter in sorted(",;\t", key=line.count, reverse=True):
        if names_a_board({field_of(name) or "": 0 for name in _split(line, delimiter)}):
            return delimiter
    return None


def is_bare_board(line: str) -> bool:
    """Whether `line` looks like one board and nothing more."""
    return bool(line.strip(' \t,;"') and _BARE_BOARD.fullmatch(line))


def read_csv(source: Source) -> Iterator[Entry]:
    """The boards of a CSV file."""
    header_line, delimiter, header = _find_header(source)
    try:
        places = pick_fields((name, place) for place, name in enumerate(header))
    except InvalidBoard as error:
        raise source.error(header_line, str(error)) from None
    # Where free text comes only after our columns, a stray delimiter cannot shift them.
    may_overflow = max(places.values()) + 1 == len(places) < len(header)
    records = _Records(islice(source.lines(), header_line, None), delimiter)
    for number, line in records.lines():
        fields = {}
        try:
            cells = records.cells(line)
            fields = {name: cells[at].strip() for name, at in places.items() if at < len(cells)}
            if not may_overflow and any(cell.strip() for cell in cells[len(header) :]):
                raise InvalidBoard(
                    f"The row has {len(cells):,} cells, but the header has {len(header):,}. "
                    f"Put quotes round a cell that holds {delimiter!r}."
                )
            yield board_from_fields(fields)
        except (InvalidBoard, TooLarge) as error:
            if not _is_filler(line, delimiter, fields):
                yield refuse(source, number, fields.get("board") or line, str(error), type(error))


def _is_filler(line: str, delimiter: str, fields: dict[str, str]) -> bool:
    """Whether a row without a board is empty, a comment, or the header of a file joined on."""
    if len(line) > MAX_LINE:
        return False
    if names_a_board(fields) and all(field_of(cell) == name for name, cell in fields.items()):
        return True
    if is_comment(line.lstrip('"').partition(delimiter)[0]):
        return not any(map(is_bare_board, fields.values()))
    return not line.replace(delimiter, "").replace('"', "").strip()


def _find_header(source: Source) -> tuple[int, str, list[str]]:
    """The line of the header, its delimiter and its names. One bare column needs no header."""
    first: tuple[int, str] | None = None
    for number, line in enumerate(islice(source.preview(), HEADER_LINES), 1):
        if delimiter := delimiter_of_header(line):
            return number, delimiter, _split(line, delimiter)
        if first is None and line.strip(" \t,;") and not is_comment(line):
            first = number, line
    if first is None or is_bare_board(first[1]):
        return 0, ";" if first and ";" in first[1] else ",", ["board"]
    raise source.error(
        first[0], "There is no header. Name a column 'board', or two columns 'rows' and 'cols'."
    )


def _split(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    _allow_long_cells()
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _allow_long_cells() -> None:
    """The csv module has one limit for the whole process, too low for a large diagram."""
    if csv.field_size_limit() < 2 * MAX_LINE:
        csv.field_size_limit(2 * MAX_LINE)


class _Records:
    """Lines, and the cells that start on each. A quote left open costs only its own line."""

    def __init__(self, lines: Iterator[tuple[int, str]], delimiter: str) -> None:
        self._lines, self._delimiter = lines, delimiter
        self._put_back: deque[tuple[int, str]] = deque()

    def lines(self) -> Iterator[tuple[int, str]]:
        while line := self._put_back.popleft() if self._put_back else next(self._lines, None):
            yield line

    def cells(self, line: str) -> list[str]:
        if len(line) > MAX_LINE:
            raise TooLarge(LONG_LINE)
        cells = _split(line + "\n" if '"' in line else line, self._delimiter)
        if not cells[-1].endswith("\n"):
            return cells
        taken: list[tuple[int, str]] = []
        lines = self._record(line, taken)
        try:
            return next(
                csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            self._put_back.extendleft(reversed(taken))
            raise InvalidBoard("A quote is opened and not closed.") from None

    def _record(self, line: str, taken: list[tuple[int, str]]) -> Iterator[str]:
        yield line + "\n"
        length = len(line)
        for number, more in islice(self.lines(), _RECORD_LINES):
            taken.append((number, more))
            if (length := length + len(more)) > MAX_LINE:
                return
            yield more + "\n"
