"""What calls return: the command's JSON objects, with their fields as attributes."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias, TypeVar

from . import _native, _options
from ._board import Board, drawn, written
from ._errors import InputError
from ._record import Record

StopReason: TypeAlias = Literal["time", "nodes", "memory", "interrupt", "algorithm"]
Found = TypeVar("Found", bound=Record)

# A notebook stores each picture that it shows, and a longer animation would take megabytes.
_MAX_ANIMATED_MOVES = 2000


@dataclass(frozen=True, kw_only=True, repr=False)
class Expansion(Record):
    """A node that a search expands: what a `trace` function gets."""

    board: Board
    g: int
    h: float
    f: float
    depth: int
    """The moves from the root."""
    frontier: int
    """The number of nodes in the frontier."""


@dataclass(frozen=True, kw_only=True, repr=False)
class SearchTree(Record):
    """The first nodes of a search. Notebooks show it as a picture."""

    dot: str
    """The tree for Graphviz."""
    svg: str
    whole: bool
    """Whether it has every node."""

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, kw_only=True, repr=False)
class Stage(Record):
    """One step of a method, and the moves that do it without touching what is placed."""

    name: str
    goal: Board
    """A partial goal, which includes the earlier stages."""
    tiles: list[int]
    """The tiles that it places."""
    homes: list[list[int]]
    """Their cells: `[row, column]`, from 0."""
    advice: str
    moves: str
    length: int
    cost: int
    optimal: bool
    """Whether it is proved that no cheaper moves do this stage."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(Record):
    """A replayed solution and a proved lower bound. Notebooks show it as an animation."""

    id: str | int | None = None
    """What the board's record calls it."""
    status: Literal["optimal", "bounded"]
    board: Board
    goal: Board
    moves: str
    """The directions in which tiles slide."""
    length: int
    cost: int
    """What was minimised."""
    lower_bound: int
    """What no solution's cost can beat."""
    generated: int
    expanded: int
    max_frontier: int | None = None
    seconds: float
    stopped_by: StopReason | None = None
    solutions: list[str] | None = None
    """With `all=True`, the optimal solutions."""
    complete: bool | None = None
    """Whether `solutions` has them all."""
    found_by: str | None = None
    """The named algorithm if it found the solution, or else what did."""
    max_depth: int | None = None
    """With a named algorithm, the deepest node that joined the frontier."""
    branching_factor: float | None = None
    """With a named algorithm, the b for which 1 + b + … + b^length is `generated`."""
    iterations: list[dict[str, float]] | None = None
    """For a deepening search, each `bound` with its `generated`."""
    tree: SearchTree | None = None
    stages: list[Stage] | None = None
    """With `stages=`, the parts of `moves`."""

    _PARTS: ClassVar = {"tree": SearchTree, "stages": Stage}

    def moves_in(self, notation: _options.Notation) -> str:
        """The moves in another notation."""
        return self._case().rewrite(self.moves, notation)

    def steps(self) -> Iterator[Board]:
        """The board after each move."""
        return map(written, self._case().steps(self.moves))

    def _case(self) -> _native.Case:
        return _options.setup({"goal": self.goal}).read_one(self.board)

    def _repr_svg_(self) -> str:
        return drawn(self._case(), {"moves": self.moves if self.length <= _MAX_ANIMATED_MOVES else ""})


@dataclass(frozen=True, kw_only=True, repr=False)
class Refusal(Record):
    """A board of a batch that has no answer. It is false."""

    id: str | int | None = None
    status: Literal["unsolvable", "unknown", "error"]
    """`"unknown"`: a limit came before either a solution or a proof that there is none."""
    board: Board | None = None
    goal: Board | None = None
    message: str
    line: int | None = None
    """The board's line in its text, or its place in its list, from 1."""
    remedies: list[dict[str, Any]] | None = None
    """What would make an unsolvable board solvable, as in `UnsolvableError`."""
    stopped_by: StopReason | None = None

    moves: ClassVar[None] = None
    length: ClassVar[None] = None
    cost: ClassVar[None] = None
    lower_bound: ClassVar[None] = None

    def __bool__(self) -> Literal[False]:
        return False


@dataclass(frozen=True, kw_only=True, repr=False)
class Hint(Record):
    """What to play next."""

    id: str | int | None = None
    status: Literal["optimal", "bounded"]
    board: Board
    goal: Board | None = None
    best: list[str]
    """The first moves of optimal solutions, or without a proof, of the best one known."""
    complete: bool
    """Whether `best` is proved to have them all."""
    moves: str
    length: int
    cost: int
    lower_bound: int
    stopped_by: StopReason | None = None
    stage: str | None = None
    """With `stages=`, the first stage that is not done. The other fields are then about that stage alone."""
    tiles: list[int] | None = None
    homes: list[list[int]] | None = None
    advice: str | None = None
    done: int | None = None
    """How many stages are done."""
    placed: list[list[int]] | None = None
    """Their cells: `[row, column]`, from 0."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(Record):
    """True if the moves solve the board, or with no moves, if it is solvable."""

    id: str | int | None = None
    solvable: bool | None = None
    """None if that is not known: with walls, several blanks, and moves that fail."""
    solved: bool | None = None
    length: int | None = None
    cost: int | None = None
    illegal_move: int | None = None
    """The first illegal move, from 1."""
    message: str | None = None
    final: Board | None = None
    """The board after the legal moves."""

    def __bool__(self) -> bool:
        return bool(self.solvable if self.solved is None else self.solved)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search, and this is what it had found."""

    __module__ = "taquin"

    def __init__(self, answers: Iterable[Any] = ()) -> None:
        super().__init__()
        self.answers = list(answers)
        """What the call would have returned for the first boards, or for the only one. The last may be `bounded`."""


def outcome_of(report: str, kind: type[Found]) -> Found | Refusal:
    """What a call made of one board of a batch."""
    fields = json.loads(report)
    is_refused = fields.get("status") in ("unsolvable", "unknown", "error") and "solvable" not in fields
    return Refusal._of(fields) if is_refused else kind._of(fields)


def in_order(read: Iterable[_native.Case | InputError], outcomes: Iterable[Found | Refusal]) -> list[Found | Refusal]:
    """A batch's outcomes with the boards that could not be read in their places, as far as the outcomes go."""
    remaining = iter(outcomes)
    merged: list[Found | Refusal] = []
    for item in read:
        if isinstance(item, InputError):
            merged.append(Refusal._of({**item._report, "message": str(item), "line": item.line}))
        elif (outcome := next(remaining, None)) is not None:
            merged.append(outcome)
        else:
            break
    return merged
