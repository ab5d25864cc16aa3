"""The top of a split search, driven at random and without Dask."""

import random

import pytest

import cramsolver as cram
from cramsolver import _core
from cramsolver._cluster import tree


def new_engine():
    return _core.Engine(1, 1 << 24, _core.kernels()[-1])


def has_value(board, value, query, chance, learner):
    """Split half of the leaves that come up, and give the rest to an engine with its own table."""
    client, worker = new_engine(), new_engine()

    def publish(subgame, values):
        learner.learn(_core.fact(subgame, values, 1000, query))

    top = tree.Tree(client, query, publish)
    root = [client.terms(board._grid, query)]
    while (found := top.find(root, value)) not in (0, []):
        if leaves := top.leaves(found):
            subgame, target = chance.choice(sorted(leaves, key=leaves.get)[-3:])
            if chance.random() < 0.4:
                top.split(subgame)
            else:
                top.narrow(subgame, worker.narrow(subgame, target, query))
    return found == 0


@pytest.mark.parametrize("alphabeta", [False, True], ids=["nimber", "alphabeta"])
@pytest.mark.parametrize("light", [0, 200])
def test_any_way_of_splitting_gives_the_value(misere, alphabeta, light, monkeypatch):
    monkeypatch.setattr(tree, "LIGHT", light)
    chance, learner = random.Random(light), new_engine()
    for _ in range(12):
        rows, cols = chance.choice([(4, 4), (3, 6), (2, 9), (4, 5)])
        drawing = ["".join(chance.choices(".#", (7, 1), k=cols)) for _ in range(rows)]
        board = cram.Board.parse("|".join(drawing))
        nimber = cram.nimber(board, misere=misere)
        query = _core.Query(misere=misere, alphabeta=alphabeta, shortcuts=chance.random() < 0.5)
        for value in {0, 1} if alphabeta else {0, 1, nimber, nimber + 1}:
            assert has_value(board, value, query, chance, learner) == (value == nimber), board
        assert learner.wins(board._grid, query) == (nimber != 0), board
