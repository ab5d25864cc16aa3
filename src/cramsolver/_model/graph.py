"""A position on any graph, where Cram is called Arc Kayles."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from cramsolver._errors import IllegalMove, InvalidBoard, InvalidOption, TooLarge, quote
from cramsolver._model.board import Board, BoardLike, as_board
from cramsolver._notation.graph6 import check_graph6, graph6_edges
from cramsolver._notation.grid import FREE, TAKEN, Cell, move_name, parse_move
from cramsolver._notation.move import Move

Edge: TypeAlias = tuple[Any, Any]
Wrap: TypeAlias = Literal["rows", "cols", "both"]

WRAPS: tuple[Wrap, ...] = get_args(Wrap)
MAX_PART = 64  # vertices


class Parts(NamedTuple):
    """A graph as the core takes it, and each edge under the core's code for it."""

    neighbours: list[list[int]]
    edges: dict[int, Edge]


class Graph:
    """A simple graph. A move takes both ends of an edge. Immutable, hashable and picklable.

    `edges` are pairs of any hashable vertices, and a repeated one counts once. Two graphs are equal
    if they have the same edges.
    """

    # Edges are drawn from graph6 text or a board as they are needed, so that a part past the limit
    # is refused long before the last of them.
    _source: tuple[Edge, ...] | str | Board
    _wrap: Wrap | None = None

    def __init__(self, edges: Iterable[Iterable[Hashable]]) -> None:
        edges = getattr(edges, "edges", edges)  # NetworkX iterates over vertices, maybe pairs
        if isinstance(edges, str | bytes | dict) or not isinstance(edges, Iterable):
            raise InvalidBoard(
                f"Graph takes pairs of vertices, not {quote(edges)}. "
                "See also Graph.from_graph6 and Graph.from_board."
            )
        distinct: dict[frozenset[Hashable], Edge] = {}
        for given in edges.tolist() if hasattr(edges, "tolist") else edges:
            edge = _as_pair(given, InvalidBoard)
            if len(ends := frozenset(edge)) == 1:
                raise InvalidBoard(f"The edge {quote(edge)} joins a vertex to itself.")
            distinct.setdefault(ends, edge)
        self._source = tuple(distinct.values())

    @classmethod
    def from_graph6(cls, text: str | bytes) -> "Graph":
        """Read one line of nauty's graph6. The vertices are 0, 1, 2 and so on."""
        text = text.decode("latin-1") if isinstance(text, bytes) else text
        if not isinstance(text, str):
            raise InvalidBoard(f"Graph.from_graph6 reads text, not {type(text).__name__}.")
        return cls._of(check_graph6(text))

    @classmethod
    def from_board(cls, board: BoardLike, wrap: Wrap | None = None) -> "Graph":
        """The free cells, each `(row, col)`. With `wrap="cols"`, the last column adjoins the first.

        "rows" does so for the rows, and "both" makes a torus.
        """
        return cls._of(as_board(board), check_wrap(wrap))

    @classmethod
    def grid(cls, rows: int, cols: int, wrap: Wrap | None = None) -> "Graph":
        """As `from_board`, for an empty board."""
        return cls.from_board(Board(rows, cols), wrap)

    @classmethod
    def _of(cls, source: tuple[Edge, ...] | str | Board, wrap: Wrap | None = None) -> "Graph":
        graph = object.__new__(cls)
        graph._source, graph._wrap = source, wrap
        return graph

    def moves(self) -> list[Edge]:
        """Every edge, in the order given. Those of a board are sorted."""
        return list(self._edges())

    def play(self, edge: Edge | Move | str) -> "Graph":
        """The graph without the ends of `edge`: a pair in either order, or text such as `a1-e1`."""
        source = self._source
        if isinstance(edge, str):
            named = (parse_move(edge),) if isinstance(source, Board) else self._named(edge)
            if len(named) != 1:
                raise IllegalMove(f"{quote(edge)} does not name one edge of this graph.")
            edge = named[0]
        pair = (edge.start, edge.end) if isinstance(edge, Move) else _as_pair(edge, IllegalMove)
        ends = next((e for e in self._edges() if e in (pair, pair[::-1])), None)
        if ends is None:
            raise IllegalMove(f"Cannot play {quote(pair)}: it is not an edge of this graph.")
        if not isinstance(source, Board):
            return self._of(tuple(e for e in self._edges() if set(e).isdisjoint(ends)))
        rows, cols, before = source._grid
        cells = bytearray(before)
        for row, col in ends:
            cells[row * cols + col] = TAKEN
        return self._of(Board._from_grid((rows, cols, bytes(cells))), self._wrap)

    @property
    def _size(self) -> tuple[int, int] | tuple[None, None]:
        source = self._source
        return (source.rows, source.cols) if isinstance(source, Board) else (None, None)

    @cached_property
    def _parts(self) -> Parts:
        """Raises TooLarge as soon as the edges so far make a part that is past the limit."""
        part_of: dict[Hashable, list[Hashable]] = {}
        edges = []
        for edge in self._edges():
            edges.append(edge)
            one, other = (part_of.setdefault(vertex, [vertex]) for vertex in edge)
            if one is not other:
                one, other = (one, other) if len(one) >= len(other) else (other, one)
                one += other
                part_of.update(dict.fromkeys(other, one))
                if len(one) > MAX_PART:
                    raise TooLarge(f"a connected part has more than {MAX_PART} vertices")
        distinct = list({id(part): part for part in part_of.values()}.values())
        places = {v: (p, i) for p, part in enumerate(distinct) for i, v in enumerate(part)}
        parts = Parts([[0] * len(part) for part in distinct], {})
        for edge in edges:
            (p, low), (_, high) = sorted((places[edge[0]], places[edge[1]]))
            parts.neighbours[p][low] |= 1 << high
            parts.neighbours[p][high] |= 1 << low
            parts.edges[(p * MAX_PART + low) * MAX_PART + high] = edge
        return parts

    def _edges(self) -> Iterable[Edge]:
        if isinstance(self._source, Board):
            return _board_edges(self._source, self._wrap)
        return graph6_edges(self._source) if isinstance(self._source, str) else self._source

    def _name(self, edge: Edge) -> str:
        return move_name(*edge) if isinstance(self._source, Board) else f"{edge[0]}-{edge[1]}"

    def _named(self, text: str) -> tuple[Edge, ...]:
        return tuple(e for e in self._edges() if text in (self._name(e), self._name(e[::-1])))

    def __str__(self) -> str:
        if isinstance(self._source, tuple):
            return " ".join(map(self._name, self._source)) or "no edges"
        return f"{self._source} wrap {self._wrap}" if self._wrap else str(self._source)

    def __repr__(self) -> str:
        if isinstance(self._source, Board):
            return f"Graph.from_board('{self._source}', wrap={self._wrap!r})"
        if isinstance(self._source, str):
            return f"Graph.from_graph6({self._source!r})"
        return f"Graph({list(self._source)})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Graph) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, object]:
        return {"_source": self._source, "_wrap": self._wrap}

    def _key(self) -> frozenset[frozenset[Hashable]]:
        return frozenset(map(frozenset, self._edges()))


