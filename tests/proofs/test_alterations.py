"""However a proof is altered, what the checker accepts is true, and a second checker agrees."""

import gzip
import random
import re
from collections import Counter

import pytest
from plain_checker import PlainProof
from positions import scattered

import cramsolver as cram

BOARDS = ["1x9", "1x12", "2x5", "2x6", "3x3", "3x4", "....#...|.#..#..#", "..#..|.....|#...#"]
BOARDS += ["|".join(scattered(seed, 4, 4, 13)) for seed in range(6)]
RESULTS = ["winner first", "winner second", *(f"nimber {n}" for n in range(5))]


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    """The lines of proofs that have claims, without their last."""
    path, found = tmp_path_factory.mktemp("proofs") / "proof.gz", []
    for board in BOARDS:
        for misere, nimber in (False, False), (False, True), (True, False), (True, True):
            if cram.prove(board, path, misere=misere, nimber=nimber, threads=1).claims:
                found.append(gzip.decompress(path.read_bytes()).decode().splitlines()[:-1])
    return found


def change_a_value(lines, rng):
    place = rng.randrange(4, len(lines))
    diagrams, _, value = lines[place].rpartition(" ")
    lines[place] = f"{diagrams} {int(value) ^ rng.randint(1, 3)}"


def change_the_result(lines, rng):
    lines[3] = rng.choice([result for result in RESULTS if result != lines[3]])


def forge_a_result(lines, rng):
    """Change the largest claim, and the result to what then follows from it."""
    place = max(range(4, len(lines)), key=lambda i: lines[i].count(".") + lines[i].count("o"))
    diagrams, _, value = lines[place].rpartition(" ")
    lines[place] = f"{diagrams} {int(value) ^ rng.randint(1, 3)}"
    forged = PlainProof(text_of(lines))
    value = forged.value(forged.board)
    lines[3] = "winner first" if value is None else f"nimber {value}"


def drop_a_claim(lines, rng):
    del lines[rng.randrange(4, len(lines))]


def change_the_board(lines, rng):
    lines[2] = f"board {rng.choice([board for board in BOARDS if lines[2] != f'board {board}'])}"


def change_the_rule(lines, _):
    lines[1] = "rule misere" if lines[1] == "rule normal" else "rule normal"


def change_a_cell(lines, rng):
    place = rng.randrange(4, len(lines))
    line = lines[place]
    at = rng.choice([i for i, mark in enumerate(line) if mark in ".o#"])
    lines[place] = line[:at] + rng.choice(".o#".replace(line[at], "")) + line[at + 1 :]


def text_of(lines):
    """With the count put right, which would otherwise give a dropped claim away."""
    return "\n".join([*lines, f"end {len(lines) - 4}\n"])


@pytest.mark.parametrize(
    "alter",
    [
        change_a_value,
        change_the_result,
        forge_a_result,
        drop_a_claim,
        change_the_board,
        change_the_rule,
        change_a_cell,
    ],
)
def test_no_false_statement_is_accepted(alter, proofs, tmp_path):
    path, solver, outcomes = tmp_path / "altered", cram.Solver(threads=2), Counter()
    for seed in range(150):
        rng = random.Random(seed)
        lines = list(rng.choice(proofs))
        alter(lines, rng)
        path.write_text(text_of(lines))
        plain = PlainProof(text_of(lines))
        try:
            solver.verify(path)
        except cram.InvalidProof as error:
            line, why = re.search(r", line (\d+): (.*)", str(error)).groups()
            if not why.startswith(("a diagram", "in normal play", "this position was")):
                assert int(line) == plain.first_failing_line(), seed
                outcomes["does not follow"] += 1
        else:
            assert plain.is_true(), seed
            assert plain.first_failing_line() is None, seed
    assert outcomes["does not follow"] >= 10  # not all were turned away for their syntax


def test_unaltered_proofs_hold_for_the_second_checker(proofs):
    assert len(proofs) > 40
    for lines in proofs:
        plain = PlainProof(text_of(lines))
        assert plain.first_failing_line() is None
        assert plain.is_true()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_cut_file_is_refused(pack, proofs, tmp_path):
    path, rng = tmp_path / "cut", random.Random(0)
    for _ in range(75):
        data = pack(text_of(rng.choice(proofs)).encode())
        path.write_bytes(data[: rng.randrange(len(data) - 1)])  # the last line end is optional
        with pytest.raises(cram.InvalidProof):
            cram.verify(path)
