"""The solutions of many positions, held as columns, which are far cheaper to make and to print."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cramsolver._model.position import Position
from cramsolver._model.results import Solution, Winner


@dataclass(frozen=True)
class Block:
    """Solved positions. Each list has an item for each."""

    boards: list[Position]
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
        rows, cols = map(list, zip(*[board._size for board in self.boards], strict=True))
        return Solution(board="", misere=self.misere, status="solved").to_dict() | {
            "board": list(map(str, self.boards)),
            "rows": rows,
            "cols": cols,
            "winner": ["first" if wins else "second" for wins in self.wins],
            "nimber": self.nimbers,
            "move": self._moves(),
            "engine": self.engine,
            "nodes": self.nodes,
            "seconds": self.seconds,
        }

    def _moves(self) -> list[str | None]:
        pairs = zip(self.boards, self.move_codes, strict=True)
        return [None if code is None else b._name(b._decode(code)) for b, code in pairs]

    def _solution(self, index: int) -> Solution:
        board, code = self.boards[index], self.move_codes[index]
        return Solution(
            board=board,
            rows=board._size[0],
            cols=board._size[1],
            misere=self.misere,
            status="solved",
            winner=Winner.FIRST if self.wins[index] else Winner.SECOND,
            nimber=self.nimbers[index],
            move=None if code is None else board._decode(code),
            engine=self.engine,
            nodes=self.nodes[index],
            seconds=self.seconds[index],
        )
