"""Lets a result gain fields, and still open the pickles of earlier releases."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def pickled_by_name(*later: str) -> Callable[[Class], Class]:
    """For a slotted dataclass, which 0.1.0 pickled as a list without the `later` fields."""

    def get_state(self: Any) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_state(self: Any, state: dict[str, Any] | list[Any]) -> None:
        if isinstance(state, list):
            names = (field.name for field in fields(self) if field.name not in later)
            state = dict(zip(names, state, strict=True))
        defaults = {f.name: f.default for f in fields(self) if f.default is not MISSING}
        for name, value in (defaults | state).items():
            object.__setattr__(self, name, value)

    def decorate(kind: Class) -> Class:
        for name, method in {"__getstate__": get_state, "__setstate__": set_state}.items():
            setattr(kind, name, method)
        return kind

    return decorate
