"""Where a person's solves lost moves, and how they can be shorter."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Unpack, overload

from . import _job, _options
from ._answers import Answer, Refusal, StopReason
from ._board import Board
from ._options import Limits, Notation, StagesLike
from ._record import Record
from ._text import BoardLike, ManyMoves, MovesLike, optional_moves


@dataclass(frozen=True, kw_only=True, repr=False)
class Mistake(Record):
    """A move that starts no best solution."""

    move: int
    """Its place among the single-tile moves, from 1."""
    board: Board
    """The board before it."""
    played: str
    lost: int
    better: str
    """The best solution known from that board."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Detour(Record):
    """A stretch of moves that can be played shorter."""

    from_: int
    """Its first move, from 1."""
    to: int
    """Its last move."""
    board: Board
    """The board before it."""
    lost: int
    better: str
    """Moves that lead to the same board."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Loss(Record):
    """A short stretch that lost moves, as a review shows it. It prints as a sentence."""

    from_: int
    """Its first move, from 1, counted in the metric."""
    to: int
    lost: int
    board: Board
    """The board before it."""
    played: str
    better: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis(Record):
    """A solve beside the best one."""

    id: str | int | None = None
    status: Literal["optimal", "bounded"]
    """Whether `best_moves` is proved optimal."""
    board: Board
    goal: Board | None = None
    solved: bool
    length: int
    cost: int
    best_moves: str
    best_length: int
    best_cost: int
    lower_bound: int
    mistakes: list[int]
    """The places of the moves in `details`."""
    details: list[Mistake]
    detours: list[Detour] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    """The costliest first."""
    complete: bool
    """Whether every board on the way was solved with a proof."""
    stopped_by: StopReason | None = None

    _PARTS: ClassVar = {"details": Mistake, "detours": Detour, "losses": Loss}


@dataclass(frozen=True, kw_only=True, repr=False)
class Split(Record):
    """One stage of a solve, beside the best way to do it from the board where it began."""

    name: str
    played: int
    """Its moves, counted in the metric."""
    best: int
    optimal: bool
    """Whether `best` is proved."""
    done: bool
    """False for the stage in which an unfinished solve ends."""
    start: int
    """The single-tile moves before it."""
    moves: str
    best_moves: str


@dataclass(frozen=True, kw_only=True, repr=False)
class StagedAnalysis(Record):
    """A solve, stage by stage."""

    id: str | int | None = None
    status: Literal["optimal", "bounded"]
    """Whether every split's `best` is proved."""
    board: Board
    goal: Board
    solved: bool
    length: int
    cost: int
    splits: list[Split]

    _PARTS: ClassVar = {"splits": Split}


class _Reading(Limits, total=False):
    notation: Notation


@overload
def analyze(
    board: BoardLike, moves: MovesLike | None = None, *, stages: None = None, **options: Unpack[_Reading]
) -> Analysis: ...
@overload
def analyze(
    board: BoardLike, moves: MovesLike | None = None, *, stages: StagesLike, **options: Unpack[_Reading]
) -> StagedAnalysis: ...
def analyze(
    board: BoardLike, moves: MovesLike | None = None, *, stages: StagesLike | None = None, **options: Unpack[_Reading]
) -> Record:
    """Judges the moves that were played from a board, or else its record's. They need not reach the goal."""
    given = _options.checked(options, _Reading.__optional_keys__, moves=optional_moves(moves), stages=stages)
    return _job.one("analyze", Analysis if stages is None else StagedAnalysis, board, given)


@overload
def analyze_many(
    boards: BoardLike, moves: ManyMoves | None = None, *, stages: None = None, **options: Unpack[_Reading]
) -> list[Analysis | Refusal]: ...
@overload
def analyze_many(
    boards: BoardLike, moves: ManyMoves | None = None, *, stages: StagesLike, **options: Unpack[_Reading]
) -> list[StagedAnalysis | Refusal]: ...
def analyze_many(
    boards: BoardLike, moves: ManyMoves | None = None, *, stages: StagesLike | None = None, **options: Unpack[_Reading]
) -> Sequence[Record]:
    """Judges each solve of a list, a text or a file: its own item of `moves`, or else its record's moves."""
    given = _options.checked(options, _Reading.__optional_keys__, stages=stages)
    return _job.each("analyze", Analysis if stages is None else StagedAnalysis, boards, given, moves)


def shorten(board: BoardLike, moves: MovesLike | None = None, **options: Unpack[_Reading]) -> Answer:
    """Makes a solution shorter by rewriting parts of it, until the limits or until nothing more helps."""
    given = _options.checked(options, _Reading.__optional_keys__, moves=optional_moves(moves))
    return _job.one("shorten", Answer, board, given)


def shorten_many(
    boards: BoardLike, moves: ManyMoves | None = None, **options: Unpack[_Reading]
) -> list[Answer | Refusal]:
    """Shortens each solve of a list, a text or a file: its own item of `moves`, or else its record's moves."""
    return _job.each("shorten", Answer, boards, _options.checked(options, _Reading.__optional_keys__), moves)
