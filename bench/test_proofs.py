"""Proofs."""

from functools import partial
from timeit import repeat

import pytest
from measure import measure_command

import cramsolver as cram


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("proofs")


@pytest.mark.parametrize(
    ("board", "misere", "rounds"),
    [("5x8", False, 3), ("3x15", False, 3), ("6x7", False, 1), ("6x6", True, 3), ("4x9", True, 3)],
)
def test_proving_against_solving(folder, board, misere, rounds):
    """Each from an empty table, so the proof's time includes its search and its file."""
    path, options = folder / f"{board}.proof.gz", {"misere": misere, "threads": 1}
    solving = min(repeat(lambda: cram.nimber(board, **options), number=1, repeat=rounds))
    proofs = []
    prove = partial(cram.prove, board, path, nimber=True, **options)
    proving = min(repeat(lambda: proofs.append(prove()), number=1, repeat=rounds))
    proof = proofs[0]
    print(
        f"\n{proof} Solved in {solving:.2f} s, proved in {proving:.2f} s: "
        f"{proving / solving:.1f}x. {proof.claims:,} claims, {path.stat().st_size >> 10:,} KB."
    )
    assert proving < (10 if misere else 5) * solving  # a misère proof has no stand-ins


def test_checking_6x7_takes_under_a_minute_and_2_gb(folder):
    path = folder / "6x7.proof.gz"
    if not path.exists():
        cram.prove("6x7", path, nimber=True)
    seconds, megabytes = measure_command(["verify", path], folder / "output")
    print(f"\n{(folder / 'output').read_text()}Checked in {seconds:.1f} s and {megabytes:.0f} MB.")
    assert seconds < 60
    assert megabytes < 2048
