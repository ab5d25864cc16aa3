"""The core's questions about one position, and where their answers come from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from cramsolver import _core
from cramsolver._model.position import Position
from cramsolver._system.settings import EngineName

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class CoreQuestion(Generic[Answer]):
    """A method of `_core.Engine`, by the name that checkpoints and workers know it under."""

    name: str
    is_spread: bool = False  # over a cluster
    is_kept: bool = True  # in a checkpoint


WINS = CoreQuestion[bool]("wins", is_spread=True)
WINNING_MOVE = CoreQuestion[int | None]("winning_move", is_spread=True)
WINNING_MOVES = CoreQuestion[list[int]]("winning_moves", is_spread=True)
NIMBER = CoreQuestion[int]("nimber", is_spread=True)
REMOTENESS = CoreQuestion[int]("remoteness")
SHORTEST = CoreQuestion[int]("shortest")
LONGEST = CoreQuestion[int]("longest")
BEST_MOVE = CoreQuestion[tuple[int | None, bool | None, int | None]]("best_move", is_kept=False)

Listener: TypeAlias = Callable[[str, Any, int], None]  # a question's name, its answer, the nodes


class Rules(NamedTuple):
    """What chooses the search."""

    misere: bool
    engine: EngineName
    shortcuts: bool

    @property
    def keywords(self) -> dict[str, Any]:
        """As `_core.Query` takes them."""
        alphabeta = self.engine == "alphabeta"
        return {"misere": self.misere, "alphabeta": alphabeta, "shortcuts": self.shortcuts}


class Call(Protocol):
    """What a source sees of the call that asks. It must not hold on to it."""

    rules: Rules
    timeout: float | None  # for each position
    deadline: float  # of the question in hand, on the `perf_counter`

    @property
    def query(self) -> _core.Query:
        """The rules, the deadline and the poll, for the core."""

    @property
    def nodes(self) -> int:
        """Of the position in hand."""

    def check_in(self) -> None:
        """Report progress if that is due, and raise if the call is to stop."""

    def backdate(self, seconds: float) -> None:
        """The position in hand has had these already."""


class Source:
    """Answers the questions of one call. This one is the engine; the others extend it."""

    is_bare = True  # so nothing is lost where the core's own loops answer in its place
    path: str | None = None  # of the file that it keeps
    suspects: tuple[str, ...] = ()  # besides this machine, where results contradict each other

    def __init__(self, engine: _core.Engine) -> None:
        self.engine = engine

    def ask(self, question: CoreQuestion[Answer], position: Position, call: Call) -> Answer:
        """The answer, or the core's error."""
        answer: Answer = getattr(self.engine, question.name)(position._shape, call.query)
        return answer

    def finish(self, call: Call) -> None:
        """Put everything away. The source may be asked again."""

    def forget(self) -> None:
        """Empty every table."""
        self.engine.clear()

    def attend(self, position: Position | None, call: Call, work: Callable[[], Answer]) -> Answer:
        """Do the `work` of one position, which asks about it and perhaps about its options."""
        return work()

    def poll(self) -> None:
        """The work is taking a while. What this raises stops it."""

    def post(
        self,
        position: Position,
        questions: Sequence[CoreQuestion[Any]],
        call: Call,
        listener: Listener | None = None,
    ) -> None:
        """A batch will ask these when the position's turn comes."""

    def room(self) -> int:
        """How many positions of a batch are worth posting ahead."""
        return 0

    def nodes_elsewhere(self) -> int:
        """That other machines have expanded for the position in hand."""
        return 0

    def fullness(self) -> float:
        """Of the table that the search runs on."""
        return self.engine.fullness
