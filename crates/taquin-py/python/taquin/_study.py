"""For a search course: comparing methods, and checking a heuristic of one's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Unpack

from . import _job, _native, _options
from ._answers import Answer, StopReason
from ._board import Board, every_case, read_solvable
from ._errors import InputError
from ._options import CheckedHeuristic, Limits, Options, OwnHeuristic
from ._record import Record
from ._text import BoardLike


@dataclass(frozen=True, kw_only=True, repr=False)
class Trial(Answer):
    """One method's answer for one board."""

    method: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Record):
    """Several methods on the same boards. It prints as its table, and notebooks show its plot."""

    runs: list[Trial]
    """Each board's answers, in the order of the methods."""
    table: str
    """The means by the optimal length."""
    csv: str
    svg: str

    _PARTS: ClassVar = {"runs": Trial}

    def __str__(self) -> str:
        return self.table

    def _repr_svg_(self) -> str:
        return self.svg


def compare(
    boards: BoardLike,
    methods: str | Iterable[str],
    *,
    heuristics: Mapping[str, OwnHeuristic | CheckedHeuristic] | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Runs each method, such as `"bfs"`, `"astar:hamming"` or `"ida:patterns=FILE"`, on each board.

    `heuristics` gives names to your own, so that with `{"mine": function}` a method may be `"astar:mine"`.
    All boards must be solvable.
    """
    methods = methods if isinstance(methods, str) else list(methods)
    named = {
        name: own._trusted() if isinstance(own, CheckedHeuristic) else own for name, own in (heuristics or {}).items()
    }
    if any(map(callable, methods)) or not all(map(_options.is_own_heuristic, named.values())):
        raise TypeError('a function needs a name: compare(boards, ["astar:mine"], heuristics={"mine": function})')
    given = _options.checked(options, Options.__optional_keys__, methods=methods)
    cases = every_case(read_solvable(boards, _options.setup(given)))
    with _job.running(given | {"heuristics": list(named.items())}) as job:
        return Comparison._of(job.compare(cases))


@dataclass(frozen=True, kw_only=True, repr=False)
class Overestimate(Record):
    """A board whose estimate is above the cost of a solution."""

    board: Board
    estimate: float
    distance: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Inconsistency(Record):
    """A move that lowers the estimate by more than it costs."""

    board: Board
    estimate: float
    move: str
    cost: int
    next: Board
    next_estimate: float


@dataclass(frozen=True, kw_only=True, repr=False)
class HeuristicCheck(Record):
    """True if no board that was tried shows the heuristic to be inadmissible or inconsistent.

    If it is admissible on every board, give this in the heuristic's place, and a search with it proves its answer.
    """

    boards: int
    """How many were tried."""
    complete: bool
    """Whether both verdicts are final, because every board was tried or both faults were found."""
    admissible: bool
    consistent: bool
    overestimate: Overestimate | None = None
    """The nearest to the goal that was found."""
    inconsistency: Inconsistency | None = None
    """Likewise."""
    stopped_by: StopReason | None = None
    _values: _native.Trusted | None = field(default=None, compare=False, repr=False)

    _PARTS: ClassVar = {"overestimate": Overestimate, "inconsistency": Inconsistency}

    def __bool__(self) -> bool:
        return self.admissible and self.consistent

    def __getstate__(self) -> dict[str, Any]:
        """A copy in another process has the verdicts, but not the values that a proof would rest on."""
        return vars(self) | {"_values": None}

    def _trusted(self) -> _native.Trusted:
        if self._values is None:
            raise InputError("this process has not found the heuristic admissible on every board: give the function")
        return self._values


def check_heuristic(
    heuristic: OwnHeuristic, *, sample: int | None = None, seed: int = 0, **options: Unpack[Limits]
) -> HeuristicCheck:
    """Looks for a smallest board on which a heuristic overestimates, and for one on which it is inconsistent.

    A puzzle of up to nine cells is checked whole. Of a larger one, it tries the `sample` boards nearest to the goal,
    and about as many on the solutions of random boards. The puzzle is 4x4 unless `size` or `goal` says otherwise.
    """
    if not callable(heuristic):
        raise TypeError(f"the heuristic must be a function, not {type(heuristic).__name__}")
    with _job.running(_options.checked(options, Limits.__optional_keys__, seed=seed, sample=sample)) as job:
        report, values = job.check_heuristic(heuristic)
    return replace(HeuristicCheck._of(report), _values=values)
