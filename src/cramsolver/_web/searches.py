"""A few solvers, each lent to one request at a time and run off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from cramsolver import _core
from cramsolver._errors import Cancelled
from cramsolver._solving.reporter import ProgressCallback
from cramsolver._solving.solver import Solver
from cramsolver._system.settings import choose_memory

Result = TypeVar("Result")

MAX_SEARCHES = 4


class Searches:
    """Only the event loop touches the list of idle solvers, so it needs no lock."""

    def __init__(self) -> None:
        memory = max(choose_memory(None) // MAX_SEARCHES, _core.MIN_MEMORY)
        # Last in, first out: a lone player always meets the table that knows the game.
        self._idle = [Solver(memory=memory) for _ in range(MAX_SEARCHES)]
        self.closing = False

    async def run(
        self, request: Request, work: Callable[[Solver, ProgressCallback], Result]
    ) -> Result:
        """Do `work`, whose progress callback stops it once the caller or the server has left."""
        if not self._idle:
            message = f"The server is busy with {MAX_SEARCHES} searches. Try again in a moment."
            raise HTTPException(429, message, {"Retry-After": "1"})
        solver, abandoned = self._idle.pop(), threading.Event()

        def stop_if_unwanted(_: object) -> None:
            if abandoned.is_set() or self.closing:
                raise Cancelled("The server is stopping.")

        hangup = asyncio.ensure_future(request.receive())  # all that can follow the body
        hangup.add_done_callback(lambda _: abandoned.set())
        try:
            return await asyncio.to_thread(work, solver, stop_if_unwanted)
        finally:
            hangup.cancel()
            self._idle.append(solver)
