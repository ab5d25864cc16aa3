"""Join the files of several runs into a new one."""

import os
from collections.abc import Sequence
from itertools import chain

from cramsolver import _core
from cramsolver._checkpoint.answers import (
    HAS,
    Answers,
    Key,
    checking,
    implied,
    position_of,
    read_answers,
    row_of,
)
from cramsolver._checkpoint.file import CheckpointFile, InvalidCheckpoint
from cramsolver._errors import InvalidOption, quote
from cramsolver._model.board import brief
from cramsolver._system.atomic import PathLike, drafting

_APPEARED = "appeared during the merge, and is left as it is"


def merge(paths: Sequence[PathLike], output: PathLike, engine: _core.Engine) -> None:
    """Write `output` whole or not at all. `engine` is a new one, and ends up with all the facts."""
    _refuse_if_taken(output, "exists already")
    try:
        with drafting(output, is_new=True) as path:
            draft = CheckpointFile(path)
            draft.name = quote(os.fspath(output), 200)
            _join(paths, draft, engine)
            _refuse_if_taken(output, _APPEARED)
    except FileExistsError:
        _refuse_if_taken(output, _APPEARED)
        raise


def _refuse_if_taken(output: PathLike, words: str) -> None:
    """SQLite would take an old journal or log of that name for the new file's, and play it in."""
    for name in (os.fspath(output) + ending for ending in ("", "-journal", "-wal")):
        if os.path.lexists(name):
            raise InvalidOption(f"{quote(name, 200)} {words}. Give the output another name.")


def _join(paths: Sequence[PathLike], draft: CheckpointFile, engine: _core.Engine) -> None:
    files = [CheckpointFile(path, read_only=True) for path in paths]
    answers, merger = [], _core.FactMerger()
    for file in files:
        with checking(file):
            answers.append(read_answers(file))
            for records in file.facts():
                merger.add(records, engine)
    min_worth = min(file.min_worth() for file in files)
    try:
        joined = Answers(chain.from_iterable(each.by_key.items() for each in answers)).by_key
        draft.append([row_of(*answer) for answer in joined.items()], b"", min_worth)
        while records := merger.read():
            engine.learn([records])  # as a run will, which knows more positions to be equal
            draft.append([], records, min_worth)
        for key, answer in joined.items():
            _check_against_facts(key, answer, engine)
    except (ValueError, _core.Contradiction) as error:
        names = ", ".join(file.name for file in files)
        raise InvalidCheckpoint(f"Cannot merge {names}: {error}.") from None


def _check_against_facts(key: Key, answer: object, engine: _core.Engine) -> None:
    subject, misere, engine_name, shortcuts, question = key
    position, facts = position_of(subject), dict(implied(question, answer, misere))
    query = _core.Query(misere=misere, alphabeta=engine_name == "alphabeta", shortcuts=shortcuts)
    nimber, ruled_out, *_ = engine.proved(position._shape, False, query)
    shown = {f"{HAS}{value}": False for value in ruled_out}
    shown |= {"wins": True} if 0 in ruled_out else {}
    if any(
        facts.get(fact, value) != value
        for fact, value in (shown.items() if nimber is None else implied("nimber", nimber, misere))
    ):
        raise ValueError(f"an answer about {brief(position)} contradicts a position")
