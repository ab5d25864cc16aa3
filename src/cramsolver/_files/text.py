"""Text: a board a line, or diagrams drawn a row a line with blank lines between."""

import re
from collections.abc import Iterator

from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._files.entries import Entry, board_from_text, is_comment, refuse
from cramsolver._files.source import LONG_LINE, MAX_LINE, Source
from cramsolver._model.board import Board
from cramsolver._notation.grid import MAX_SIDE

_BARE_DIAGRAM = re.compile(r"[.#]+[|/][.#|/]*")
_ROW = re.compile(r"[._#xX…\s]+")
_SIZE = re.compile(r"[+-]?\d+\s*[xX×]\s*[+-]?\d")
_NO_ROW = re.compile(r"^[^._#]*$|[^\W\d_xX]{3}")  # no cell that is not a letter, or else a word
_REMARK = re.compile(r"\s#\s+[^\W_xX]")


def read_text(source: Source) -> Iterator[Entry]:
    """The boards of a text file."""
    drawing = _Drawing(source)
    for number, line in source.lines():
        if len(line) > MAX_LINE:
            if drawing.rows and "|" not in line and "/" not in line:
                yield from drawing.add(number, line)
            else:
                yield from drawing.finish()
                yield refuse(source, number, line, LONG_LINE, TooLarge)
            continue
        if not drawing.rows and _BARE_DIAGRAM.fullmatch(line):  # most lines of most long files
            try:
                yield Board.parse(line)
            except (InvalidBoard, TooLarge):
                yield _one_line(source, number, line)
            continue
        line = line.strip()
        if line.startswith(("#", "`")) and is_comment(line):
            drawing.comment = number
            continue
        whole = "|" in line or "/" in line or _SIZE.match(line)
        if whole or not line:
            if drawing.rows:
                yield from drawing.finish()
            if whole:
                yield _one_line(source, number, line)
        elif drawing.rows or _ROW.fullmatch(line) or not _NO_ROW.search(line):
            # A mistyped row stays in its diagram. Left out, it would leave another board.
            yield from drawing.add(number, line)
        else:
            yield _one_line(source, number, line)
    yield from drawing.finish()


def _one_line(source: Source, number: int, line: str) -> Entry:
    remark = _REMARK.search(line)
    try:
        return board_from_text(line[: remark.start()] if remark else line)
    except (InvalidBoard, TooLarge) as error:
        return refuse(source, number, line, str(error), type(error))


class _Drawing:
    """The rows met so far of a diagram that is drawn a row a line."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.rows: list[tuple[int, str]] = []
        self.comment = 0  # the line of the last comment
        self.length = 0
        self.refused = False  # then the rest of the diagram is passed over

    def add(self, number: int, row: str) -> Iterator[Entry]:
        if self.rows and self.comment > self.rows[-1][0] and not self.refused:
            if _width(row) == _width(self.rows[-1][1]):
                cause = "This comment could be inside one diagram or between two. "
                yield self._refuse(self.comment, cause + "Put a blank line between diagrams.")
            else:
                yield from self.finish()
        if self.refused:
            return
        self.rows.append((number, row))
        self.length += len(row)
        if len(self.rows) > MAX_SIDE:
            cause = f"A board has at most {MAX_SIDE:,} rows. Put a blank line between diagrams."
            yield self._refuse(number, cause, TooLarge)
        elif self.length > MAX_LINE:
            yield self._refuse(number, f"A diagram has at most {MAX_LINE:,} characters.", TooLarge)

    def finish(self) -> Iterator[Entry]:
        if self.rows and not self.refused:
            try:
                yield board_from_text(self._text())
            except (InvalidBoard, TooLarge) as error:
                yield self._refuse(self._line_at_fault(), str(error), type(error))
        self.rows, self.length, self.refused = [], 0, False

    def _text(self) -> str:
        return "|".join(row for _, row in self.rows)

    def _line_at_fault(self) -> int:
        widest = max(_width(row) for _, row in self.rows)
        stray = [number for number, row in self.rows if not _ROW.fullmatch(row)]
        short = [number for number, row in self.rows if _width(row) < widest]
        return (stray or short or [self.rows[0][0]])[0]

    def _refuse(
        self, number: int, cause: str, kind: type[InvalidBoard | TooLarge] = InvalidBoard
    ) -> Entry:
        self.refused = True
        return refuse(self.source, number, self._text(), cause, kind)


def _width(row: str) -> int:
    return len("".join(row.replace("…", "...").split()))
