"""One board on many workers.

Each idle worker gets the open question that is likeliest to be needed. A question that takes long,
while other workers are idle or on long shots, is withdrawn and split into its options. Little is
lost by that, as the facts proved under it have been shared.
"""

import math
from collections.abc import Callable
from time import monotonic
from typing import Any

from cramsolver import _core
from cramsolver._cluster.connection import ClusterFailed
from cramsolver._cluster.hub import Hub
from cramsolver._cluster.link import Ticket
from cramsolver._cluster.messages import Order, Question
from cramsolver._cluster.tree import Terms, Tree, least, settles
from cramsolver._errors import TooLarge
from cramsolver._model.board import Board
from cramsolver._notation.move import encode_move
from cramsolver._solving.job import Job

QUESTIONS = frozenset(("wins", "nimber", "winning_move", "winning_moves"))

TURN_SECONDS = 0.3  # that a question has before it may be split, early in a search

_MUCH_LIKELIER = 1.6


class Split:
    """The core's questions, under the same names. `check_in` is called often, and may raise."""

    def __init__(self, hub: Hub, job: Job, query: _core.Query, check_in: Callable[[], None]):
        self._hub, self._job, self._query, self._check_in = hub, job, query, check_in
        self._tree = Tree(job.engine, query, self._publish)
        self._tickets: dict[Question, Ticket] = {}
        self._started = monotonic()

    def wins(self, board: Board) -> bool:
        """Whether the player to move wins."""
        return self._find([self._terms(board)], 0) is None

    def nimber(self, board: Board) -> int:
        """The xor of the values of its subgames."""
        value, parts = self._terms(board)
        for subgame, _ in parts:
            value ^= self._solve(subgame)
        return value

    def winning_move(self, board: Board) -> int | None:
        """A move to a position of value 0."""
        if not self.wins(board):
            return None
        moves = board.moves()
        index = self._find([self._terms(board.play(move)) for move in moves], 0)
        return None if index is None else encode_move(moves[index], board.cols)

    def winning_moves(self, board: Board) -> list[int]:
        """Every such move."""
        moves = board.moves() if self.wins(board) else []
        return [encode_move(move, board.cols) for move in moves if not self.wins(board.play(move))]

    def _terms(self, board: Board) -> Terms:
        self._check_in()
        return self._job.engine.terms(board._grid, self._query)

    def _find(self, options: list[Terms], value: int) -> int | None:
        def left() -> list[Question]:
            found = self._tree.find(options, value)
            return [] if isinstance(found, int) else found

        self._work_until_none(left)
        found = self._tree.find(options, value)
        return found if isinstance(found, int) else None

    def _solve(self, subgame: bytes) -> int:
        tree = self._tree
        self._work_until_none(
            lambda: [] if settles(tree.values(subgame), None) else [(subgame, None)]
        )
        return least(tree.values(subgame))

    def _work_until_none(self, left: Callable[[], list[Question]]) -> None:
        try:
            while questions := left():
                self._check_in()
                leaves = self._tree.leaves(questions)
                if leaves is not None and self._assign(leaves):
                    self._wait_for_news()
        finally:
            for ticket in self._tickets.values():
                self._hub.withdraw(ticket)
            self._tickets.clear()
        self._hub.wait_for_stops()

    def _assign(self, leaves: dict[Question, float]) -> bool:
        """Give each worker a leaf. Returns False if the leaves have changed meanwhile."""
        hub, tree, job, tickets = self._hub, self._tree, self._job, self._tickets
        for question in [question for question in tickets if question not in leaves]:
            hub.withdraw(tickets.pop(question))
        running = {subgame for subgame, _ in tickets}
        waiting = sorted((q for q in leaves if q[0] not in running), key=leaves.__getitem__)
        idle = [link for link in hub.ready() if not link.tickets]
        while idle and waiting:
            if tree.is_answered(question := waiting.pop()):
                return False
            order = Order(question, job.misere, job.engine_name, job.shortcuts)
            tickets[question] = hub.post(idle.pop(), order)
        if not tickets:
            return True

        # Turns grow with the search, so that the client's share of the work shrinks.
        now = monotonic()
        turn = TURN_SECONDS * (1 + math.sqrt(now - self._started) / 3)
        old = [
            q for q in tickets if now - tickets[q].posted >= (TURN_SECONDS / 3 if idle else turn)
        ]
        if not old:
            return True
        best, worst = max(old, key=leaves.__getitem__), min(old, key=leaves.__getitem__)
        if waiting and leaves[waiting[-1]] > _MUCH_LIKELIER**2 * leaves[worst]:
            hub.withdraw(tickets.pop(worst))
            return False
        if idle or leaves[best] > _MUCH_LIKELIER * min(leaves[q] for q in tickets):
            tree.split(best[0])
            hub.withdraw(tickets.pop(best))
            return False
        return True

    def _wait_for_news(self) -> None:
        """Until an order ends, a worker comes, or it is time to look at the long questions."""
        hub, due = self._hub, monotonic() + TURN_SECONDS / 2
        workers = len(hub.ready())
        while all(ticket.is_open for ticket in self._tickets.values()):
            hub.wait()
            self._check_in()
            if monotonic() >= due or len(hub.ready()) != workers:
                break
        for question, ticket in list(self._tickets.items()):
            if not ticket.is_open:
                self._take(question[0], self._tickets.pop(question).result)
            elif self._tree.is_answered(question):
                hub.withdraw(self._tickets.pop(question))

    def _take(self, subgame: bytes, result: Any) -> None:
        if isinstance(result, TooLarge):
            raise result
        try:
            if result is not None:
                self._tree.narrow(subgame, result)
        except ValueError as error:
            raise ClusterFailed(f"A worker sent a wrong result: {error}.") from None

    def _publish(self, subgame: bytes, values: int) -> None:
        nodes = max(self._job.nodes, 1 << 16)  # no more is known of its cost than that it is high
        self._hub.collect(_core.fact(subgame, values, nodes, self._query), None)
