"""Write a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cramsolver._system.pipes import PathLike as PathLike, open_to_write
from cramsolver._system.sigterm import unwinding_on_sigterm


class _Unwritten(Exception):
    """Leaves `write_atomically` with the old file in place."""


def check_writable(path: PathLike) -> None:
    """Fail now where `write_atomically` would fail later, and change nothing."""
    if not Path(path).is_fifo():  # its reader would take the trial for the whole
        with suppress(_Unwritten), write_atomically(path):
            raise _Unwritten


@contextmanager
def write_atomically(
    path: PathLike, seconds: float | None = None, is_new: bool = False
) -> Iterator[BinaryIO]:
    """As `drafting`, but the file is open. A pipe is waited for up to `seconds`."""
    if not is_new and os.path.exists(path) and not os.path.isfile(path):
        with _naming(path, None), open_to_write(path, seconds) as stream:  # it has no old text
            yield stream
        return
    with drafting(path, is_new) as draft, open(draft, "wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def drafting(path: PathLike, is_new: bool = False) -> Iterator[Path]:
    """An empty file that takes the place of `path` when the block ends well, and else is removed.

    If it `is_new`, a file that has that name by then is kept, and FileExistsError raised. SIGTERM
    waits for the draft to be removed. An error of the system names `path`.
    """
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    with unwinding_on_sigterm() as arm, _naming(path, str(draft)):
        arm()
        try:
            draft.touch(exist_ok=False)
            yield draft
            if is_new:
                Path(path).touch(exist_ok=False)  # takes the name, even where links cannot be made
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _naming(path: PathLike, draft: str | None) -> Iterator[None]:
    """A failed write names no file, and the user never heard of the draft."""
    try:
        yield
    except OSError as error:
        if error.errno is not None and error.filename in (None, draft):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
