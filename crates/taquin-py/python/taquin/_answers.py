"""What calls return: the command's JSON objects, with their fields as attributes."""

import dataclasses
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self, TypeAlias

from . import _native, _options
from ._board import Board, written

StopReason: TypeAlias = Literal["time", "nodes", "memory", "interrupt", "algorithm"]

# A notebook stores each picture that it shows, and a longer animation would take megabytes.
_LONGEST_ANIMATION = 2000


@dataclass(frozen=True, kw_only=True)
class _Record:
    @classmethod
    def _of(cls, fields: str | dict[str, Any]) -> Self:
        found = json.loads(fields) if isinstance(fields, str) else fields
        return cls(**found | {name: written(found[name]) for name in ("board", "goal") if name in found})

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON object, in which fields that do not apply are left out."""
        fields = ((field.name, getattr(self, field.name)) for field in dataclasses.fields(self))
        return {name: str(value) if isinstance(value, Board) else value for name, value in fields if value is not None}

    def __repr__(self) -> str:
        shown = (f"{name}={_shortened(repr(value))}" for name, value in self.to_dict().items())
        return f"{type(self).__name__}({', '.join(shown)})"


def _shortened(text: str) -> str:
    return text if len(text) <= 300 else f"{text[:280]}...{text[-1]}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(_Record):
    """A replayed solution and a proved lower bound. Notebooks show it as an animation."""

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

    def moves_in(self, notation: _options.Notation) -> str:
        """The moves in another notation."""
        return self._entry().rewrite(self.moves, notation)

    def steps(self) -> Iterator[Board]:
        """The board after each move."""
        return map(written, self._entry().steps(self.moves))

    def _entry(self) -> _native.Entry:
        return _options.setup({"goal": self.goal}).read_one(self.board)

    def _repr_svg_(self) -> str:
        return self._entry().render(self.moves if self.length <= _LONGEST_ANIMATION else "", "tiles")


@dataclass(frozen=True, kw_only=True, repr=False)
class Refusal(_Record):
    """A board of a batch that has no answer. It is false."""

    status: Literal["unsolvable", "error"]
    board: Board | None = None
    goal: Board | None = None
    message: str
    line: int | None = None
    """The board's line in its text, or its place in its list, from 1."""

    moves: ClassVar[None] = None
    length: ClassVar[None] = None
    cost: ClassVar[None] = None
    lower_bound: ClassVar[None] = None

    def __bool__(self) -> Literal[False]:
        return False


@dataclass(frozen=True, kw_only=True, repr=False)
class Hint(_Record):
    """What to play next."""

    status: Literal["optimal", "bounded"]
    board: Board
    best: list[str]
    """The first moves of optimal solutions, or without a proof, of the best one known."""
    complete: bool
    """Whether `best` is proved to have them all."""
    moves: str
    length: int
    cost: int
    lower_bound: int
    stopped_by: StopReason | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(_Record):
    """True if the moves solve the board, or with no moves, if it is solvable."""

    solvable: bool
    solved: bool | None = None
    length: int | None = None
    cost: int | None = None
    illegal_move: int | None = None
    """The first illegal move, from 1."""
    message: str | None = None

    def __bool__(self) -> bool:
        return self.solvable and self.solved is not False


def in_order(read: Iterable[_native.Entry | dict[str, Any]], answers: Iterable[Answer]) -> list[Answer | Refusal]:
    """A batch's answers with its refusals in their places, as far as the answers go."""
    remaining = iter(answers)
    merged: list[Answer | Refusal] = []
    for item in read:
        outcome = Refusal._of(item) if isinstance(item, dict) else next(remaining, None)
        if outcome is None:
            break
        merged.append(outcome)
    return merged
