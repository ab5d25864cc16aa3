"""`cramsolver analyze`."""

from collections.abc import Iterator
from functools import partial

import click

from cramsolver._cli.exits import exit_for, print_error
from cramsolver._cli.options import Search, format_option, search_options, wrap_option
from cramsolver._cli.output import print_records, print_solutions
from cramsolver._cli.progress import ProgressLine
from cramsolver._errors import InvalidBoard, TooLarge
from cramsolver._model.analysis import Analysis
from cramsolver._model.board import Board
from cramsolver._model.game import Game
from cramsolver._model.graph import Wrap
from cramsolver._model.position import parse_position
from cramsolver._model.results import verdict
from cramsolver._model.unreadable import refusal
from cramsolver._notation.grid import column_name, count_of, diagram_rows
from cramsolver._picture import text
from cramsolver._picture.scene import fits
from cramsolver._solving.analysis import analyze_board, analyze_with_line
from cramsolver._solving.listing_time import LISTED_A_SECOND, time_to_search

_MOST_LINES = 20_000


@click.command("analyze", no_args_is_help=True)
@click.argument("board")
@click.option("--no-remoteness", is_flag=True, help="Skip remoteness, the slowest part.")
@click.option("--line", is_flag=True, help="Add a whole game of best play.")
@wrap_option
@search_options
@format_option()
def command(
    board: str,
    no_remoteness: bool,
    line: bool,
    wrap: Wrap | None,
    search: Search,
    output_format: str,
) -> None:
    """Say who wins a board and why, with its regions, the turns left, and every move's value.

    With --timeout it prints what it has proved by then.
    """
    with ProgressLine(every=search.progress) as progress:
        job = search.job(search.solver(), "winner", progress.callback)
        try:
            position = parse_position(board, wrap)
            if output_format != "text":
                count = len(position._codes())
                job.timeout = time_to_search(job.timeout, count, LISTED_A_SECOND)
        except (InvalidBoard, TooLarge) as error:
            exit_for(
                print_solutions([refusal(board, error, job.rules.misere)], output_format, progress)
            )
        if line:
            analysis, game = analyze_with_line(job, position, not no_remoteness)
        else:
            analysis, game = analyze_board(job, position, not no_remoteness), None
    if output_format != "text":
        moves = game and list(map(str, game.moves))
        more = {"reason": analysis.reason, "line": moves} if line else {}
        print_records([analysis.to_dict() | more], output_format)
    elif analysis.status == "too_large" and not analysis.winner:
        print_error(str(analysis.error))
    else:
        click.echo("\n".join(_report(analysis, not no_remoteness)))
        if line:
            click.echo("\n".join(_report_line(game)))
    exit_for([analysis.status])


def _report(analysis: Analysis, with_remoteness: bool) -> Iterator[str]:
    board = analysis.board
    has_lengths = isinstance(board, Board)
    yield from _draw(board) if isinstance(board, Board) else [text.wrap(str(board))]
    yield ""
    yield f"{'Misère' if analysis.misere else 'Normal'} play: {verdict(analysis)}"
    if analysis.winner is not None:
        yield text.wrap(analysis.reason)
    best_play = f"{_known(analysis.remoteness)} with best play, " if with_remoteness else ""
    extremes = f"{_known(analysis.shortest)} at the fewest, {_known(analysis.longest)} at the most"
    if has_lengths:
        yield f"Turns left: {best_play}{extremes}."
    if analysis.regions:
        yield ""
        size = partial(count_of, noun="cell") if analysis.rows else "{:,} vertices".format
        regions = [
            [board._vertex_name(r.cells[0]), size(len(r.cells)), _known(r.nimber)]
            for r in analysis.regions
        ]
        yield from _columns([["Region at", "Size", "Nimber"], *regions])
    yield ""
    if not analysis.moves:
        yield "There is no move: the game is over."
        return
    results = {True: "wins", False: "loses", None: "?"}
    lines = [["Move", "Result", "Nimber after", "Turns after"]] + [
        [board._name(v.move), results[v.wins], _known(v.nimber), _known(v.remoteness)]
        for v in analysis.moves[:_MOST_LINES]
    ]
    yield from _columns(lines if with_remoteness and has_lengths else [line[:-1] for line in lines])
    if (more := len(analysis.moves) - _MOST_LINES) > 0:
        yield f"And {count_of(more, 'more move')}, which --format json lists."


def _report_line(game: Game | None) -> Iterator[str]:
    if game is None:
        yield "\nBest line: ?"
    elif game.moves:
        yield "\n" + text.wrap(f"Best line: {' '.join(map(str, game.moves))}")
        if fits(game.start.rows, game.start.cols):
            yield "\n" + text.draw_text(game._scene())


def _draw(board: Board) -> Iterator[str]:
    lines = [["", *map(column_name, range(board.cols))]]
    lines += [[str(number), *row] for number, row in enumerate(diagram_rows(board._grid), 1)]
    margin, width = len(lines[-1][0]), len(lines[0][-1])
    for label, *cells in lines:
        yield " ".join([label.rjust(margin), *(cell.rjust(width) for cell in cells)])


def _columns(lines: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        yield "  ".join(map(str.ljust, line, widths)).rstrip()


def _known(value: int | None) -> str:
    return "?" if value is None else str(value)
