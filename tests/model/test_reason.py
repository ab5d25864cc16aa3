"""Each claim of the sentence is read back out of it, and held against brute force."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import xor

import pytest
from brute_force import BruteForce
from positions import ENDLESS, draw, scattered

import cramsolver as cram
from cramsolver._model.reason import reason


class Claims:
    """A method for each kind of reason. Its docstring is a pattern for the whole of the text."""

    def __init__(self, rows, misere):
        self.game, self.misere = BruteForce(rows), misere
        self.start = self.game.start
        self.value = self.game.value(self.start, misere)
        self.parts = sorted(self.game.parts(self.start), key=lambda part: part & -part)

    def check(self, text):
        """Return the kind of the reason."""
        warning = "Under misère play, the nimbers of regions do not combine by xor. "
        assert text.startswith(warning) == (self.misere and len(self.parts) > 1)
        for kind in KINDS:
            if found := re.fullmatch(getattr(self, kind).__doc__, text.removeprefix(warning)):
                getattr(self, kind)(*found.groups())
                return kind
        raise AssertionError(text)

    def after(self, name, position=None):
        move = cram.Move.parse(name)
        return self.game.options(position or self.start)[move.start, move.end]

    def nimber(self, position):
        return self.game.value(position, self.misere).nimber

    def over(self, outcome):
        r"""No move is left, so the player to move has (won|lost): .*"""
        assert not self.game.options(self.start)
        assert (outcome == "won") == (self.value.nimber != 0)

    def unknown(self):
        r"""It is not proved who wins\."""

    def sum(self, count, terms, total, rest):
        r"""The nimbers of the (\d+) regions combine by xor: (.*) = \*(\d+)(.*)"""
        nimbers = [int(term[1:]) for term in terms.split(" ⊕ ")]
        assert (self.misere, int(count)) == (False, len(self.parts))
        assert nimbers == list(map(self.nimber, self.parts))
        assert reduce(xor, nimbers) == int(total) == self.value.nimber
        assert ("runs out of moves first" in rest) == (total == "0")
        if turn := re.search(r"(\S+) turns \*(\d+) into \*(\d+)", rest):
            left = self.after(turn[1])
            [part] = [part for part in self.parts if part & ~left]
            assert (self.nimber(part), self.nimber(part & left)) == (int(turn[2]), int(turn[3]))
            assert self.nimber(left) == 0

    def last_move(self, move):
        r"""Playing (\S+) wins at once: .*"""
        assert (self.misere, self.game.options(self.after(move))) == (False, {})

    def count(self, count, who, outcome):
        r"""However .* exactly (\d+) more moves?, so the (.*) makes the last one and (\w+)\."""
        assert self.value.shortest == self.value.longest == int(count)
        assert (who == "player to move") == int(count) % 2
        assert ((who == "player to move") == (outcome == "wins")) == (self.value.nimber != 0)

    def mirror(self, move, example, image):
        r"""(?:The opponent|Playing (\S+)) wins by the mirror .* such as (\S+) with (\S+)\."""
        position = self.after(move) if move else self.start
        assert (self.misere, self.nimber(position)) == (False, 0)
        corners = cram.Move.parse(example).start, cram.Move.parse(image).end
        rows, cols = map(sum, zip(*corners, strict=True))
        self.after(image, self.after(example, position))
        for (start, end), left in self.game.options(position).items():
            assert tuple((rows - r, cols - c) for r, c in (end, start)) in self.game.options(left)

    def lost(self):
        r"""Whatever the player to move plays, .*"""
        assert self.value.nimber == 0

    def won(self):
        r"""The player to move is proved to win, .*"""
        assert self.value.nimber != 0

    def won_by(self, move):
        r"""Playing (\S+) wins: it leaves the opponent only moves that lose\."""
        assert self.nimber(self.after(move)) == 0
        assert self.game.options(self.after(move))

    def to_zero(self, nimber, move):
        r"""The position has the nimber \*(\d+), and (\S+) turns it into \*0\. .*"""
        assert (self.value.nimber, self.nimber(self.after(move))) == (int(nimber), 0)


KINDS = [name for name, method in vars(Claims).items() if name[0] != "_" and method.__doc__][1:]


def positions():
    for seed in range(240):
        rng = random.Random(seed)
        height, width = rng.randint(1, 5), rng.randint(1, 5)
        rows = scattered(seed, height, width, rng.randint(0, min(height * width, 15)))
        yield rows
        cells = [(r, c) for r in range(height) for c in range(width) if rows[r][c] == "."][:8]
        images = [(height - 1 - r, width - 1 - c) for r, c in cells]
        yield draw([*cells, *images, (height, width)], height + 1, width + 1)


def with_gaps(analysis, rng):
    """What a time limit may leave of an analysis."""
    gaps = {name: None for name in ("nimber", "shortest", "longest") if rng.random() < 0.5}
    if rng.random() < 0.4:
        gaps |= {"move": None, "moves": [replace(value, wins=None) for value in analysis.moves]}
        gaps |= {"winner": None} if rng.random() < 0.3 else {}
    regions = [replace(r, nimber=None) if rng.random() < 0.3 else r for r in analysis.regions]
    return replace(analysis, regions=tuple(regions), **gaps)


def test_every_claim_is_true_of_whole_and_partial_analyses():
    seen, rng = Counter(), random.Random(1)
    for rows in positions():
        for misere in False, True:
            claims, analysis = Claims(rows, misere), cram.analyze("|".join(rows), misere=misere)
            assert claims.check(reason(analysis)) not in ("unknown", "won")
            seen.update(claims.check(reason(with_gaps(analysis, rng))) for _ in range(2))
    assert set(seen) == set(KINDS)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("....#..#....", "*2 ⊕ *1 ⊕ *2 = *1, and f1-g1 turns *1 into *0"),
        ("..#" * 9, "the 9 regions combine by xor to *1, and a1-b1 turns *1 into *0"),
        ("4x4", "The opponent wins by the mirror strategy"),
        ("4x5", "Playing c2-c3 wins by the mirror strategy"),
        ("100x101", "such as a1-b1 with cv100-cw100"),
        ("1x4", "Playing b1-c1 wins at once"),
        ("2x2", "exactly 2 more moves"),
    ],
)
def test_the_simplest_reason_is_given(board, words):
    assert words in reason(cram.analyze(board))


def test_an_unsolved_board_gets_no_reason():
    assert reason(cram.analyze(ENDLESS, timeout=0)) == "It is not proved who wins."
