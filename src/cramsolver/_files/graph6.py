"""graph6: a graph a line, as nauty's programs write them."""

from collections.abc import Iterator

from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._files.entries import Entry, refuse
from cramsolver._files.source import LONG_LINE, MAX_LINE, Source
from cramsolver._model.graph import Graph
from cramsolver._notation.graph6 import HEADER


def read_graph6(source: Source) -> Iterator[Entry]:
    """The graphs of a file. '#' is no character of graph6, so it may start a comment."""
    for item in source.lines():
        if item is None:
            yield None
            continue
        number, line = item
        text = line.partition("#")[0].strip()
        if len(line) > MAX_LINE:
            yield refuse(source, number, line, LONG_LINE, TooLarge)
        elif text not in ("", HEADER):
            try:
                yield Graph.from_graph6(text)
            except InvalidBoard as error:
                yield refuse(source, number, line.strip(), str(error))
