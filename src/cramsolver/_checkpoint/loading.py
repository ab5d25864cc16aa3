"""Read a file's contents, and refuse what cannot be true."""

from collections.abc import Iterator
from contextlib import contextmanager

from cramsolver import _core
from cramsolver._checkpoint.answers import Answers, read_row
from cramsolver._checkpoint.file import CheckpointFile, InvalidCheckpoint


def read_answers(file: CheckpointFile) -> Answers:
    """For use within `checking`."""
    return Answers(map(read_row, file.answers()))


@contextmanager
def checking(file: CheckpointFile) -> Iterator[None]:
    """Blame the file for a row that passes its checksum, but is malformed or contradicted."""
    try:
        yield
    except InvalidCheckpoint:
        raise
    except (ValueError, TypeError, _core.Contradiction) as error:
        raise file.damaged(str(error).rstrip(".")) from None
