"""What a client and its workers tell each other."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from cramsolver._model.board import Board
from cramsolver._system.settings import EngineName

# A subgame, and the value that it may or may not have; None asks what its value is.
Question: TypeAlias = tuple[bytes, int | None]


class Order(NamedTuple):
    """A question, answered by the values still possible, or a board, answered by a `Solution`."""

    subject: Question | Board
    misere: bool
    engine: EngineName
    shortcuts: bool
    nimber: bool = False
    timeout: float | None = None


class Setup(NamedTuple):
    """One solver's table on each worker. None leaves a setting to the worker."""

    name: str
    threads: int | None
    memory: int | None


@dataclass(frozen=True)
class Letter:
    """From the client."""

    setup: Setup
    wanted: list[int]  # every other order is withdrawn
    orders: dict[int, Order]  # the new ones
    facts: bytes
    min_worth: int  # of the facts to report
    lease: float  # seconds for which to go on without another letter
    wait: float  # seconds for which the reply may wait for the last order to end


@dataclass(frozen=True)
class Report:
    """From a worker, about the time since its last."""

    failure: Exception | None = None
    is_new: bool = False  # its table began with this letter
    is_serving: bool = False  # its task is running
    threads: int = 1
    results: dict[int, Any] = field(default_factory=dict)
    held: list[int] = field(default_factory=list)  # the orders that it has yet to finish
    current: tuple[int, int, float] | None = None  # an order, its nodes and its seconds
    nodes: int = 0  # spent on questions; a `Solution` counts its own
    facts: bytes = b""
