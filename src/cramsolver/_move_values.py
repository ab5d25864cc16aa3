"""Stored pickles of an analysis of a huge board look for its moves' class under this name."""

from cramsolver._model.move_values import MoveValues

__all__ = ["MoveValues"]
