"""What a file holds, for a person to read."""

import os
from typing import Any

from cramsolver import _core
from cramsolver._checkpoint.answers import (
    HAS,
    Subject,
    checking,
    implied,
    position_of,
    read_answers,
)
from cramsolver._checkpoint.file import CheckpointFile
from cramsolver._model.results import Solution, Winner, listed
from cramsolver._notation.grid import count_of
from cramsolver._system.atomic import PathLike
from cramsolver._system.settings import format_memory

_ENGINES = "nimber", "alphabeta"
_BOARD = "board", "misere", "winner", "nimber", "move"
# Of the facts of one search. Those that are solved give a value, and do not just rule some out.
_POSITIONS = "misere", "engine", "shortcuts", "count", "solved", "most_cells"


def summarize(path: PathLike) -> tuple[dict[str, Any], list[str]]:
    """Read and check the whole file. It is not changed, and a run may be writing to it.

    Returns what `checkpoint info` prints: as JSON, and as lines, of which the first sums up all.
    """
    file = CheckpointFile(path, read_only=True)
    known: dict[tuple[Subject, bool], dict[str, Any]] = {}
    ruled_out: dict[tuple[Subject, bool], set[int]] = {}
    counts: dict[tuple[bool, bool, bool], list[int]] = {}
    with checking(file):
        for (board, misere, _, _, question), answer in read_answers(file).by_key.items():
            facts = known.setdefault((board, misere), {})
            if question.startswith(HAS):
                ruled_out.setdefault((board, misere), set()).add(int(question.removeprefix(HAS)))
            else:
                facts |= {question: answer, **dict(implied(question, answer, misere))}
        boards = [_solution(*subject, facts) for subject, facts in known.items() if "wins" in facts]
        for records in file.facts():
            for search, (count, solved, cells) in _core.count_facts(records).items():
                before = counts.get(search, [0, 0, 0])
                counts[search] = [before[0] + count, before[1] + solved, max(before[2], cells)]
    unfinished = [
        {"board": str(board), "misere": misere, "ruled_out": sorted(values)}
        for (board, misere), values in ruled_out.items()
        if "nimber" not in known[board, misere] and known[board, misere].get("wins", True)
    ]
    positions = [
        dict(zip(_POSITIONS, (misere, _ENGINES[alphabeta], shortcuts, *sums), strict=True))
        for (misere, alphabeta, shortcuts), sums in sorted(counts.items())
    ]
    size, total = os.path.getsize(path), count_of(sum(n for n, *_ in counts.values()), "position")
    fields = {
        "version": file.version(),
        "bytes": size,
        "min_worth": file.min_worth(),
        "boards": [{name: row[name] for name in _BOARD} for row in map(Solution.to_dict, boards)],
        "unfinished": unfinished,
        "positions": positions,
    }
    finished = count_of(len(boards), "finished board")
    lines = [f"A checkpoint of {format_memory(size)}, with {finished} and {total}."]
    lines += [*map(str, boards), *map(_say_unfinished, unfinished), *map(_say_positions, positions)]
    return fields, lines


def _say_unfinished(row: dict[str, Any]) -> str:
    name = f"{row['board']}{' (misère)' * row['misere']}"
    return f"{name}: unfinished. The nimber is not {listed(row['ruled_out'])}."


def _say_positions(row: dict[str, Any]) -> str:
    return (
        f"{'Misère' if row['misere'] else 'Normal'} play, {row['engine']} engine"
        f"{'' if row['shortcuts'] else ', no shortcuts'}: {count_of(row['count'], 'position')}, "
        f"{row['solved']:,} with a value; the largest has {row['most_cells']} cells."
    )


def _solution(subject: Subject, misere: bool, facts: dict[str, Any]) -> Solution:
    board = position_of(subject)
    code = facts.get("winning_move", next(iter(facts.get("winning_moves", ())), None))
    return Solution(
        board=board,
        misere=misere,
        status="solved",
        winner=Winner.FIRST if facts["wins"] else Winner.SECOND,
        nimber=facts.get("nimber", None if facts["wins"] else 0),
        move=None if code is None else board._decode(code),
    )
