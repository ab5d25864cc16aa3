"""Reach a scheduler, and make sure of its workers."""

import logging
from typing import Any

import cramsolver
from cramsolver._errors import CramError, InvalidOption, quote
from cramsolver._extras import require_extra

CONNECT_SECONDS = 10


class ClusterFailed(CramError):
    """The cluster cannot do its work. Callers catch its base."""


def connect(address: str) -> Any:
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
    try:
        client: Any = Client
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError) as error:  # a TypeError says that tls:// lacks its keys
        raise ClusterFailed(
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


def check_client(client: Any) -> None:
    """Refuse what is not a running client, and a cluster with a worker of another version."""
    require_extra("cluster", "A cluster", "distributed")
    from distributed import Client

    if not isinstance(client, Client):
        raise InvalidOption(f"client must be a distributed.Client, not {quote(client)}.")
    if client.asynchronous:
        raise InvalidOption("client must be a blocking client, not one with asynchronous=True.")
    check_scheduler(client)
    try:
        check_versions(client, None)
    except OSError as error:
        raise ClusterFailed(f"Cannot reach the Dask scheduler: {error}") from None


def check_scheduler(client: Any) -> None:
    """Raise unless the client still has its scheduler."""
    if client.status != "running":
        raise ClusterFailed("The Dask scheduler is gone, or the client has been closed.")


def check_versions(client: Any, workers: list[str] | None) -> set[str]:
    """Raise for a worker of another version. Returns those that answered."""

    def installed() -> str | None:  # local, so it is sent whole, and runs on any worker
        try:
            return str(__import__("cramsolver").__version__)
        except ImportError:
            return None

    versions = client.run(installed, workers=workers, on_error="ignore")
    for worker, version in versions.items():
        if version != cramsolver.__version__:
            raise ClusterFailed(
                f"The worker {worker} has {f'cramsolver {version}' if version else 'no cramsolver'}"
                f", but this is {cramsolver.__version__}. Install the same version everywhere."
            )
    return set(versions)
