"""Exit statuses, and errors as one line each."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from cramsolver._errors import CramError, TimedOut
from cramsolver._model.results import Status
from cramsolver._system.sigterm import Terminated

DONE, FAILED, BAD_INPUT, TIMED_OUT, INTERRUPTED, TERMINATED = 0, 1, 2, 3, 130, 143

_EXIT_FOR = {"solved": DONE, "invalid": BAD_INPUT, "too_large": BAD_INPUT, "timeout": TIMED_OUT}


def exit_for(statuses: Iterable[Status]) -> NoReturn:
    """End a batch with the lowest exit status that is not 0."""
    sys.exit(min({_EXIT_FOR[status] for status in statuses} - {DONE}, default=DONE))


def print_error(message: str) -> None:
    """Put one line on standard error."""
    click.echo(f"Error: {message}", err=True)


def _fail(message: str, status: int) -> NoReturn:
    print_error(message)
    sys.exit(status)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Turn whatever a user can cause into one line and an exit status."""
    try:
        yield
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(INTERRUPTED)
    except Terminated:
        click.echo("Terminated.", err=True)
        sys.exit(TERMINATED)
    except click.BadParameter as error:
        if isinstance(error, click.MissingParameter):
            raise  # click answers with the usage
        _fail(error.format_message(), BAD_INPUT)
    except TimedOut as error:
        _fail(str(error), TIMED_OUT)
    except CramError as error:
        _fail(str(error), BAD_INPUT if isinstance(error, ValueError) else FAILED)
    except BrokenPipeError:
        raise  # click ends the run quietly
    except OSError as error:
        _fail(str(error), FAILED)
    except MemoryError:
        _fail("The machine ran out of memory. Give a smaller --memory.", FAILED)
