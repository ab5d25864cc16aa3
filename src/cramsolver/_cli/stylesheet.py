"""`cramsolver stylesheet`."""

import click

from cramsolver._cli.options import misere_option
from cramsolver._gamemaster.stylesheet import write_stylesheet
from cramsolver._model.board import Board


@click.command("stylesheet", no_args_is_help=True)
@click.argument("board")
@misere_option
def command(board: str, misere: bool) -> None:
    """Write the script that draws a board in Gamemaster."""
    click.echo(write_stylesheet(Board.parse(board), misere), nl=False)
