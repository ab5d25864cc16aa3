"""The keywords that the questions share, declared once. `Solver` says what they mean."""

from inspect import Parameter, isfunction, signature
from typing import TYPE_CHECKING, TypedDict, TypeVar

from cramsolver._solving.reporter import ProgressCallback
from cramsolver._system.settings import EngineName

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Class = TypeVar("Class", bound=type)

_DEFAULTS = {"misere": False, "engine": "auto", "shortcuts": True}  # and else None


class _Search(TypedDict, total=False):
    engine: EngineName
    shortcuts: bool
    progress: ProgressCallback | None


class Untimed(_Search, total=False):
    """For a question with a time limit of its own."""

    misere: bool


class Timed(_Search, total=False):
    """For a question about a game, which has its own rule."""

    timeout: float | None


class Options(Untimed, Timed):
    """For most questions."""


class Stack(Options, total=False):
    """For an array call."""

    free: "ArrayLike | None"
    occupied: "ArrayLike | None"


def spelt_out(solver: Class) -> Class:
    """Let `help` and `inspect` list each keyword in the place of a public method's `**options`."""
    for method in filter(isfunction, vars(solver).values()):
        if (options := method.__annotations__.get("options")) and method.__name__[0] != "_":
            own = signature(method)
            named = [*own.parameters.values()][:-1] + [
                Parameter(key, Parameter.KEYWORD_ONLY, default=_DEFAULTS.get(key), annotation=kind)
                for key, kind in options.__args__[0].__annotations__.items()
            ]
            vars(method)["__signature__"] = own.replace(parameters=named)
    return solver
