"""The script with which Gamemaster draws a game."""

import json
from importlib import resources

from cramsolver._model.board import Board


def write_stylesheet(board: Board, misere: bool) -> str:
    """JavaScript, in ASCII, that defines `renderstate` for the states of the board's rulesheet."""
    facts = {
        "rows": board.rows,
        "cols": board.cols,
        "title": f"{board.rows}x{board.cols} {'misère ' if misere else ''}Cram",
        "note": "Place a domino on two adjacent empty squares. "
        f"The last move {'loses' if misere else 'wins'}.",
    }
    script = (resources.files("cramsolver._gamemaster") / "stylesheet.js").read_text("ascii")
    return script.replace("{{board}}", json.dumps(facts))
