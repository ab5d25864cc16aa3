"""Input that is no board, on its way through a batch to a row of its own."""

from dataclasses import dataclass

from cramsolver._errors import CramError, quote
from cramsolver._model.results import Solution, status_of

ECHO_LIMIT = 200  # characters of the input that its row repeats


@dataclass(frozen=True)
class Unreadable:
    """What a file held in the place of a board, and an error that says where and why."""

    text: str
    error: CramError


def refusal(
    source: object, error: CramError, misere: bool, kind: type[Solution] = Solution
) -> Solution:
    """The row for input that is not a board."""
    text = source if isinstance(source, str) else quote(source)
    if len(text) > ECHO_LIMIT:
        text = f"{text[:ECHO_LIMIT]}…"
    return kind(board=text, misere=misere, status=status_of(error), error=str(error))
