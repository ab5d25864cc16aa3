"""Proofs: `pytest bench/test_proofs.py -s`."""

import time

import pytest
from measure import measure_command

import cramsolver as cram


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


@pytest.mark.parametrize(
    ("board", "misere"),
    [("5x7", False), ("5x8", False), ("3x15", False), ("6x7", False), ("6x6", True), ("4x9", True)],
)
def test_proving_costs_under_three_times_solving(benchmark, tmp_path, board, misere):
    """Each from an empty table, so the proof's time includes its search and its file."""
    path, options = tmp_path / "proof.gz", {"misere": misere, "threads": 1}
    solving = min(timed(cram.nimber, board, **options)[1] for _ in range(2))
    proof = benchmark.pedantic(cram.prove, (board, path), options | {"nimber": True}, rounds=2)
    proving = benchmark.stats["min"]
    print(
        f"\n{proof} Solved in {solving:.2f} s, proved in {proving:.2f} s: "
        f"{proving / solving:.1f}x. {proof.claims:,} claims, {path.stat().st_size >> 10:,} KB."
    )
    assert proving < 3 * solving


def test_checking_6x7_takes_under_a_minute_and_2_gb(benchmark, tmp_path):
    path = tmp_path / "6x7.proof.gz"
    proof = cram.prove("6x7", path, nimber=True)
    arguments = ["verify", path, "--threads", "1"], tmp_path / "output"
    seconds, megabytes = benchmark.pedantic(measure_command, arguments)
    print(f"\n{proof.claims:,} claims checked on one thread in {seconds:.1f} s, {megabytes:.0f} MB")
    assert seconds < 60
    assert megabytes < 2048
