"""The errors. Each is made from one message and nothing else, so each pickles."""


class CramError(Exception):
    """The base of every error that this package raises."""


class InvalidBoard(CramError, ValueError):
    """The input does not describe a board."""


class IllegalMove(CramError, ValueError):
    """The input does not describe a move, or the board does not allow it."""


class TooLarge(CramError, ValueError):
    """The input is past a stated limit, or neither a search nor a theorem can settle it."""


class InvalidOption(CramError, ValueError):
    """A setting such as `threads` or `engine` cannot be honoured. Callers catch its bases."""


class TimedOut(CramError, TimeoutError):
    """The time limit passed before the answer was proved."""

    ruled_out: tuple[int, ...] = ()  # the nimbers that the board is proved not to have


class Cancelled(CramError):
    """`Solver.cancel` or a progress callback stopped the call."""


class InvalidProof(CramError):
    """A proof does not establish its claim."""


def detached(error: CramError) -> CramError:
    """A copy to keep. The frames of its traceback and context would hold a table in a cycle."""
    copy = type(error)(*error.args)  # once Dask is imported, `copy.copy` keeps the frames
    vars(copy).update(vars(error))
    return copy


def quote(value: object, limit: int = 40) -> str:
    """Show a user's value in a message: on one line, without control characters, and short."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses very long numbers
        return "a huge number"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return " ".join(text.split()) if len(text) <= limit else f"{' '.join(text[:limit].split())}…"
