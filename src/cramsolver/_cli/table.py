"""`cramsolver table`."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, product

import click

from cramsolver._cli.exits import exit_for
from cramsolver._cli.options import ONCE, Search, format_option, search_options, wrap_option
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._errors import InvalidBoard, InvalidOption, quote
from cramsolver._extras import require_extra
from cramsolver._model.graph import Wrap
from cramsolver._model.results import Solution
from cramsolver._model.table import Table
from cramsolver._solving.sizes import check_sides, fill_in, solve_sizes
from cramsolver._system.sigterm import Terminated

_SPAN = re.compile(r"\s*([0-9]{1,30})\s*(?:-\s*([0-9]{1,30})\s*)?")
_PLOT_SECONDS = 1  # the least wait for a pipe that takes the heat map
_SIDES_HELP = "Such as 4, 1-6 or 3,5,7-9.  [default: 1-6]"
_GRIDS: dict[str, Callable[[Table], str]] = {
    "text": str,
    "markdown": Table.to_markdown,
    "latex": Table.to_latex,
}


@click.command("table")
@click.option("--rows", default="1-6", metavar="SIZES", help=_SIDES_HELP)
@click.option("--cols", default="1-6", metavar="SIZES", help=_SIDES_HELP)
@click.option("--nimber", is_flag=True, help="Give nimbers, not just winners.")
@click.option(
    "--plot",
    **ONCE,
    type=click.Path(dir_okay=False),
    metavar="FILE",
    help="Also save a heat map, as .png, .svg or .pdf. It needs the extra 'plot'.",
)
@wrap_option
@search_options
@format_option("markdown", "latex")
def command(
    rows: str,
    cols: str,
    nimber: bool,
    plot: str | None,
    wrap: Wrap | None,
    search: Search,
    output_format: str,
) -> None:
    """Solve the empty board of every size."""
    heights, widths = _parse_sides(rows, "rows"), _parse_sides(cols, "cols")
    if plot is not None:
        _check_plot(plot)
    total = len(heights) * len(widths)
    with ProgressLine(total, search.progress) as progress:
        job = search.job(search.solver(), "nimber" if nimber else "winner", progress.callback)
        if wrap:
            job.check_for_graphs()
        done: list[Solution] = []

        def solve() -> Iterator[Solution]:
            try:
                yield from _kept(
                    progress.count(solve_sizes(job, heights, widths, nimber, wrap)), done
                )
            except (KeyboardInterrupt, Terminated):
                rest = fill_in(job, [*product(heights, widths)], [*done], nimber, wrap)
                yield from (solution for solution in _kept(rest, done) if solution.winner)
                raise

        try:
            if output_format in _GRIDS:
                deque(solve(), maxlen=0)
            else:
                print_solutions(solve(), output_format, progress)
        finally:  # however the run ends, the sizes that are solved are shown
            progress.hide()
            rest = [Solution(board="", misere=job.misere, status="timeout")] * (total - len(done))
            table = Table(heights, widths, job.misere, nimber, (*done, *rest), wrap)
            if output_format in _GRIDS:
                click.echo(_GRIDS[output_format](table))
            if plot is not None:
                table._plot(
                    plot, None if search.timeout is None else max(search.timeout, _PLOT_SECONDS)
                )
    exit_for(solution.status for solution in done)


def _kept(solutions: Iterator[Solution], done: list[Solution]) -> Iterator[Solution]:
    for solution in solutions:
        done.append(solution)
        yield solution


def _check_plot(path: str) -> None:
    """Fail now, and not after hours of search."""
    require_extra("plot", "--plot", "matplotlib")
    from cramsolver._picture.heat_map import format_of

    format_of(path)
    folder = os.path.dirname(os.path.realpath(path))
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise InvalidOption(f"--plot cannot write in the folder {folder!r}.")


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
