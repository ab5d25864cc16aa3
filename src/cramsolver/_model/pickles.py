"""Lets a result gain fields, and still open the pickles of earlier releases."""

from dataclasses import MISSING, fields
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def by_name(result: Any) -> dict[str, Any]:
    """The fields of a dataclass. Unlike `asdict`, it copies nothing."""
    return {field.name: getattr(result, field.name) for field in fields(result)}


def pickled_by_name(kind: Class) -> Class:
    """For a slotted dataclass, which would else pickle as a list."""
    kind.__getstate__, kind.__setstate__ = by_name, _set_state  # type: ignore
    return kind


def _set_state(result: Any, state: dict[str, Any] | list[Any]) -> None:
    if isinstance(state, list):  # of 0.1.0. Every later field is at the end, but for this one
        names = (field.name for field in fields(result) if field.name != "ruled_out")
        state = dict(zip(names, state, strict=False))
    defaults = {f.name: f.default for f in fields(result) if f.default is not MISSING}
    for name, value in (defaults | state).items():
        object.__setattr__(result, name, value)
