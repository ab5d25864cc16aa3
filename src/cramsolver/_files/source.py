"""The text of a file as it arrives, whatever its encoding and line ends, in bounded memory."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from cramsolver._errors import CramError, InvalidBoard, TooLarge
from cramsolver._notation.grid import MAX_TEXT

MAX_LINE = MAX_TEXT  # characters; also of a board or a record that spans lines
LONG_LINE = f"A line has at most {MAX_LINE:,} characters."

_MAX_SKIP = 25 * MAX_LINE  # a line longer than this may never end, so the reading stops there
_MAX_PREVIEW = 1 << 18
_CHUNK = 1 << 16

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark is the start of this one
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# A byte that is not UTF-8 is decoded as a surrogate, and then read as Windows-1252.
_CLEAN: dict[int, str | None] = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}
_CLEAN |= dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))  # unseen in an editor
_NOT_TEXT = ("PK\3\4", "\x1f\udc8b", "\udc89PNG", "{\\rtf", "%PDF")  # zip is also .xlsx
_LINE_END = re.compile("\r{0,2}\n|\r")  # CR CR LF is CR LF, written in text mode on Windows


class Source:
    """A named stream of text in which every line ends in LF."""

    def __init__(self, stream: IO[Any], name: str) -> None:
        self.name = name
        self._chunks = _with_plain_line_ends(self._decode(stream))
        self._ahead = ""

    def error(self, line: int, cause: str, kind: type[CramError] = InvalidBoard) -> CramError:
        """An error that names the file, the line and the cause."""
        cause = cause[0].lower() + cause[1:] if cause[1:2].islower() or cause[1:2] == " " else cause
        return kind(f"{self.name}, line {line}: {cause}")

    def read(self) -> str:
        """The text that has arrived, which is empty only at the end."""
        text, self._ahead = self._ahead, ""
        return text or next(self._chunks, "")

    def preview(self) -> Iterator[str]:
        """The first lines, the last perhaps cut short, without using them up."""
        start = 0
        while True:
            while (end := self._ahead.find("\n", start)) >= 0:
                yield self._ahead[start:end]
                start = end + 1
            more = next(self._chunks, "") if len(self._ahead) < _MAX_PREVIEW else ""
            if not more:
                yield self._ahead[start:]
                return
            self._ahead += more

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line and its number. One past the limit comes at once, cut but still too long."""
        number, partial_line = 1, ""
        while text := self.read():
            lines = text.split("\n")
            lines[0] = partial_line + lines[0]
            partial_line = lines.pop()
            yield from enumerate(lines, number)
            number += len(lines)
            if len(partial_line) > MAX_LINE:
                yield number, partial_line
                self.skip_line(number)
                number, partial_line = number + 1, ""
        if partial_line:
            yield number, partial_line

    def skip_line(self, number: int) -> None:
        """Pass over what is left of line `number`, and its end."""
        skipped = 0
        while text := self.read():
            _, end, self._ahead = text.partition("\n")
            if end:
                return
            if (skipped := skipped + len(text)) > _MAX_SKIP:
                cause = f"No end of line came in {_MAX_SKIP:,} characters, so the rest is not read."
                raise self.error(number, cause, TooLarge)

    def _decode(self, stream: IO[Any]) -> Iterator[str]:
        # Neither call waits for a whole chunk, so a program that feeds us can await each answer.
        chunks = _until_empty(partial(getattr(stream, "read1", stream.readline), _CHUNK))
        head = next(chunks, b"")
        if isinstance(head, str):
            yield from chain([head], chunks)
            return
        while len(head) < 4 and head[1:][-1:] != b"\n" and (more := next(chunks, b"")):
            head += more
        encoding = _encoding_of(head)
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        sample = head[:512].decode(encoding, errors)
        if "\0" in sample.partition("\n")[0] or sample.startswith(_NOT_TEXT):
            raise InvalidBoard(
                f"{self.name} is not plain text. Unpack it, or save it as text or CSV."
            )
        yield from codecs.iterdecode(chain([head], chunks), encoding, errors)


def _until_empty(read: Callable[[], Any]) -> Iterator[Any]:
    while chunk := read():
        yield chunk


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = head[0:512:2].count(0), head[1:512:2].count(0)
    if max(even, odd) > min(len(head), 512) / 4 and min(even, odd) <= max(even, odd) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _with_plain_line_ends(chunks: Iterator[str]) -> Iterator[str]:
    held = ""  # the CRs that an LF may yet follow
    for chunk in chunks:
        text = held + (
            chunk if chunk.isascii() and "\x1a" not in chunk else chunk.translate(_CLEAN)
        )
        held = ""
        if "\r" in text:
            end = max(len(text.rstrip("\r")), len(text) - 2)
            text, held = _LINE_END.sub("\n", text[:end]), text[end:]
        if text:
            yield text
    if held:
        yield "\n"
