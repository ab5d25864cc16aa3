"""`cramsolver solve`."""

from collections.abc import Iterator

import click

from cramsolver._cli.exits import exit_for
from cramsolver._cli.options import Search, format_option, search_options
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._results import Solution
from cramsolver._solve import solve_or_report


@click.command("solve", no_args_is_help=True)
@click.argument("boards", metavar="BOARD...", nargs=-1, required=True)
@click.option("--nimber", is_flag=True, help="Find the nimber too.")
@click.option("--cold", is_flag=True, help="Empty the table before each board, for benchmarks.")
@search_options
@format_option()
def command(
    boards: tuple[str, ...], nimber: bool, cold: bool, search: Search, output_format: str
) -> None:
    """Say who wins each board, and with which move.

    A BOARD is a size such as 5x7, or a diagram such as ..#/... with . free and # taken.
    """
    solver = search.solver()
    with ProgressLine() as progress:
        job = search.job(solver, "nimber" if nimber else "winner", progress.callback)

        def solutions() -> Iterator[Solution]:
            for board in boards:
                if cold:
                    solver.clear()
                yield solve_or_report(job, board, nimber)

        exit_for(print_solutions(solutions(), output_format, progress))
