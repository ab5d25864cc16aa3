"""The answers about whole positions, as the core gives them and as the file holds them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, TypeAlias

from cramsolver import _core
from cramsolver._checkpoint.file import AnswerRow, CheckpointFile, InvalidCheckpoint
from cramsolver._errors import CramError
from cramsolver._model.board import Board, brief
from cramsolver._model.graph import Graph
from cramsolver._model.position import Position
from cramsolver._notation.move import Move, encode_move
from cramsolver._notation.text import NO_EDGES, parse_graph

# A graph goes by its text. Equal graphs will not do, as a move's code is its place among the edges.
Subject: TypeAlias = Board | str

# The subject, whether misère, the engine, whether with shortcuts, and the question. A run that
# asks for another engine, or for no shortcuts, wants a check, and so is given no earlier answer.
Key: TypeAlias = tuple[Subject, bool, str, bool, str]

HAS = "has_nimber_"  # and a number: a question that an unfinished search has answered with no
_GRAPH = "graph "


def subject_of(position: Position) -> Subject:
    """A graph whose own text does not read back is kept with numbers for vertices."""
    if isinstance(position, Board):
        return position
    edges = position.moves()
    with suppress(CramError):
        if position_of(str(position)).moves() == edges:
            return str(position)
    numbers: dict[object, int] = defaultdict(count().__next__)
    return " ".join(f"{numbers[one]}-{numbers[other]}" for one, other in edges) or NO_EDGES


def position_of(subject: Subject) -> Position:
    """With the same moves in the same order as the position that was asked about."""
    if isinstance(subject, Board):
        return subject
    return Graph.from_board(subject) if " wrap " in subject else Graph._parsed(parse_graph(subject))


class Answers:
    """Answers by their keys, no two of which contradict each other."""

    def __init__(self, answers: Iterable[tuple[Key, Any]]) -> None:
        self.by_key: dict[Key, Any] = {}
        self._implied: dict[tuple[Subject, bool, str], object] = {}
        for key, answer in answers:
            if not self.agree_with(key, answer):
                name = brief(position_of(key[0]))
                raise ValueError(f"one answer about {name} contradicts another")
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
        yield from (("wins", answer != 0), (f"{HAS}{answer}", True))
    elif question == f"{HAS}0":
        yield "wins", not answer
    elif question == "remoteness":
        yield "wins", answer % 2 != misere
    elif question in ("winning_move", "winning_moves"):
        has_move = answer not in (None, [])
        if has_move or not misere:  # a finished misère game is won without a move
            yield "wins", has_move


def row_of(key: Key, answer: Any) -> AnswerRow:
    """Moves are written by name."""
    subject, misere, engine, shortcuts, question = key
    if question.startswith("winning_move") and answer is not None:
        position = position_of(subject)
        codes = answer if question == "winning_moves" else [answer]
        names = [position._name(position._decode(code)) for code in codes]
        answer = names if question == "winning_moves" else names[0]
    text = _GRAPH + subject if isinstance(subject, str) else str(subject)
    rule = "misere" if misere else "normal"
    return AnswerRow(text, rule, engine, int(shortcuts), question, json.dumps(answer))


def read_answers(file: CheckpointFile) -> Answers:
    """For use within `checking`."""
    return Answers(map(_read_row, file.answers()))


@contextmanager
def checking(file: CheckpointFile) -> Iterator[None]:
    """Blame the file for a row that passes its checksum, but is malformed or contradicted."""
    try:
        yield
    except InvalidCheckpoint:
        raise
    except (ValueError, TypeError, _core.Contradiction) as error:
        raise file.damaged(str(error).rstrip(".")) from None


def _read_row(row: AnswerRow) -> tuple[Key, Any]:
    """The inverse of `row_of`. Raises ValueError or TypeError for what that cannot have written."""
    text, answer = str(row.board), json.loads(row.answer)
    subject = text.removeprefix(_GRAPH) if text.startswith(_GRAPH) else Board.parse(text)
    if row.question == "winning_moves":
        answer = _codes_of(answer, position_of(subject))
    elif row.question == "winning_move":
        answer = None if answer is None else _codes_of([answer], position_of(subject))[0]
    elif type(answer) is not (bool if row.question.startswith(("wins", HAS)) else int):
        raise TypeError("an answer is of the wrong kind")
    return (subject, row.rule == "misere", row.engine, bool(row.shortcuts), row.question), answer


def _codes_of(names: list[str], position: Position) -> list[int]:
    if isinstance(position, Board):
        return [encode_move(Move.parse(name), position.cols) for name in names]
    codes = {position._name(edge): code for code, edge in enumerate(position.moves())}
    if not codes.keys() >= set(names):
        raise ValueError("a move is no edge of its graph")
    return [codes[name] for name in names]
