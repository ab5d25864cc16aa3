"""`cramsolver solve`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import chain

import click

from cramsolver._cli.exits import exit_for
from cramsolver._cli.options import Search, format_option, search_options
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._errors import InvalidBoard, InvalidOption, TooLarge
from cramsolver._files.detect import Format
from cramsolver._files.reader import READERS, read_boards
from cramsolver._model.board import BoardLike
from cramsolver._model.unreadable import Unreadable
from cramsolver._solving.batch import each_board, solve_each
from cramsolver._solving.solver import Solver


@click.command("solve", no_args_is_help=True)
@click.argument("boards", metavar="[BOARD]...", nargs=-1)
@click.option(
    "--file",
    "files",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    metavar="PATH",
    multiple=True,
    help="Read boards from a text, CSV, JSON or MCGS file, or with - from standard input.",
)
@click.option(
    "--input-format",
    type=click.Choice(list(READERS), case_sensitive=False),
    help="[default: found from the file's name and content]",
)
@click.option("--nimber", is_flag=True, help="Find the nimber too.")
@click.option("--cold", is_flag=True, help="Empty the table before each board, for benchmarks.")
@search_options
@format_option()
def command(
    boards: tuple[str, ...],
    files: tuple[str, ...],
    input_format: Format | None,
    nimber: bool,
    cold: bool,
    search: Search,
    output_format: str,
) -> None:
    """Say who wins each board, and with which move.

    A BOARD is a size such as 5x7, or a diagram such as ..#/... with . free and # taken.
    """
    if not boards and not files:
        raise click.UsageError("Give a BOARD, or --file PATH.")
    if input_format and not files:
        raise InvalidOption("--input-format describes a file, so it needs --file.")
    if cold and search.scheduler is not None:
        raise InvalidOption("--cold takes the boards one by one, so it cannot go with --scheduler.")
    solver = search.solver()
    with ProgressLine(total=None if files else len(boards)) as progress:
        job = search.job(solver, "nimber" if nimber else "winner", progress.callback)
        entries: Iterator[BoardLike | Unreadable] = chain(boards, _read(files, input_format))
        if cold:
            entries = _clearing(solver, entries)
        with closing(solve_each(job, entries, nimber)) as solved:
            solutions = progress.count(solved)
            exit_for(print_solutions(solutions, output_format, progress, every_row=bool(files)))


def _clearing(
    solver: Solver, entries: Iterator[BoardLike | Unreadable]
) -> Iterator[BoardLike | Unreadable]:
    for entry in entries:
        solver.clear()
        yield entry


def _read(files: tuple[str, ...], input_format: Format | None) -> Iterator[BoardLike | Unreadable]:
    """The entries of each file. One that cannot be read on does not cost the others theirs."""
    for path in files:
        if path == "-" and sys.stdin is None:
            raise InvalidBoard("Standard input is closed.")
        file = sys.stdin.buffer if path == "-" else path
        try:
            yield from each_board(read_boards(file, format=input_format))
        except (InvalidBoard, TooLarge) as error:
            if len(files) == 1:
                raise
            yield Unreadable("", error)
