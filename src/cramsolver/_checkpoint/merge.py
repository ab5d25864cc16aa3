"""Join the files of several runs into a new one."""

import os
import tempfile
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from cramsolver import _core
from cramsolver._checkpoint.answers import Answers, Key, implied, row_of
from cramsolver._checkpoint.file import CheckpointFile, InvalidCheckpoint
from cramsolver._checkpoint.loading import checking, read_answers
from cramsolver._errors import InvalidOption, quote
from cramsolver._model.board import brief
from cramsolver._system.atomic import PathLike, check_writable


def merge(paths: Sequence[PathLike], output: PathLike, engine: _core.Engine) -> None:
    """Write `output` whole or not at all. `engine` is a new one, and ends up with all the facts."""
    if os.path.lexists(output):
        raise InvalidOption(f"{quote(os.fspath(output), 200)} exists already. Name a new file.")
    check_writable(output)
    files = [CheckpointFile(path, read_only=True) for path in paths]
    answers, merger = [], _core.FactMerger()
    for file in files:
        with checking(file):
            answers.append(read_answers(file))
            for records in file.facts():
                merger.add(records, engine)
    min_worth = min(file.min_worth() for file in files)

    with tempfile.TemporaryDirectory(dir=Path(output).resolve().parent, prefix=".merge-") as folder:
        draft = CheckpointFile(Path(folder, "draft"))
        draft.name = quote(os.fspath(output), 200)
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
        os.replace(Path(folder, "draft"), output)


def _check_against_facts(key: Key, answer: object, engine: _core.Engine) -> None:
    board, misere, engine_name, shortcuts, question = key
    query = _core.Query(misere=misere, alphabeta=engine_name == "alphabeta", shortcuts=shortcuts)
    for fact, value in implied(question, answer, misere):
        if fact in ("wins", "nimber"):
            nimber, ruled_out, *_ = engine.outlook(board._grid, fact == "wins", query)
            if nimber == 0 if value is True else value in ruled_out or nimber not in (None, value):
                raise ValueError(f"an answer about {brief(board)} contradicts a position")
