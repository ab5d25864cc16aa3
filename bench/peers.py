"""Other solvers, run beside ours. Each reports its own search time, without its start-up."""

import json
import re
import subprocess
import sys
from pathlib import Path

import timed
from timed import Run

UNITS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}

# By the rows of the board. The database holds the first 32 cells of a box of so many columns.
DATABASE_COLS = {3: 10, 4: 8, 5: 6, 6: 6}


def igsolve(size: str, folder: Path, limit: float) -> Run:
    """Beling's solver, with the short side as rows. It takes empty rectangles only.

    It keeps its endgame databases in `folder`. Building one counts for neither time nor limit.
    """
    rows, cols = sorted(map(int, size.split("x")))
    share_database(folder / f"igsolve_enddb_{DATABASE_COLS[rows]}cols", rows, cols)
    options = f"--tt hash-map --edb_segments 1 cram -r {rows} -c {cols}"
    command = ["igsolve", *options.split(), "--edb-cols", str(DATABASE_COLS[rows])]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any(line.startswith("Searching") for line in process.stdout)
            process.wait(limit)
        except subprocess.TimeoutExpired:
            return Run(None, limit)
        finally:
            process.kill()
        output = process.stdout.read()
    found = re.search(r"initial position: (\d+)\s+Calculation time: ([\d.]+)(\S+)", output)
    assert found, output
    return Run(int(found[1]), float(found[2]) * UNITS[found[3]])


def share_database(folder: Path, rows: int, cols: int) -> None:
    """igsolve would build the same database again for each length of board."""
    for file in folder.glob(f"Cram*x{rows}-*/*.edb"):
        link = folder / re.sub(r"^Cram\d+", f"Cram{cols}", file.parent.name)
        if not link.exists():
            link.symlink_to(file.parent.name)


def output_of(python: str, *arguments: str) -> bytes:
    """Another interpreter ignores PYTHONPATH, or it might import this checkout."""
    isolation = [] if python == sys.executable else ["-E"]
    return subprocess.check_output([python, *isolation, *arguments])


def under(python: str, board: str, question: str = "nimber", **options: object) -> Run:
    """The cramsolver that is installed for this interpreter, with the options of timed.py."""
    flags = [
        f"--{'no-' * (not value)}{name}" if isinstance(value, bool) else f"--{name}={value}"
        for name, value in options.items()
    ]
    return Run(**json.loads(output_of(python, timed.__file__, question, board, *flags)))
