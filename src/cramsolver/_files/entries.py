"""What the formats share: a board from text or from named fields, or else the reason why not."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from cramsolver._errors import InvalidBoard, TooLarge, quote
from cramsolver._files.source import Source
from cramsolver._model.board import Board
from cramsolver._model.graph import Position
from cramsolver._model.unreadable import ECHO_LIMIT, Unreadable

Pairs: TypeAlias = list[tuple[str, Any]]


class Labelled(NamedTuple):
    """A board, its line, and what its file says of it, unchecked, under the names of `LABELS`."""

    board: Position
    source: Source
    line: int
    labels: Pairs


# None is a pause: all that has arrived is read, so answer it before you ask for more.
Entry: TypeAlias = Position | Labelled | Unreadable | None

LABELS = frozenset({"id", "misere", "nimber", "winner"})

_FIELDS = {"board": "board", "rows": "rows", "cols": "cols", "columns": "cols"}
_NUMBER = re.compile(r"[+-]?\d{1,30}(?:[.,]\d{0,30})?(?:[eE][+-]?\d{1,2})?")
_MAYBE_THOUSANDS = re.compile(r"\d+[.,]\d{3}")
# Other spellings of a board's signs: from East Asian keyboards, and from autocorrection, whose
# signs Windows-1252 saves as the bytes D7, 85 and A0.
_SIGNS = {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)} | {0x2026: "...", 0xA0: " "}
_SIGNS |= {0xDCD7: "×", 0xDC85: "...", 0xDCA0: " "}
_WORD = re.compile(r"[^\W_xX][^\W_]|[xX][^\W_xX]")
_CELL = re.compile(r"[._#xX]")
_NOT_A_GAP = re.compile(r"\S")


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


def plain(text: str) -> str:
    """`text` with each sign of a board in its plain spelling."""
    return text if text.isascii() else text.translate(_SIGNS)


def board_from_text(text: str) -> Board:
    """Parse `text` as people type it."""
    if len(text) > ECHO_LIMIT and text.endswith("…"):  # our own echo of a long, bad board
        raise InvalidBoard("The board is cut short.")
    text = plain(text)
    board = Board.parse(text)
    if "\n" in text:
        rows = [row.rstrip() for row in text.split("\n") if row.strip()]
        layout = _NOT_A_GAP.sub(".", rows[0])
        for number, row in enumerate(rows, 1):
            if "\t\t" in row.lstrip() or _NOT_A_GAP.sub(".", row) != layout:
                raise InvalidBoard(
                    f"Row {number} has an uneven indent or gap, which may be a hole. "
                    "Line the rows up, and write '#' for a hole."
                )
    return board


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


def pick_labels(pairs: Iterable[tuple[str, Any]]) -> Pairs:
    """The values whose names are in `LABELS`."""
    return [(label, value) for name, value in pairs if (label := name.strip().lower()) in LABELS]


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
    """The board in `board`, which may be a list of rows, or else of the size `rows` by `cols`."""
    given = {name: value for name, value in fields.items() if not is_blank(value)}
    if not names_a_board(fields):
        raise InvalidBoard("There is no board here. Give 'board', or both 'rows' and 'cols'.")
    if not names_a_board(given):
        name = "board" if "board" in fields else "cols" if "rows" in given else "rows"
        raise InvalidBoard(f"'{name}' is empty.")
    value = given.get("board", [given.get("rows"), given.get("cols")])
    is_drawn = isinstance(given.get("board"), list) and all(map(_is_row, value))
    board = board_from_value("\n".join(value) if is_drawn else value)
    for name, side in ("rows", board.rows), ("cols", board.cols):
        if whole_number(given.get(name)) not in (None, side):
            raise InvalidBoard(
                f"The board is {board.rows}x{board.cols}, but '{name}' is {quote(given[name])}."
            )
    return board


def is_blank(value: object) -> bool:
    """Whether a field holds nothing."""
    return value is None or (isinstance(value, str) and not value.strip())


def _is_row(value: object) -> bool:
    return isinstance(value, str) and not is_blank(value) and whole_number(value) is None


def whole_number(value: object) -> int | None:
    """The whole number that a field holds, as a person or a spreadsheet writes it, if any."""
    if isinstance(value, str):
        text = value.strip().removeprefix("'")
        if not _NUMBER.fullmatch(text) or _MAYBE_THOUSANDS.fullmatch(text):
            return None
        value = float(text.replace(",", "."))
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


def _side(value: object, name: str) -> int:
    side = whole_number(value)
    if side is None:
        raise InvalidBoard(f"'{name}' must be a whole number such as 5, not {quote(value)}.")
    return side
