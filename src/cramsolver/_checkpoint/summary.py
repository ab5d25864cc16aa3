"""What a file holds, for a person to read."""

import os
from dataclasses import dataclass
from typing import Any

from cramsolver import _core
from cramsolver._checkpoint.answers import implied
from cramsolver._checkpoint.file import CheckpointFile
from cramsolver._checkpoint.loading import checking, read_answers
from cramsolver._model.board import Board
from cramsolver._model.results import Solution, Winner
from cramsolver._notation.grid import count_of
from cramsolver._notation.move import decode_move
from cramsolver._system.atomic import PathLike
from cramsolver._system.settings import format_memory


@dataclass(frozen=True)
class Positions:
    """The facts of one search."""

    misere: bool
    engine: str
    shortcuts: bool
    count: int
    solved: int  # those that give a value, and do not just rule some out
    most_cells: int

    def __str__(self) -> str:
        search = f"{'Misère' if self.misere else 'Normal'} play, {self.engine} engine"
        return (
            f"{search}{'' if self.shortcuts else ', no shortcuts'}: "
            f"{count_of(self.count, 'position')}, {self.solved:,} with a value; "
            f"the largest has {self.most_cells} cells."
        )


@dataclass(frozen=True)
class Summary:
    """The finished boards, and the rest in sum."""

    version: int
    size: int  # in bytes
    min_worth: int
    boards: list[Solution]
    positions: list[Positions]

    def to_dict(self) -> dict[str, Any]:
        """As `checkpoint info --format json` prints it."""
        shown = "board", "misere", "winner", "nimber", "move"
        rows = (solution.to_dict() for solution in self.boards)
        return {
            "version": self.version,
            "bytes": self.size,
            "min_worth": self.min_worth,
            "boards": [{name: row[name] for name in shown} for row in rows],
            "positions": [vars(positions) for positions in self.positions],
        }

    @property
    def headline(self) -> str:
        """All of it in a line."""
        boards = count_of(len(self.boards), "finished board")
        positions = count_of(sum(each.count for each in self.positions), "position")
        return f"A checkpoint of {format_memory(self.size)}, with {boards} and {positions}."

    def __str__(self) -> str:
        return "\n".join(map(str, [self.headline, *self.boards, *self.positions]))


def summarize(path: PathLike) -> Summary:
    """Read and check the whole file. It is not changed, and a run may be writing to it."""
    file = CheckpointFile(path, read_only=True)
    known: dict[tuple[Board, bool], dict[str, Any]] = {}
    counts: dict[tuple[bool, bool, bool], list[int]] = {}
    with checking(file):
        for (board, misere, _, _, question), answer in read_answers(file).by_key.items():
            facts = known.setdefault((board, misere), {})
            facts |= {question: answer, **dict(implied(question, answer, misere))}
        for records in file.facts():
            for search, (count, solved, cells) in _core.count_facts(records).items():
                before = counts.get(search, [0, 0, 0])
                counts[search] = [before[0] + count, before[1] + solved, max(before[2], cells)]
    return Summary(
        file.version(),
        os.path.getsize(path),
        file.min_worth(),
        [_solution(*subject, facts) for subject, facts in known.items() if "wins" in facts],
        [
            Positions(misere, "alphabeta" if alphabeta else "nimber", shortcuts, *sums)
            for (misere, alphabeta, shortcuts), sums in sorted(counts.items())
        ],
    )


def _solution(board: Board, misere: bool, facts: dict[str, Any]) -> Solution:
    code = facts.get("winning_move", next(iter(facts.get("winning_moves", ())), None))
    return Solution(
        board=board,
        misere=misere,
        status="solved",
        winner=Winner.FIRST if facts["wins"] else Winner.SECOND,
        nimber=facts.get("nimber", None if facts["wins"] else 0),
        move=None if code is None else decode_move(code, board.cols),
    )
