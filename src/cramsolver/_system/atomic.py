"""Write a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cramsolver._system.pipes import PathLike as PathLike
from cramsolver._system.pipes import open_to_write


class _Unwritten(Exception):
    """Leaves `write_atomically` with the old file in place."""


def check_writable(path: PathLike) -> None:
    """Fail now where `write_atomically` would fail later, and change nothing."""
    if not Path(path).is_fifo():  # its reader would take the trial for the whole
        with suppress(_Unwritten), write_atomically(path):
            raise _Unwritten


@contextmanager
def write_atomically(path: PathLike, seconds: float | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends well, and else is removed.

    Enter after the costly work, since a killed process leaves its draft behind. A pipe is waited
    for up to `seconds`. An error of the system names `path`.
    """
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device has no old text
            with open_to_write(path, seconds) as stream:
                yield stream
            return
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        # A failed write names no file, and the user never heard of the draft.
        if error.errno is not None and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
