"""What a file states about its boards: the rule, and the values that `solve --check` checks."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import TypeAlias

from cramsolver._cli.exits import BAD_INPUT, FAILED, print_note
from cramsolver._cli.progress import ProgressLine
from cramsolver._errors import InvalidBoard, quote
from cramsolver._files.entries import Entry, Labelled, Pairs, is_blank, whole_number
from cramsolver._model.block import Block
from cramsolver._model.board import brief
from cramsolver._model.results import Solution
from cramsolver._model.unreadable import Unreadable
from cramsolver._notation.grid import count_of
from cramsolver._solving.blocks import Solved

Solve: TypeAlias = Callable[[Iterable[Entry | str], bool], Solved]

_LOOK_AHEAD = 1000  # boards, so that a file with no values is refused before any search
_RULES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WINNERS = {"first": "first", "n": "first", "second": "second", "p": "second"}
_UNKNOWN = ("na", "n/a", "nan")  # as R, spreadsheets and pandas write it
_FORMS = {"nimber": "a whole number", "winner": "'first' or 'second'"}


def with_rule_warning(
    entries: Iterator[Entry], misere: bool, progress: ProgressLine
) -> Iterator[Entry]:
    """Pass the entries of a file on, and say so once if it states another rule than ours."""
    for entry in entries:
        if isinstance(entry, Labelled) and _has_other_rule(entry, misere):
            rule, mend = ("normal", "Drop") if misere else ("misère", "Add")
            cause = f"The file states {rule} play, which is not used. {mend} --misere for that."
            progress.hide()
            print_note(f"Warning: {entry.source.error(entry.line, cause)}")
            yield entry
            break
        yield entry
    yield from entries


def with_values(entries: Iterator[Entry], name: str) -> Iterator[Entry]:
    """Pass the entries of a file on, and raise if it states no value."""
    held: list[Entry] = []
    for entry in entries:
        held.append(entry)
        if _values(entry):
            yield from held
            yield from entries
            return
        if len(held) >= _LOOK_AHEAD or isinstance(entry, Unreadable):
            yield from held
            held = []
    raise InvalidBoard(
        f"{name} states nothing to check. Give it a 'nimber' or a 'winner' for each board."
    )


class Check:
    """Holds each result against its file, and names each difference on standard error."""

    def __init__(self, misere: bool, progress: ProgressLine) -> None:
        self._misere, self._progress = misere, progress
        self._counts: Counter[str] = Counter()
        self.statuses: set[int] = set()

    def run(self, solve: Solve, entries: Iterable[Entry | str], nimber: bool) -> Solved:
        """The solutions. Each run of boards with stated nimbers is solved for its nimbers."""
        waiting: deque[Entry | str] = deque()

        def noted(run: Iterable[Entry | str]) -> Iterator[Entry | str]:
            for entry in run:
                if entry is not None:
                    waiting.append(entry)
                yield entry

        wanted = nimber

        def wants_nimber(entry: Entry | str) -> bool:
            nonlocal wanted
            if entry is not None:  # a pause does not end a run
                wanted = nimber or "nimber" in dict(_values(entry))
            return wanted

        for with_nimber, run in groupby(entries, wants_nimber):
            with closing(solve(noted(run), with_nimber)) as solved:
                for item in solved:
                    for solution in item if isinstance(item, Block) else [item]:
                        self._counts[self._compare(waiting.popleft(), solution)] += 1
                    yield item

    def __str__(self) -> str:
        counts = self._counts
        unchecked = f", {counts['unchecked']:,} not checked" if counts["unchecked"] else ""
        return (
            f"{count_of(counts.total(), 'board')}: "
            f"{counts['same']:,} as stated, {counts['different']:,} different{unchecked}."
        )

    def _compare(self, entry: Entry | str, solution: Solution) -> str:
        if not isinstance(entry, Labelled) or not (values := _values(entry)):
            return "unchecked"
        if _has_other_rule(entry, self._misere):
            self.statuses.add(BAD_INPUT)
            return "unchecked"
        outcomes = {"same"}
        for name, value in values:
            text = str(value).strip().lower()
            stated = _WINNERS.get(text) if name == "winner" else whole_number(text.lstrip("*"))
            found = getattr(solution, name)
            if stated is None:
                self._report(entry, f"'{name}' is {_FORMS[name]}, not {quote(value)}.", BAD_INPUT)
            elif found not in (None, stated):
                cause = f"The {name} of {brief(entry.board)} is {found}, not {stated} as stated."
                self._report(entry, cause, FAILED)
            if found != stated or found is None:
                outcomes.add("unchecked" if None in (found, stated) else "different")
        return min(outcomes, key=["different", "unchecked", "same"].index)

    def _report(self, entry: Labelled, cause: str, status: int) -> None:
        name = dict(entry.labels).get("id")
        named = "" if is_blank(name) else f" Its id is {quote(name, 200)}."
        self._progress.hide()
        print_note(str(entry.source.error(entry.line, cause + named)))
        self.statuses.add(status)


def _values(entry: Entry | str) -> Pairs:
    """The nimbers and winners that are stated."""
    labels = entry.labels if isinstance(entry, Labelled) else []
    return [
        (n, v)
        for n, v in labels
        if n in _FORMS and not is_blank(v) and str(v).lower() not in _UNKNOWN
    ]


def _has_other_rule(entry: Labelled, misere: bool) -> bool:
    return _RULES.get(str(dict(entry.labels).get("misere")).strip().lower(), misere) != misere
