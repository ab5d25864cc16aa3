"""The proofs that come with docs/results.md."""

import gzip
import re
from pathlib import Path

import cramsolver as cram

DOCS = Path(__file__).parents[2] / "docs"


def linked_proofs():
    """The file, the nimber and the claims that the page gives for each board."""
    row = r"^\| (\w+) \| (\d+) \|.*\[([\d,]+)\]\((results/\S+)\)"
    found = re.findall(row, (DOCS / "results.md").read_text(encoding="utf-8"), re.MULTILINE)
    return {
        board: (DOCS / path, int(n), int(claims.replace(",", "")))
        for board, n, claims, path in found
    }


def test_each_proof_states_what_the_page_says():
    proofs = linked_proofs()
    assert {path for path, _, _ in proofs.values()} == set((DOCS / "results").iterdir())
    for board, (path, nimber, claims) in proofs.items():
        lines = gzip.decompress(path.read_bytes()).decode().splitlines()
        assert lines[1:4] == ["rule misere", f"board {board}", f"nimber {nimber}"]
        assert lines[-1] == f"end {claims}"


def test_the_proof_of_misere_4x10_holds():
    path, nimber, _ = linked_proofs()["4x10"]
    proof = cram.verify(path)
    assert (str(proof.board), proof.misere, proof.nimber) == ("4x10", True, nimber)
