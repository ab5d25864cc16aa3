"""Trains the models that order options, and writes csrc/ordering/model_weights.cpp.

    python bench/ordering/train.py

Each round searches seeded positions under the model of the round before, and fits a new model to
the tests that were made. Needs CMake, a C++ compiler and NumPy.
"""

import itertools
import random
import subprocess
import tempfile
from pathlib import Path

import network
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
WEIGHTS = ROOT / "csrc/ordering/model_weights.cpp"

# No benchmark is among the positions: each lacks cells, and the benchmarks have other seeds.
BOXES = [
    (3, 14),
    (3, 16),
    (3, 17),
    (4, 10),
    (4, 11),
    (4, 12),
    (5, 8),
    (5, 9),
    (5, 10),
    (6, 7),
    (6, 8),
    (7, 7),
]

# The positions, the nodes for each, and the steps of the fit.
ROUNDS = [(24, 50_000, 3_000), (24, 200_000, 8_000), (36, 400_000, 30_000)]
NOISE = network.UNIT


def positions(count: int, seed: str) -> list[str]:
    """Boxes with one to five cells taken, mostly at the rim."""
    rng = random.Random(seed)
    diagrams = []
    for i in range(count):
        rows, cols = BOXES[i % len(BOXES)]
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        odds = [4 if row in (0, rows - 1) or col in (0, cols - 1) else 1 for row, col in cells]
        taken = set(rng.choices(cells, odds, k=rng.randint(1, 5)))
        marks = (".#"[cell in taken] + "|" * (cell[1] == cols - 1) for cell in cells)
        diagrams.append("".join(marks))
    return diagrams


def build_collector(folder: Path) -> Path:
    options = ["-DCMAKE_BUILD_TYPE=Release", "-DCRAMSOLVER_PYTHON=OFF", "-DCRAMSOLVER_TRAINER=ON"]
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, *options], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", "2"], check=True)
    return folder / "collect"


def collect(
    collector: Path, rule: str, weights: network.Weights, diagrams: list[str], nodes: int
) -> NDArray[np.int32]:
    with tempfile.TemporaryDirectory() as folder:
        model, samples = Path(folder, "model"), Path(folder, "samples")
        weights.tofile(model)
        command = [str(word) for word in (collector, rule, model, samples, nodes, NOISE)]
        subprocess.run(
            command, input="\n".join(diagrams), text=True, check=True, stdout=subprocess.DEVNULL
        )
        return np.fromfile(samples, np.int32).reshape(-1, network.SAMPLE_WIDTH)


def train(collector: Path, rule: str) -> network.Weights:
    weights = network.by_size()
    for number, (count, nodes, steps) in enumerate(ROUNDS, 1):
        samples = collect(collector, rule, weights, positions(count, f"train {number}"), nodes)
        print(f"{rule}, round {number}: {len(samples):,} samples", flush=True)
        weights = network.fit(samples, steps)
    return weights


def definition(name: str, weights: network.Weights) -> str:
    rows = [", ".join(map(str, row)) for row in weights[:-2].reshape(-1, network.HIDDEN)]
    ends = np.cumsum([0, network.TRAITS, network.PARITIES, network.CASE_ROWS])
    tables = ["".join(f"  {{{row}}},\n" for row in rows[a:b]) for a, b in itertools.pairwise(ends)]
    body = "".join(f" {{\n{table} }},\n" for table in tables)
    body += "".join(f" {{{row}}},\n" for row in rows[-2:])
    return f"const Model {name} = {{\n{body} {weights[-2]}, {weights[-1]}}};\n"


def write_weights(normal: network.Weights, misere: network.Weights) -> None:
    WEIGHTS.write_text(
        "// Written by bench/ordering/train.py.\n"
        '#include "ordering/model.hpp"\n\nnamespace cram {\n\n// clang-format off\n'
        f"{definition('kNormalModel', normal)}\n{definition('kMisereModel', misere)}"
        "// clang-format on\n\n}  // namespace cram\n"
    )


if __name__ == "__main__":
    collector = build_collector(ROOT / "build/ordering")
    write_weights(train(collector, "normal"), train(collector, "misere"))
