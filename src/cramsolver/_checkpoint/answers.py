"""The answers about whole boards, as the core gives them and as the file holds them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from cramsolver._checkpoint.file import AnswerRow
from cramsolver._model.board import Board, brief
from cramsolver._notation.move import Move, decode_move, encode_move

# The board, whether misère, the engine, whether with shortcuts, and the core's method. A run that
# asks for another engine, or for no shortcuts, wants a check, and so is given no earlier answer.
Key: TypeAlias = tuple[Board, bool, str, bool, str]


class Answers:
    """Answers by their keys, no two of which contradict each other."""

    def __init__(self, answers: Iterable[tuple[Key, Any]]) -> None:
        self.by_key: dict[Key, Any] = {}
        self._implied: dict[tuple[Board, bool, str], object] = {}
        for key, answer in answers:
            if not self.agree_with(key, answer):
                raise ValueError(f"one answer about {brief(key[0])} contradicts another")
            self.add(key, answer)

    def agree_with(self, key: Key, answer: Any) -> bool:
        """Under any engine, with or without shortcuts."""
        board, misere, _, _, question = key
        return all(
            self._implied.get((board, misere, fact), value) == value
            for fact, value in implied(question, answer, misere)
        )

    def add(self, key: Key, answer: Any) -> None:
        """One that agrees."""
        board, misere, _, _, question = key
        self.by_key.setdefault(key, answer)
        for fact, value in implied(question, answer, misere):
            self._implied[board, misere, fact] = value


def implied(question: str, answer: Any, misere: bool) -> Iterator[tuple[str, object]]:
    """What an answer says of its board that every other answer must agree with."""
    if question != "winning_move":  # of which a board can have several
        yield question, sorted(answer) if question == "winning_moves" else answer
    if question == "nimber":
        yield "wins", answer != 0
    elif question == "remoteness":
        yield "wins", answer % 2 != misere
    elif question in ("winning_move", "winning_moves"):
        has_move = answer not in (None, [])
        if has_move or not misere:  # a finished misère game is won without a move
            yield "wins", has_move


def row_of(key: Key, answer: Any) -> AnswerRow:
    """Moves are written by name."""
    board, misere, engine, shortcuts, question = key
    if question == "winning_moves":
        answer = [str(decode_move(code, board.cols)) for code in answer]
    elif question == "winning_move" and answer is not None:
        answer = str(decode_move(answer, board.cols))
    rule = "misere" if misere else "normal"
    return AnswerRow(str(board), rule, engine, int(shortcuts), question, json.dumps(answer))


def read_row(row: AnswerRow) -> tuple[Key, Any]:
    """The inverse of `row_of`. Raises ValueError or TypeError for what that cannot have written."""
    board, answer = Board.parse(row.board), json.loads(row.answer)
    if row.question == "winning_moves":
        answer = [encode_move(Move.parse(move), board.cols) for move in answer]
    elif row.question == "winning_move":
        answer = None if answer is None else encode_move(Move.parse(answer), board.cols)
    elif type(answer) is not (bool if row.question == "wins" else int):
        raise TypeError("an answer is of the wrong kind")
    return (board, row.rule == "misere", row.engine, bool(row.shortcuts), row.question), answer
