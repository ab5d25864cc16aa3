"""`cramsolver table`."""

import re
from itertools import chain

import click

from cramsolver._cli.exits import exit_for
from cramsolver._cli.options import Search, format_option, search_options
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._errors import InvalidBoard, quote
from cramsolver._results import Solution
from cramsolver._table import Table, check_sides, solve_sizes

_SPAN = re.compile(r"\s*([0-9]{1,30})\s*(?:-\s*([0-9]{1,30})\s*)?")


@click.command("table")
@click.option("--rows", default="1-6", metavar="SIZES", help="Such as 4, 1-6 or 3,5,7-9.")
@click.option("--cols", default="1-6", metavar="SIZES", help="Likewise.  [default for both: 1-6]")
@click.option("--nimber", is_flag=True, help="Give nimbers, not just winners.")
@search_options
@format_option()
def command(rows: str, cols: str, nimber: bool, search: Search, output_format: str) -> None:
    """Solve the empty board of every size."""
    heights, widths = _parse_sides(rows, "rows"), _parse_sides(cols, "cols")
    with ProgressLine() as progress:
        job = search.job(search.solver(), "nimber" if nimber else "winner", progress.callback)
        solutions = solve_sizes(job, heights, widths, nimber)
        if output_format != "text":
            exit_for(print_solutions(solutions, output_format, progress))
        done: list[Solution] = []
        try:
            done.extend(solutions)
        finally:  # Ctrl-C must not lose the sizes that are solved
            progress.hide()
            unsolved = Solution(board="", misere=job.misere, status="timeout")
            rest = [unsolved] * (len(heights) * len(widths) - len(done))
            click.echo(Table(heights, widths, job.misere, nimber, (*done, *rest)))
        exit_for(solution.status for solution in done)


def _parse_sides(text: str, name: str) -> tuple[int, ...]:
    spans = []
    for part in text.split(","):
        span = _SPAN.fullmatch(part)
        if span is None or int(span[1]) > int(span[2] or span[1]):
            raise InvalidBoard(
                f"--{name} takes sizes such as 4, 1-6 or 3,5,7-9, not {quote(text)}."
            )
        spans.append(range(int(span[1]), int(span[2] or span[1]) + 1))
    return check_sides(chain(*spans), name)
