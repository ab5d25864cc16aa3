"""The examples run as written: `pycon` blocks as doctests, and `console` blocks as commands.

In expected output, `...` stands for any text. Blocks marked `sh` are not run.
"""

import doctest
import os
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [
    "README.md",
    "docs/usage.md",
    "docs/python.md",
    "docs/analysis.md",
    "docs/playing.md",
    "docs/gamemaster.md",
    "docs/checkpoints.md",
    "docs/batches.md",
    "docs/graphs.md",
    "docs/pictures.md",
    "docs/proofs.md",
]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def prose(path):
    return re.sub(r"^ *```.*?^ *```$", "", path.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(path):
    targets = re.findall(r'(?:\]\(|<img src=")([^)"\s]+)', prose(path))
    return [target for target in targets if "://" not in target]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_command_examples(page, cli):
    examples = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    assert examples
    for example in examples:
        command, _, expected = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "cramsolver"
        output = cli(*arguments).output
        if not doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS):
            assert output == expected, command


@pytest.mark.parametrize(
    "page", sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")]), ids=os.path.basename
)
def test_links_lead_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= set(
        links(ROOT / "README.md")
    )
