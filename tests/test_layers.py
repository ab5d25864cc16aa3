"""Imports and includes point one way: up the tables of docs/architecture.md."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE, CORE = ROOT / "src" / "cramsolver", ROOT / "csrc"


def listed(heading):
    """The names in the first column of the table under that heading."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"`(\w+)/?`", " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)))


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def imports():
    """What each module imports of the package: at its top, in a function, or only for types."""
    paths = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    known, found = {*paths, "cramsolver._core"}, {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names} & known
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{name} has a relative import"
                members = (f"{node.module}.{alias.name}" for alias in node.names)
                found[name] |= {m if m in known else node.module for m in members} & known
    return found


def includes():
    def of(path):
        return set(re.findall(r'^#include "(\w+/[\w./]+)"', path.read_text("utf-8"), re.MULTILINE))

    return {path.relative_to(CORE).as_posix(): of(path) for path in CORE.rglob("*.?pp")}


def check_order(uses, layer_of, order):
    assert sorted(order) == sorted({layer_of(name) for name in set(uses).union(*uses.values())})
    for name, used in uses.items():
        for other in used:
            assert order.index(layer_of(other)) <= order.index(layer_of(name)), (name, other)
    TopologicalSorter(uses).prepare()  # raises for a cycle, within a layer too


def test_each_module_imports_only_those_listed_before_it():
    uses = imports()
    del uses["cramsolver.__main__"]
    check_order(uses, lambda name: [*name.split("."), "__init__"][1], listed("The Python layer"))


def test_each_folder_of_the_core_includes_only_those_listed_before_it():
    check_order(includes(), lambda name: name.split("/")[0], listed("The core"))


def test_the_checker_includes_nothing_of_the_search():
    used = set().union(*(used for name, used in includes().items() if name.startswith("proof/")))
    assert {name.split("/")[0] for name in used} <= {"proof"}


def test_the_headers_that_are_compiled_for_each_instruction_set_stand_apart():
    # Any other header that they brought in would be compiled for the wide target: isa/kernel.cpp.
    for name, used in includes().items():
        if name == "isa/kernel.cpp":
            continue
        text, is_per_isa = (CORE / name).read_text("utf-8"), name.endswith(".isa.hpp")
        assert ("namespace cram::CRAM_ISA" in text) == is_per_isa, name
        assert all(other.endswith(".isa.hpp") == is_per_isa for other in used), name
        assert not (is_per_isa and "#include <" in text), name
