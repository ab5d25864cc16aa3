"""Other solvers, run beside ours. Each reports its own search time, without its start-up."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

import cramsolver as cram

DATABASE_CELLS = 28  # the most in the box of igsolve's endgame database
UNITS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}


class Run(NamedTuple):
    nimber: int
    seconds: float
    nodes: int | None = None


def output_of(*command: object, **environment: str) -> str:
    words = [str(word) for word in command]
    return subprocess.check_output(words, text=True, env=os.environ | environment)


def igsolve(size: str, database: bool = False) -> Run:
    """Beling's solver, with the short side as rows. It takes empty rectangles only."""
    if not shutil.which("igsolve"):
        pytest.skip("igsolve is not on PATH")
    rows, cols = sorted(map(int, size.split("x")))
    options = ["--tt", "hash-map", "--edb_segments", int(database)]
    board = ["-r", rows, "-c", cols, "--edb-cols", DATABASE_CELLS // rows]
    output = output_of("igsolve", *options, "cram", *board)
    if built := re.search(r"total: (\S+)", output):
        print(f"\nThe database took {built[1]} to build.", end="")
    found = re.search(r"initial position: (\d+)\s+Calculation time: ([\d.]+)(\S+)", output)
    assert found, output
    return Run(int(found[1]), float(found[2]) * UNITS[found[3]])


class Experiment:
    """The one-file kernel that sets our speed floor. It is compiled for each number of rows."""

    def __init__(self, folder: Path) -> None:
        reference = os.environ.get("CRAMSOLVER_REFERENCE_DIR")
        if not reference:
            pytest.skip("CRAMSOLVER_REFERENCE_DIR is not set")
        self.source, self.folder = Path(reference, "experiments/nimber_kernel.cpp"), folder

    def __call__(self, text: str) -> Run:
        board = cram.Board.parse(text)
        program = self.folder / f"rows{board.rows}"
        if not program.exists():
            flags = ["-O3", "-march=native", "-std=c++20", "-pthread"]
            # Its AVX-512 code needs extensions that the first such CPUs lack.
            if "__GFNI__" not in output_of("c++", *flags, "-dM", "-E", "-xc++", os.devnull):
                flags.append("-mno-avx512f")
            output_of("c++", *flags, f"-DROWS={board.rows}", self.source, "-o", program)
        words = output_of(program, text if "|" in text else board.cols, T="1").split()
        return Run(int(words[1]), float(words[2]))
