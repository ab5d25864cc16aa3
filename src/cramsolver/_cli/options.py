"""The options that commands share."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

import click

from cramsolver._cli.exits import print_note
from cramsolver._errors import InvalidOption, TimedOut, quote
from cramsolver._notation.text import WRAPS
from cramsolver._picture.scene import STYLES
from cramsolver._solving.job import Job
from cramsolver._solving.reporter import ProgressCallback
from cramsolver._solving.solver import Solver
from cramsolver._system.settings import ENGINES, EngineName, Question, check_seconds
from cramsolver._system.sigterm import catch_sigterm, release_sigterm

Command: TypeAlias = Callable[..., None]

FORMATS = ("text", "json", "csv")


@dataclass(frozen=True)
class Search:
    """The values of the shared options. The library checks them."""

    misere: bool
    engine: EngineName
    no_shortcuts: bool
    threads: int | None
    memory: str | None
    timeout: float | None
    checkpoint: str | None
    scheduler: str | None
    progress: float | None
    interruptions: list[BaseException]  # see `Job`

    def solver(self) -> Solver:
        """A solver with these settings."""
        context, client = click.get_current_context(), None
        if catch_sigterm():
            context.call_on_close(release_sigterm)
        if self.scheduler is not None:
            from cramsolver._cluster.connection import connect

            client = connect(self.scheduler, check_seconds(self.timeout))
            context.call_on_close(client.close)
        return Solver._within(
            self.timeout,
            threads=self.threads,
            memory=self.memory,
            checkpoint=self.checkpoint,
            client=client,
        )

    def keywords(self) -> dict[str, Any]:
        """What a method of the solver takes, whichever engine answers it."""
        return {"misere": self.misere, "shortcuts": not self.no_shortcuts, "timeout": self.timeout}

    def job(self, solver: Solver, question: Question, progress: ProgressCallback | None) -> Job:
        """One call to `solver`, for all the boards of a command."""
        job = solver._job(question, engine=self.engine, progress=progress, **self.keywords())
        job.interruptions = self.interruptions
        return job


def time(value: object) -> float:
    """Seconds, from a number of them, or from a time such as 90s, 10m or 1.5h."""
    text = str(value).strip().lower()
    unit = {"s": 1, "m": 60, "h": 3600}.get(text[-1:])
    try:
        return float(text[:-1]) * unit if unit else float(text)
    except ValueError:
        cause = f"{quote(value)} is not a time such as 90, 90s, 10m or 1.5h."
        raise click.BadParameter(cause) from None


DURATION = click.types.FuncParamType(time)


def _only_value(_: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    if len(values) > 1:
        raise InvalidOption(f"{option.opts[0]} is given {len(values)} times. Give it once.")
    return values[0] if values else None


# For an option that names a file or an address, of which click would keep the last in silence.
ONCE: dict[str, Any] = {"multiple": True, "callback": _only_value}

misere_option = click.option("--misere", is_flag=True, help="Whoever makes the last move loses.")
threads_option = click.option(
    "--threads", type=int, metavar="N", help="[default: every usable CPU]"
)
_memory_option = click.option(
    "--memory",
    metavar="SIZE",
    help="The most that the table grows to, such as 4GB.  [default: a quarter of memory]",
)
wrap_option = click.option(
    "--wrap",
    type=click.Choice(WRAPS, case_sensitive=False),
    help="Join the last row or column to the first: a cylinder, or with both a torus.",
)
_style_option = click.option(
    "--style",
    type=click.Choice(STYLES),
    default="squares",
    help="Cells to cover, or dots to join.  [default: squares]",
)

_SEARCH_OPTIONS = (
    misere_option,
    click.option(
        "--engine",
        type=click.Choice(ENGINES),
        default="auto",
        help="The search that finds the winner.  [default: auto]",
    ),
    click.option(
        "--no-shortcuts",
        is_flag=True,
        help="Search even what the theorems for half-turn symmetry, strips and 2xn settle.",
    ),
    threads_option,
    _memory_option,
    click.option("--timeout", type=DURATION, help="The limit for each board, such as 90s or 8h."),
    click.option(
        "--progress",
        type=DURATION,
        help="Write a line of progress to standard error so often, terminal or not.",
    ),
    click.option(
        "--checkpoint",
        **ONCE,
        metavar="FILE",
        help="Keep what is proved in this file, and go on from what it holds.",
    ),
    click.option(
        "--scheduler",
        **ONCE,
        metavar="ADDRESS",
        help="Search on the workers of this Dask scheduler. It needs the extra 'cluster'.",
    ),
)


def search_options(command: Command) -> Command:
    """Add the shared options, and hand them to the command as one argument, `search`."""

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        arguments["interruptions"] = []
        search = Search(**{field.name: arguments.pop(field.name) for field in fields(Search)})
        check_seconds(search.progress, "--progress")
        try:
            command(search=search, **arguments)
        except TimedOut as error:
            if not search.interruptions:
                raise
            print_note(str(error))
        finally:
            if search.interruptions:
                raise search.interruptions[0]

    return functools.reduce(lambda f, option: option(f), reversed(_SEARCH_OPTIONS), gathered)


def drawing_options(command: Command) -> Command:
    """Add the options of a command that draws a game, and searches only a little."""
    return misere_option(_style_option(threads_option(_memory_option(command))))


def format_option(choices: tuple[str, ...] = FORMATS) -> Callable[[Command], Command]:
    """Add --format, as the argument `output_format`."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices, case_sensitive=False),
        default="text",
        help="json prints one object a line.  [default: text]",
    )
