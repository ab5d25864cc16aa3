"""What the formats share: a board from text or from named fields, or else the reason why not."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from cramsolver._errors import InvalidBoard, TooLarge, quote
from cramsolver._files.source import Source
from cramsolver._model.board import Board
from cramsolver._model.unreadable import ECHO_LIMIT, Unreadable

Entry: TypeAlias = Board | Unreadable

_FIELDS = {"board": "board", "rows": "rows", "cols": "cols", "columns": "cols"}
_NUMBER = re.compile(r"[+-]?\d{1,30}(?:[.,]\d{0,30})?(?:[eE][+-]?\d{1,2})?")
_MAYBE_THOUSANDS = re.compile(r"\d+[.,]\d{3}")
# What autocorrection and East Asian keyboards put in the place of plain signs.
_PLAIN = {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)} | {ord("…"): "..."}
_WORD = re.compile(r"[^\W_xX][^\W_]|[xX][^\W_xX]")
_CELL = re.compile(r"[._#xX]")


def refuse(
    source: Source,
    line: int,
    text: str,
    cause: str,
    kind: type[InvalidBoard | TooLarge] = InvalidBoard,
) -> Unreadable:
    """The entry for `text`, which is no board."""
    return Unreadable(text[: ECHO_LIMIT + 1], source.error(line, cause, kind))


def is_comment(line: str) -> bool:
    """Whether `line` is '#', a space and words. `# . x` is a row, and `# . ?` a bad row."""
    line = line.lstrip()
    if line.startswith("```"):  # the fence that comes with text copied from Markdown
        return True
    rest = line.lstrip("#")
    if not (line.startswith("#") and rest[:1].isspace() and rest.strip()):
        return False
    return bool(_WORD.search(rest)) or not _CELL.search(rest)


def board_from_text(text: str) -> Board:
    """Parse `text` as people type it."""
    if not text.isascii():
        if len(text) > ECHO_LIMIT and text.endswith("…"):  # our own echo of a long, bad board
            raise InvalidBoard("The board is cut short.")
        text = text.translate(_PLAIN)
    return Board.parse(text)


def field_of(name: str) -> str | None:
    """Which of board, rows and cols a column or a key names."""
    return _FIELDS.get(name.strip().lower())


def pick_fields(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The values whose names are board, rows or cols."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if field := field_of(name):
            if field in fields:
                raise InvalidBoard(f"Two fields are named '{field}'. Rename one of them.")
            fields[field] = value
    return fields


def names_a_board(fields: dict[str, Any]) -> bool:
    """Whether these fields are enough."""
    return "board" in fields or ("rows" in fields and "cols" in fields)


def board_from_value(value: object) -> Board:
    """A board from its text, or from a list of its two sides."""
    if isinstance(value, str):
        return board_from_text(value)
    if isinstance(value, list) and len(value) == 2:
        return Board(_side(value[0], "rows"), _side(value[1], "cols"))
    raise InvalidBoard('A board is text such as "5x7", or a pair such as [5, 7].')


def board_from_fields(fields: dict[str, Any]) -> Board:
    """The board in `board`, or else of the size in `rows` and `cols`."""
    given = {name: value for name, value in fields.items() if value not in (None, "")}
    if "board" not in given:
        if not names_a_board(given):
            if names_a_board(fields):
                name = "board" if "board" in fields else "cols" if "rows" in given else "rows"
                raise InvalidBoard(f"'{name}' is empty.")
            raise InvalidBoard("There is no board here. Give 'board', or both 'rows' and 'cols'.")
        return board_from_value([given["rows"], given["cols"]])
    board = board_from_value(given["board"])
    for name, side in ("rows", board.rows), ("cols", board.cols):
        if _whole(given.get(name)) not in (None, side):
            raise InvalidBoard(
                f"The board is {board.rows}x{board.cols}, but '{name}' is {quote(given[name])}."
            )
    return board


def _whole(value: object) -> int | None:
    if isinstance(value, str):
        text = value.strip().removeprefix("'")
        if not _NUMBER.fullmatch(text) or _MAYBE_THOUSANDS.fullmatch(text):
            return None
        value = float(text.replace(",", "."))
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


def _side(value: object, name: str) -> int:
    side = _whole(value)
    if side is None:
        raise InvalidBoard(f"'{name}' must be a whole number such as 5, not {quote(value)}.")
    return side
