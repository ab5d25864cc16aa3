"""graph6 and sparse6, the formats of nauty: a graph as one line of text, six bits to a character.

The number of vertices comes first. In graph6 a bit follows for each pair of them, in the order
(0, 1), (0, 2), (1, 2), (0, 3) and so on. sparse6 starts with ':', and lists the edges.
"""

import re
from collections.abc import Iterable
from itertools import chain, compress, repeat

from cramsolver._errors import InvalidBoard, quote
from cramsolver._notation.grid import count_of

HEADERS = ">>graph6<<", ">>sparse6<<"

_BITS = {ord("?") + value: f"{value:06b}" for value in range(64)}
_STRAY = re.compile(r"[^?-~]")
_SIZE = re.compile(r":?+(?:([^~])|~([^~]..)|~~(.{6}))")
_OTHER_FORMAT = re.compile(r">>digraph6<<|[;&][?-~]+$")


def check_graph6(text: str) -> str:
    """`text` without its header and the spaces around it, if it is one graph in either format."""
    text = text.strip().removeprefix(HEADERS[0]).removeprefix(HEADERS[1]).lstrip()
    if _OTHER_FORMAT.match(text):
        raise InvalidBoard("This is digraph6 or incremental sparse6. Convert it, as by copyg -s.")
    if stray := _STRAY.search(text, text.startswith(":")):
        raise InvalidBoard(
            f"Character {stray.start() + 1} is {quote(stray[0])}, but graph6 has only ? to ~."
        )
    order, rest = _split(text)
    if text[0] == ":":
        return text
    pairs = order * (order - 1) // 2
    if missing := (pairs + 5) // 6 - len(rest):
        raise InvalidBoard(
            f"A graph of order {order:,} takes {count_of(len(text) + missing, 'character')} "
            f"in graph6, not {len(text):,}."
        )
    if "1" in rest[pairs // 6 :].translate(_BITS)[pairs % 6 :]:
        raise InvalidBoard("The last character has bits set past the end of the graph.")
    return text


def is_graph6(text: str) -> bool:
    """Whether `text` is one graph in either format."""
    try:
        return bool(check_graph6(text))
    except InvalidBoard:
        return False


def graph6_edges(text: str) -> Iterable[tuple[int, int]]:
    """The edges of checked text, in its order and each once. A loop in sparse6 is refused."""
    order, rest = _split(text)
    bits = rest.translate(_BITS)
    if text[0] == ":":
        return _sparse_edges(order, bits)
    pairs = chain.from_iterable(map(zip, map(range, range(order)), map(repeat, range(order))))
    return compress(pairs, bits.replace("0", "\0").encode())


def _sparse_edges(order: int, bits: str) -> Iterable[tuple[int, int]]:
    """Each step is a bit, to add to the high end, and a vertex: a low end, or a new high one."""
    width, high = (order - 1).bit_length(), 0
    edges: dict[tuple[int, int], None] = {}
    for step in map(int, re.findall("." * (width + 1), bits), repeat(2)):
        high += step >> width
        vertex = step & (1 << width) - 1
        if vertex < high < order:
            edges[vertex, high] = None
        elif vertex == high < order:
            raise InvalidBoard(f"The edge {vertex, high} joins a vertex to itself.")
        elif vertex > high:
            high = vertex
    return edges


def _split(text: str) -> tuple[int, str]:
    """The number of vertices, and the text after it."""
    size = _SIZE.match(text)
    if size is None:
        raise InvalidBoard("The graph6 text ends before its number of vertices does.")
    return int("".join(size.groups("")).translate(_BITS), 2), text[size.end() :]
