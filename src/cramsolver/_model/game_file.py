"""The JSON of a saved game. This checks its shape; `Game` checks its board and its moves."""

import json
from typing import Any, NamedTuple

from cramsolver._errors import InvalidBoard, TooLarge, quote
from cramsolver._system.atomic import PathLike, write_atomically
from cramsolver._system.pipes import open_to_read

FORMAT, VERSION = "cramsolver-game", 1
MAX_BYTES = 32 << 20  # twice the longest game on the largest board


class Record(NamedTuple):
    """All that there is to a game."""

    board: str  # before the first move
    misere: bool
    moves: list[str]


def to_json(record: Record) -> dict[str, Any]:
    """The object that a file holds."""
    return {"format": FORMAT, "version": VERSION, **record._asdict()}


def from_json(fields: dict[str, Any]) -> Record:
    """Read the fields of a game, of which only `board` is needed."""
    if fields.get("format", FORMAT) != FORMAT:
        raise InvalidBoard(f"This is not a saved game: its format is {quote(fields['format'])}.")
    version = fields.get("version", VERSION)
    if version is True or version not in (VERSION, str(VERSION)):  # tools also write 1.0 or "1"
        raise InvalidBoard(
            f"The game has version {quote(version)}, and this cramsolver reads version {VERSION}. "
            "A later release may read it."
        )
    board, misere, moves = fields.get("board"), fields.get("misere", False), fields.get("moves", [])
    if not isinstance(board, str):
        raise InvalidBoard(f'"board" must be text such as "4x4", not {quote(board)}.')
    if not isinstance(misere, bool):
        raise InvalidBoard(f'"misere" must be true or false, not {quote(misere)}.')
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise InvalidBoard(f'"moves" must be a list such as ["a1-b1"], not {quote(moves)}.')
    return Record(board, misere, moves)


def parse_object(content: bytes) -> dict[str, Any]:
    """One JSON object, in any encoding of Unicode."""
    if not content.strip():
        raise InvalidBoard("It is empty, and should hold a JSON object.")
    try:
        fields = json.loads(content)
    except RecursionError:
        raise InvalidBoard("The JSON is nested too deeply.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidBoard(f"This is not JSON, or is cut short, at {place}: {error.msg}.") from None
    except ValueError:
        raise InvalidBoard("This is not JSON: it holds binary data or a huge number.") from None
    if not isinstance(fields, dict):
        raise InvalidBoard(f"The JSON must be an object, not {quote(fields)}.")
    return fields


def read_record(path: PathLike, seconds: float | None = None) -> Record:
    """Read a file. It must have every field, so that a damaged name cannot lose the moves."""
    with open_to_read(path, seconds) as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise TooLarge(f"A saved game has at most {MAX_BYTES >> 20}MB.")
    fields = parse_object(content)
    if "format" not in fields:
        raise InvalidBoard(f'This is not a saved game: it lacks "format": "{FORMAT}".')
    record = from_json(fields)
    for name in "version", *Record._fields:
        if name not in fields:
            raise InvalidBoard(f'The saved game lacks "{name}".')
    return record


def write_record(path: PathLike, record: Record) -> None:
    """Write a file whole, or not at all."""
    with write_atomically(path) as file:
        file.write(json.dumps(to_json(record), indent=2).encode() + b"\n")
