"""Graphs as nauty and NetworkX have them."""

import io

import networkx as nx
import pytest

import cramsolver as cram
from cramsolver import Graph


@pytest.mark.parametrize("write", [nx.to_graph6_bytes, nx.to_sparse6_bytes])
def test_both_formats_read_as_networkx_writes_them(write):
    for order in *range(1, 19), 32, 33, 62, 63, 64, 70:  # padding differs about powers of two
        for density in 0.1, 0.4, 1:
            graph = nx.gnp_random_graph(order, density, seed=order)
            for _ in range(2):
                assert Graph.from_graph6(write(graph)) == Graph(graph)
                graph.remove_edges_from(list(graph.edges(order - 1)))


def test_sparse6_is_read_as_its_specification_gives_it(cli, tmp_path):
    assert Graph.from_graph6(":Fa@x^").moves() == [(0, 1), (0, 2), (1, 2), (5, 6)]
    (tmp_path / "a.s6").write_text(":Fa@x^\nBw\n")
    for way in [f"--file={tmp_path / 'a.s6'}"], ["--file=-", "--input-format=sparse6"]:
        first, second = cli("solve", *way, "--nimber", input=":Fa@x^\nBw\n").stdout.splitlines()
        assert (first[:7], first[-9:], second[-9:]) == (":Fa@x^:", "Nimber 0.", "Nimber 1.")


def test_sparse6_may_repeat_an_edge_but_not_loop():
    graphs = nx.MultiGraph([(0, 1), (0, 1), (1, 2)]), nx.Graph([(0, 1), (1, 1)]), nx.path_graph(4)
    text = b"".join(map(nx.to_sparse6_bytes, graphs)) + b";Bc\n&BP_\n"
    twice, loop, path, *others = cram.solve_many(cram.read_boards(io.BytesIO(text)), nimber=True)
    assert (twice.board.moves(), path.nimber) == ([(0, 1), (1, 2)], 2)
    assert "line 2: the edge (1, 1) joins a vertex to itself" in loop.error
    assert ["copyg -s" in other.error for other in others] == [True, True]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_any_networkx_graph_gives_each_edge_once(kind):
    a, b, c = (0, 0), (0, 1), (0, 2)
    graph = kind([(a, b), (a, b), (b, a), (b, c, {"weight": 2})])
    for given in graph, graph.edges, graph.edges():
        assert Graph(given).moves() == [(a, b), (b, c)]


def test_vertices_that_are_pairs_are_never_taken_for_edges():
    grid = nx.Graph([((1, 2), (1, 3))])
    for view in grid.adj, grid.nodes, dict(grid.adj):
        with pytest.raises(cram.InvalidBoard, match="a whole NetworkX graph"):
            Graph(view)
    with pytest.raises(cram.InvalidBoard, match=r"Graph\(\.\.\.\)"):
        cram.nimber(grid)
