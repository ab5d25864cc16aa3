"""Imports point one way: up the table of modules in docs/development.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "cramsolver"


def test_each_module_loads_only_those_listed_before_it():
    page = (ROOT / "docs" / "development.md").read_text(encoding="utf-8")
    order = re.findall(r"`(_\w+)/?`", " ".join(re.findall(r"^\| (`_.*?) \|", page, re.MULTILINE)))
    files = [path for path in PACKAGE.rglob("*.py") if not path.match("cramsolver/__*__.py")]
    layers = {path: path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in files}
    assert sorted(order) == sorted(set(layers.values()))
    for path, layer in layers.items():
        for statement in ast.parse(path.read_bytes()).body:
            if isinstance(statement, ast.ImportFrom) and statement.module.startswith("cramsolver."):
                used = statement.module.split(".")[1]
                assert order.index(used) <= order.index(layer), f"{path} imports {used}"
