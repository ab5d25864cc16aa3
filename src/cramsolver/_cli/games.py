"""The BOARD|GAME_FILE argument."""

import os
import re
from pathlib import Path

from cramsolver._errors import InvalidBoard, quote
from cramsolver._model.board import Board
from cramsolver._model.game import Game
from cramsolver._solving.review import as_game

_LIKE_A_FILE = re.compile(r"[a-wyz]{3}", re.IGNORECASE)


def open_game(source: str, misere: bool) -> tuple[Game, Path | None]:
    """A new game on a board, or a saved one and its file. `../..` is a board, so boards win."""
    try:
        return Game(Board.parse(source), misere=misere), None
    except InvalidBoard:
        if not (os.path.exists(source) or _LIKE_A_FILE.search(source)):
            raise
    try:
        return as_game(Game.load(source), None, misere or None), Path(source)
    except OSError as error:
        raise InvalidBoard(
            f"{quote(source, 200)} is neither a board nor a saved game: {error.strerror}."
        ) from None
