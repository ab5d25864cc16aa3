"""graph6, the format of nauty: a graph as one line of text, six bits to a character.

The number of vertices comes first. Then comes a bit for each pair of them, in the order (0, 1),
(0, 2), (1, 2), (0, 3) and so on, filled out with zeros.
"""

import re
from collections.abc import Iterator
from math import isqrt

from cramsolver._errors import InvalidBoard, quote
from cramsolver._notation.grid import count_of

HEADER = ">>graph6<<"

_ZERO = ord("?")
_STRAY = re.compile(r"[^?-~]")
_NOT_ZERO = re.compile(r"[^?]")
_SIZE = re.compile(r"[^~]|~[^~]..|~~.{6}")
_OTHER_FORMAT = re.compile(r">>(?:sparse6|digraph6)<<|[:;&][?-~]+$")
_ONES = [tuple(i for i in range(6) if code >> 5 - i & 1) for code in range(64)]


def check_graph6(text: str) -> str:
    """`text` without its header and the spaces around it, if it is one graph."""
    text = text.strip().removeprefix(HEADER).lstrip()
    if _OTHER_FORMAT.match(text):
        raise InvalidBoard("This is sparse6 or digraph6. Convert it to graph6, as by copyg -g.")
    if stray := _STRAY.search(text):
        raise InvalidBoard(
            f"Character {stray.start() + 1} is {quote(stray[0])}, but graph6 has only ? to ~."
        )
    vertices, start = _size_of(text)
    pairs = vertices * (vertices - 1) // 2
    length = start + (pairs + 5) // 6
    if len(text) != length:
        raise InvalidBoard(
            f"A graph of order {vertices:,} takes {count_of(length, 'character')} in graph6, "
            f"not {len(text):,}."
        )
    if (ord(text[-1]) - _ZERO) % (1 << -pairs % 6):
        raise InvalidBoard("The last character has bits set past the end of the graph.")
    return text


def graph6_edges(text: str) -> Iterator[tuple[int, int]]:
    """The edges of checked text, in the order of its bits."""
    _, start = _size_of(text)
    for character in _NOT_ZERO.finditer(text, start):
        first = 6 * (character.start() - start)
        for bit in _ONES[ord(character[0]) - _ZERO]:
            high = (isqrt(8 * (first + bit) + 1) + 1) // 2
            yield first + bit - high * (high - 1) // 2, high


def _size_of(text: str) -> tuple[int, int]:
    """The number of vertices, and the characters that it takes."""
    size = _SIZE.match(text)
    if size is None:
        raise InvalidBoard("The graph6 text ends before its number of vertices does.")
    vertices = 0
    for character in size[0][size.end() // 4 :]:  # past the one or two marks of a long number
        vertices = 64 * vertices + ord(character) - _ZERO
    return vertices, size.end()
