"""The solutions of many boards, held as columns, which are far cheaper to make and to print."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from cramsolver._model.board import Board
from cramsolver._model.results import Solution, Winner
from cramsolver._notation.move import decode_move


@dataclass(frozen=True)
class Block:
    """Solved boards. Each list has an item for each."""

    boards: list[Board]
    misere: bool
    engine: str
    wins: list[bool]
    move_codes: list[int | None]
    nimbers: list[int | None]
    nodes: list[int]
    seconds: list[float]

    def __len__(self) -> int:
        return len(self.boards)

    def __iter__(self) -> Iterator[Solution]:
        return map(self._solution, range(len(self)))

    def sentences(self) -> Iterator[str]:
        """What each solution prints as. Boards with the same answers share the words."""
        endings: dict[object, str] = {}
        answers = zip(self.wins, self._moves(), self.nimbers, strict=True)
        for index, (board, answer) in enumerate(zip(self.boards, answers, strict=True)):
            if answer not in endings:
                endings[answer] = str(self._solution(index)).removeprefix(str(board))
            yield str(board) + endings[answer]

    def columns(self) -> dict[str, Any]:
        """The fields of `Solution.to_dict`: a list for each, or the value that all boards share."""
        return Solution(board="", misere=self.misere, status="solved").to_dict() | {
            "board": list(map(str, self.boards)),
            "rows": [board._rows for board in self.boards],
            "cols": [board._cols for board in self.boards],
            "winner": ["first" if wins else "second" for wins in self.wins],
            "nimber": self.nimbers,
            "move": self._moves(),
            "engine": self.engine,
            "nodes": self.nodes,
            "seconds": self.seconds,
        }

    def _moves(self) -> list[str | None]:
        return list(map(_move_name, self.move_codes, [board._cols for board in self.boards]))

    def _solution(self, index: int) -> Solution:
        board, code = self.boards[index], self.move_codes[index]
        return Solution(
            board=board,
            rows=board._rows,
            cols=board._cols,
            misere=self.misere,
            status="solved",
            winner=Winner.FIRST if self.wins[index] else Winner.SECOND,
            nimber=self.nimbers[index],
            move=None if code is None else decode_move(code, board._cols),
            engine=self.engine,
            nodes=self.nodes[index],
            seconds=self.seconds[index],
        )


@lru_cache(maxsize=4096)
def _move_name(code: int | None, cols: int) -> str | None:
    return None if code is None else str(decode_move(code, cols))
