"""The module-level functions. Each runs the `Solver` method of its name on a fresh solver."""

from collections.abc import Callable
from inspect import getdoc, signature
from typing import Any

from cramsolver._solving.solver import Solver
from cramsolver._system.settings import least

_SETTINGS = signature(Solver).parameters


def _function(method: Callable[..., Any], takes: Any = _SETTINGS, **fixed: Any) -> Any:
    """It has the arguments of the method, and the settings of `Solver` that it `takes`."""
    name, own = method.__name__, signature(method)

    def function(*arguments: Any, **keywords: Any) -> Any:
        settings = {key: keywords.pop(key) for key in takes if key in keywords}
        patience = least(keywords.get("timeout"), keywords.get("budget"))
        return getattr(Solver._within(patience, **settings, **fixed), name)(*arguments, **keywords)

    _, *parameters = own.parameters.values()
    listed = own.replace(parameters=[*parameters, *(_SETTINGS[key] for key in takes)])
    vars(function)["__signature__"] = listed
    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{getdoc(method)}\n\nThe other keywords are described in `Solver`."
    return function


analyze = _function(Solver.analyze)
best_line = _function(Solver.best_line)
best_move = _function(Solver.best_move)
first_wins = _function(Solver.first_wins)
move_nimbers = _function(Solver.move_nimbers)
nimber = _function(Solver.nimber)
nimbers = _function(Solver.nimbers)
prove = _function(Solver.prove)
remoteness = _function(Solver.remoteness)
remotenesses = _function(Solver.remotenesses)
review = _function(Solver.review)
solve = _function(Solver.solve)
solve_many = _function(Solver.solve_many)
table = _function(Solver.table)
verify = _function(Solver.verify, ["threads"], memory="1MB")  # the checker uses no table
winning_move_masks = _function(Solver.winning_move_masks)
winning_moves = _function(Solver.winning_moves)
