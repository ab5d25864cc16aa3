"""What a file states or suggests about its boards: their values, their rule and their marks."""

from collections.abc import Callable, Iterator

from cramsolver import _core
from cramsolver._errors import InvalidBoard, quote
from cramsolver._files.entries import Entry, Labelled, Pairs, whole_number
from cramsolver._model.board import Board
from cramsolver._model.unreadable import Unreadable
from cramsolver._notation.grid import FREE

_LOOK_AHEAD = 1000  # boards, so that a file with no values is refused before any search
_RULES: dict[object, bool] = dict.fromkeys(["true", "t", "yes", 1], True)
_RULES |= dict.fromkeys(["false", "f", "no", 0], False)


def stated_values(entry: Entry) -> Pairs:
    """The labels that state a value of the board."""
    labels = entry.labels if isinstance(entry, Labelled) else []
    return [(name, value) for name, value in labels if name not in ("id", "misere")]


def rule_fault(entry: Labelled, misere: bool) -> str | None:
    """Why the rule that is stated is not `misere`, if it is not."""
    for value in (value for name, value in entry.labels if name == "misere"):
        rule = _RULES.get(str(value).strip().lower(), _RULES.get(whole_number(value)))
        if rule is None:
            return f"'misere' is true or false, not {quote(value)}."
        if rule != misere:
            name, mend = ("normal", "Drop") if misere else ("misère", "Add")
            return f"The file states {name} play, which is not used. {mend} --misere for that."
    return None


def with_warnings(
    entries: Iterator[Entry], misere: bool, say: Callable[[str], None]
) -> Iterator[Entry]:
    """Pass the entries of a file on, and say so once if it seems to mean another game than ours."""
    has_our_rule = are_shapes = True
    for entry in entries:
        if has_our_rule and isinstance(entry, Labelled) and (cause := rule_fault(entry, misere)):
            has_our_rule = False
            say(f"Warning: {entry.source.error(entry.line, cause)}")
        if are_shapes and entry is not None:
            are_shapes = _is_taken_shape(entry)
        yield entry
    if are_shapes:
        say("Warning: '#' means taken. If it draws the shapes of this file, swap it with '.'.")


def with_values(entries: Iterator[Entry], name: str) -> Iterator[Entry]:
    """Pass the entries of a file on, and raise if it states no value."""
    held: list[Entry] = []
    for entry in entries:
        held.append(entry)
        if stated_values(entry) or isinstance(entry, Unreadable):  # which may have stated some
            yield from held
            yield from entries
            return
        if len(held) >= _LOOK_AHEAD:
            yield from held
            held = []
    raise InvalidBoard(
        f"{name} states nothing to check. Give it a 'nimber' or a 'winner' for each board."
    )


def _is_taken_shape(entry: Entry) -> bool:
    """Whether the taken cells are one polyomino, which the board just holds."""
    is_ours = isinstance(entry, Labelled) and "misere" in dict(entry.labels)  # as a saved game is
    board = entry.board if isinstance(entry, Labelled) else entry
    if is_ours or not isinstance(board, Board):
        return False
    rows, cols, cells = board._grid
    shape = cells.translate(bytes.maketrans(b"\0\1", b"\1\0"))
    sides = shape[:cols], shape[-cols:], shape[::cols], shape[cols - 1 :: cols]
    return all(FREE in side for side in sides) and len(_core.regions((rows, cols, shape))) == 1
