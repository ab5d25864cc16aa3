"""A block prints as its solutions would, one by one."""

import io

import pytest

import cramsolver as cram
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._model.block import Block
from cramsolver._solving.batch import solve_arrivals

BOARDS = "2x2\n1x1\n3x4\n4x3\n..#|...\n.#..|\n1x2\n"


@pytest.mark.parametrize("output_format", ["text", "json", "csv"])
@pytest.mark.parametrize("nimber", [False, True])
def test_a_block_prints_as_its_solutions(output_format, nimber, misere, capsys):
    job = cram.Solver(threads=1)._job("nimber", misere)
    solved = list(solve_arrivals(job, cram.read_boards(io.StringIO(BOARDS)), nimber))
    assert isinstance(solved[0], Block)
    print_solutions(solved, output_format, ProgressLine())
    together = capsys.readouterr().out
    each = [s for item in solved for s in (item if isinstance(item, Block) else [item])]
    print_solutions(each, output_format, ProgressLine())
    assert together == capsys.readouterr().out
    assert together.count("\n") == BOARDS.count("\n") + (output_format == "csv")
