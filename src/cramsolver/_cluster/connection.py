"""Reach a scheduler, and send tasks to its workers."""

import logging
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cramsolver._errors import CramError, InvalidOption, TimedOut, quote
from cramsolver._extras import require_extra
from cramsolver._version import __version__

CONNECT_SECONDS = 10


class ClusterFailed(CramError):
    """The cluster cannot do its work. Callers catch its base."""


def connect(address: str, timeout: float | None = None) -> Any:
    """A client of the scheduler at `address`, for the caller to `disconnect`."""
    require_extra("cluster", "--scheduler", "distributed")
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    name = quote(address, limit=200)
    try:  # Given no address, Dask would start a cluster of its own.
        host, port = get_address_host_port(address)
        if not host or not 0 < port < 1 << 16:
            raise ValueError
    except (ValueError, NotImplementedError, RuntimeError):
        raise InvalidOption(
            f"--scheduler takes an address such as tcp://host:8786, not {name}."
        ) from None
    patience = CONNECT_SECONDS if timeout is None else min(max(timeout, 1), CONNECT_SECONDS)
    try:
        client: Any = Client
        return client(address, timeout=patience, set_as_default=False)
    except (OSError, TypeError) as error:  # a TypeError says that tls:// lacks its keys
        raise (TimedOut if patience < CONNECT_SECONDS else ClusterFailed)(
            f"Cannot reach a Dask scheduler at {name}. Is it running there? {error}"
        ) from None


def disconnect(client: Any) -> None:
    """Close it, without the traceback that Dask logs where the scheduler is already gone."""
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        client.close()
    finally:
        log.disabled = was_disabled


class Connection:
    """A running client, whose workers all had this version when it was last looked at."""

    def __init__(self, client: Any) -> None:
        require_extra("cluster", "A cluster", "distributed")
        from distributed import Client

        if not isinstance(client, Client):
            raise InvalidOption(f"client must be a distributed.Client, not {quote(client)}.")
        if client.asynchronous:
            raise InvalidOption("client must be a blocking client, not one with asynchronous=True.")
        self.client: Any = client
        self._process, self._task = os.getpid(), _portable_task()
        with suppress(TimeoutError):  # each task looks again
            errors = self.call(1, client.run, self._task, b"", on_error="return")
            for address, error in errors.items():
                if isinstance(error, ImportError):
                    raise worker_failed(address, error)

    def call(
        self, seconds: float, method: Callable[..., Any], *arguments: Any, **named: Any
    ) -> Any:
        """Call a method of the client that waits for the scheduler. May raise TimeoutError."""
        self.check()
        try:
            return self.client.sync(lambda: method(*arguments, **named), callback_timeout=seconds)
        except TimeoutError:
            raise
        except (OSError, RuntimeError) as error:
            raise ClusterFailed(f"The Dask scheduler is gone: {error}") from None

    def check(self) -> None:
        """Raise unless the client still has its scheduler."""
        if self._process != os.getpid():
            raise ClusterFailed("A Dask client does not survive a fork. Make one in this process.")
        if self.client.status != "running":
            raise ClusterFailed("The Dask scheduler is gone, or the client has been closed.")

    def submit(self, address: str, call: tuple[Any, ...], *futures: Any, **options: Any) -> Any:
        """Have a worker run `call[0](its_worker, *call[1:], *results_of_futures)`."""
        self.check()
        key = f"cramsolver-{os.urandom(16).hex()}"
        return self.client.submit(
            self._task, pickle.dumps(call), *futures, key=key, workers=[address], **options
        )


def worker_failed(address: str, error: BaseException) -> ClusterFailed:
    """The error for the caller, which names the worker."""
    return ClusterFailed(f"The worker {address} has failed: {str(error).rstrip('.')}.")


def _portable_task(version: str = __version__) -> Callable[..., Any]:
    """A local function travels whole. So the scheduler needs no cramsolver, nor does the check."""

    def task(call: bytes, *results: Any) -> Any:
        from distributed import get_worker

        try:
            found = f"cramsolver {__import__('cramsolver').__version__}"
        except ImportError:
            found = "no cramsolver"
        if found != f"cramsolver {version}":
            raise ImportError(
                f"it has {found}, but this is {version}. Install the same version everywhere"
            )
        if not call:
            return None
        function, *arguments = pickle.loads(call)
        return function(get_worker(), *arguments, *results)

    return task
