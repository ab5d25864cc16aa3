import subprocess
import sys
from importlib import resources

import pytest


def test_the_package_ships_its_types():
    files = resources.files("cramsolver")
    assert (files / "py.typed").is_file()
    assert (files / "_core.pyi").is_file()


@pytest.mark.parametrize(
    ("program", "needed"),
    [
        ("import cramsolver; cramsolver.analyze('3x4')", set()),
        (
            "from cramsolver._cli import main\n"
            "try: main(['table', '--rows', '1-3'])\n"
            "except SystemExit: pass",
            {"click"},
        ),
    ],
    ids=["library", "command"],
)
def test_heavy_libraries_load_only_when_needed(program, needed):
    program += "\nimport sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert loaded & {"click", "rich", "numpy", "matplotlib", "dask"} == needed
