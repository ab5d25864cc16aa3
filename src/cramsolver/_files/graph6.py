"""graph6 and sparse6: a graph a line, as nauty's programs write them."""

from collections.abc import Iterator

from cramsolver._errors import InvalidBoard, InvalidOption
from cramsolver._files.entries import Entry
from cramsolver._files.source import LONG_LINE, MAX_LINE, Source
from cramsolver._model.graph import Graph
from cramsolver._notation.graph6 import HEADERS


def read_graph6(source: Source) -> Iterator[Entry]:
    """The graphs of a file. '#' is no character of graph6, so it may start a comment."""
    if source.wrap:
        raise InvalidOption(f"--wrap takes boards, but {source.name} holds graphs.")
    for item in source.lines():
        if item is None:
            yield None
            continue
        number, line = item
        text = line.partition("#")[0].strip()
        if len(line) > MAX_LINE:
            yield source.refuse(number, line, LONG_LINE)
        elif text and text not in HEADERS:
            try:
                yield Graph.from_graph6(text)
            except InvalidBoard as error:
                yield source.refuse(number, line.strip(), error)
