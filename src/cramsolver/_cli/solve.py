"""`cramsolver solve`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain

import click

from cramsolver._cli.check import Check, with_rule_warning, with_values
from cramsolver._cli.exits import exit_for, print_note
from cramsolver._cli.options import Search, format_option, search_options, wrap_option
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._errors import InvalidBoard, InvalidOption, TooLarge
from cramsolver._files.detect import Format
from cramsolver._files.entries import Entry, Labelled
from cramsolver._files.reader import READERS, read_entries
from cramsolver._model.graph import Graph, PositionLike, Wrap
from cramsolver._model.unreadable import Unreadable
from cramsolver._solving.batch import solve_each
from cramsolver._solving.blocks import Solved, solve_arrivals
from cramsolver._solving.remoteness import with_remoteness
from cramsolver._solving.solver import Solver
from cramsolver._system.interrupt import interrupt_put_off


@click.command("solve", no_args_is_help=True)
@click.argument("boards", metavar="[BOARD]...", nargs=-1)
@click.option(
    "--file",
    "files",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    metavar="PATH",
    multiple=True,
    help="Read boards from a text, CSV, JSON, MCGS or graph6 file; - is standard input.",
)
@click.option(
    "--input-format",
    type=click.Choice(list(READERS), case_sensitive=False),
    help="[default: found from the file's name and content]",
)
@click.option("--nimber", is_flag=True, help="Find the nimber too.")
@click.option("--remoteness", is_flag=True, help="Find the length of the game with best play too.")
@click.option("--check", is_flag=True, help="Compare with the nimbers or winners in the files.")
@click.option("--cold", is_flag=True, help="Empty the table before each board, for benchmarks.")
@wrap_option
@search_options
@format_option()
def command(
    boards: tuple[str, ...],
    files: tuple[str, ...],
    input_format: Format | None,
    nimber: bool,
    remoteness: bool,
    check: bool,
    cold: bool,
    wrap: Wrap | None,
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
    if check and not files:
        raise InvalidOption("--check compares with what a file states, so it needs --file.")
    if cold and search.scheduler is not None:
        raise InvalidOption("--cold takes the boards one by one, so it cannot go with --scheduler.")
    if wrap and remoteness:
        raise InvalidOption("--remoteness takes boards, not graphs or wrapped boards.")
    solver = search.solver()
    progress = ProgressLine(total=None if files else len(boards), every=search.progress)

    def read() -> Iterator[Entry]:
        """The entries of each file. One that cannot be read on does not cost the others theirs."""
        for path in files:
            if path == "-" and sys.stdin is None:
                raise InvalidBoard("Standard input is closed.")
            file, name = (sys.stdin.buffer, "standard input") if path == "-" else (path, repr(path))
            try:
                found = with_rule_warning(read_entries(file, input_format), search.misere, progress)
                yield from with_values(found, name) if check else found
                yield None  # the next file may be a pipe
            except (InvalidBoard, TooLarge) as error:
                if len(files) == 1:
                    raise
                yield Unreadable("", error)

    def solve(entries: Iterable[Entry | str], with_nimber: bool) -> Solved:
        job = search.job(solver, "nimber" if with_nimber else "winner", progress.callback)
        bare = (entry.board if isinstance(entry, Labelled) else entry for entry in entries)
        if not cold and not remoteness:
            return solve_arrivals(job, bare, with_nimber, interrupt_put_off)
        each = (entry for entry in bare if entry is not None)
        solutions = solve_each(job, _clearing(solver, each) if cold else each, with_nimber)
        return with_remoteness(job, solutions) if remoteness else solutions

    checker = Check(search.misere, progress)
    entries: Iterator[Entry | str] = chain(boards, read())
    if wrap:
        entries = (_wrapped(entry, wrap) for entry in entries)
    solved = checker.run(solve, entries, nimber) if check else solve(entries, nimber)
    with progress, closing(solved):
        statuses = print_solutions(progress.count(solved), output_format, progress, bool(files))
    if check:
        print_note(str(checker))
    exit_for(statuses, *checker.statuses)


def _wrapped(entry: Entry | str, wrap: Wrap) -> Entry:
    if entry is None or isinstance(entry, Unreadable):
        return entry
    board = entry.board if isinstance(entry, Labelled) else entry
    if isinstance(board, Graph):
        raise InvalidOption("--wrap takes boards, not graphs.")
    try:
        graph = Graph.from_board(board, wrap)
    except (InvalidBoard, TooLarge) as error:
        return Unreadable(str(board), error)
    return entry._replace(board=graph) if isinstance(entry, Labelled) else graph


def _clearing(
    solver: Solver, entries: Iterator[PositionLike | Unreadable]
) -> Iterator[PositionLike | Unreadable]:
    for entry in entries:
        solver.clear()
        yield entry
