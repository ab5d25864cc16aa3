"""The top of a search, which the client keeps: the nimber search, with its leaves left open.

An option of value v rules v out, and the lack of one rules out everything above v. That holds under
both rules. It serves alpha-beta too, since the values 0 and 1 depend on no others.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from cramsolver import _core
from cramsolver._cluster.messages import Question

Terms: TypeAlias = tuple[int, list[tuple[bytes, int]]]

LIGHT = 450  # the weight of about 20 cells: quicker to solve than to send

_HUGE = 25  # the core tells no values apart from here up
_ASCEND_FROM = 3  # a large target is cheaper to settle through the values below it
_MOST_VALUES = 500_000


def least(values: int) -> int:
    """The least value of a set."""
    return (values & -values).bit_length() - 1


def settles(values: int, target: int | None) -> bool:
    """Whether the set answers the question about `target`."""
    return values.bit_count() == 1 or (target is not None and not values >> target & 1)


class Tree:
    """What is known of each subgame, and the options of those that have been split."""

    def __init__(
        self, engine: _core.Engine, query: _core.Query, publish: Callable[[bytes, int], None]
    ) -> None:
        self._engine, self._query, self._publish = engine, query, publish
        self._values: dict[bytes, int] = {}
        self._options: dict[bytes, list[Terms]] = {}
        self._first_counts: dict[Question, int] = {}  # of the options that might have a value
        self._has_news = False

    def values(self, subgame: bytes) -> int:
        """The values that it may still have."""
        if subgame not in self._values:
            self._values[subgame] = self._engine.recall(subgame, self._query)
        return self._values[subgame]

    def narrow(self, subgame: bytes, values: int) -> bool:
        """Take a result in. Returns whether it is news."""
        before = self.values(subgame)
        if not before & values:
            raise ValueError("two results contradict each other")
        self._values[subgame] = before & values
        return before & values != before

    def is_answered(self, question: Question) -> bool:
        """Look in the table again, for what the workers have proved in passing."""
        subgame, target = question
        self.narrow(subgame, self._engine.recall(subgame, self._query))
        return settles(self._values[subgame], target)

    def split(self, subgame: bytes) -> None:
        """From now on, ask about its options in its place."""
        if len(self._values) > _MOST_VALUES:  # the table has the costly ones
            self._values.clear()
            self._first_counts.clear()
            self._options.clear()
        if options := self._engine.options(subgame, self._query):
            self._options[subgame] = options
            for part in {part for _, parts in options for part, _ in parts} & self._values.keys():
                self.is_answered((part, None))

    def find(self, options: Iterable[Terms], value: int) -> int | list[Question]:
        """The index of an option that has `value`. Else what is left to ask, the cheapest first."""
        costs: dict[Question, int] = {}
        for index, (known, parts) in enumerate(options):
            for subgame, weight in parts:  # only the last need not be solved
                target = value ^ known if subgame is parts[-1][0] else None
                values = self.values(subgame)
                if weight <= LIGHT and not settles(values, target):
                    self.narrow(subgame, self._engine.narrow(subgame, target, self._query))
                    values = self.values(subgame)
                if not settles(values, target):
                    costs[subgame, target] = _cost(parts, values, target)
                if values.bit_count() > 1:
                    break
                known ^= least(values)
            else:
                if known == value:
                    return index
        return sorted(costs, key=costs.__getitem__)

    def leaves(self, questions: list[Question]) -> dict[Question, float] | None:
        """The open questions below these, each with the chance that it will be needed.

        None if something was settled on the way, and so the caller's questions may be out of date.
        """
        leaves: dict[Question, float] = {}
        self._has_news = False
        self._visit(questions, 0, 1.0, leaves, set())
        return None if self._has_news else leaves

    def _visit(
        self,
        questions: list[Question],
        failed: int,
        chance: float,
        leaves: dict[Question, float],
        seen: set[Question],
    ) -> None:
        """Each is needed if those before it fail. The more have failed, the likelier that is."""
        for before, question in enumerate(questions, failed):
            is_split = question[0] in self._options
            if not is_split:
                leaves[question] = max(chance, leaves.get(question, 0))
            elif question not in seen:
                seen.add(question)
                self._visit(*self._open_options(*question), chance, leaves, seen)
            # A value takes longer to prove than to refute, so a long one is likely to succeed.
            chance *= 0.5 if is_split else 1 - 1 / (before + 4)

    def _open_options(self, subgame: bytes, target: int | None) -> tuple[list[Question], int]:
        """Narrow its values by its options. Returns what is left to ask, and how many failed."""
        options, values = self._options[subgame], self.values(subgame)
        questions: list[Question] = []
        value = 0
        while not questions and not settles(values, target):
            value = least(values)
            if target is not None and target < _ASCEND_FROM and values >> target + 1:
                value = target
            if value >= _HUGE:
                raise _core.OutOfReach(f"a nimber of {_HUGE} or more is past the solver's limit")
            if isinstance(found := self.find(options, value), int):
                values &= ~(1 << value)
            elif not (questions := found):
                values &= (2 << value) - 1
        if self.narrow(subgame, values):
            self._publish(subgame, values)
        self._has_news |= not questions
        first_count = self._first_counts.setdefault((subgame, value), len(questions))
        return questions, max(first_count - len(questions), 0)


def _cost(parts: list[tuple[bytes, int]], values: int, target: int | None) -> int:
    """The order in which the core would try the options."""
    cost = parts[-1][1] - 32 * (len(parts) > 1 and parts[-2][1] > LIGHT)
    if target is not None:
        cost -= 4 * (values & (1 << target) - 1).bit_count() + 14 * (~values & 0xFF).bit_count()
    return cost