Position: TypeAlias = Board | Graph
PositionLike: TypeAlias = BoardLike | Graph


def as_position(position: PositionLike) -> Position:
    """Accept a graph, or a board in any of its forms."""
    return position if isinstance(position, Board | Graph) else as_board(position)


def check_wrap(wrap: Wrap | None) -> Wrap | None:
    """`wrap`, if it is one."""
    if wrap is not None and wrap not in WRAPS:
        raise InvalidOption(f"wrap is one of {', '.join(WRAPS)} or None, not {quote(wrap)}.")
    return wrap


def _as_pair(given: Any, error: type[InvalidBoard | IllegalMove]) -> Edge:
    try:
        one, other = [given] if isinstance(given, str | bytes) else islice(given, 3)
        hash((one, other))
    except (TypeError, ValueError):
        raise error(f"An edge is a pair of hashable vertices, not {quote(given)}.") from None
    return one, other


def _board_edges(board: Board, wrap: Wrap | None) -> Iterator[tuple[Cell, Cell]]:
    """Wrapping a side of one or two cells adds nothing."""
    rows, cols, cells = board._grid
    joins_rows, joins_cols = (
        wrap in (name, "both") and side > 2 for name, side in (("rows", rows), ("cols", cols))
    )
    at = -1
    while (at := cells.find(FREE, at + 1)) >= 0:
        row, col = divmod(at, cols)
        ends = [(row, col + 1)] + [(row, cols - 1)] * (joins_cols and col == 0)
        ends += [(row + 1, col)] + [(rows - 1, col)] * (joins_rows and row == 0)
        yield from (((row, col), end) for end in ends if board.is_free(end))
