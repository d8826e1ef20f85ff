"""Calls that give an array, with a row for each of many boards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from . import _job, _native, _options
from ._arrays import gather, import_numpy, tile_array
from ._errors import InputError
from ._options import Limits, Notation
from ._text import BoardLike, ManyMoves

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Labels:
    """What `label` found, with a row for each board."""

    distance: NDArray[np.int64]
    """The cost of an optimal solution, or -1 for an unsolvable board. Its shape is (N,)."""
    best: NDArray[np.bool_]
    """Whether an optimal solution starts with a tile that slides U, D, L or R. Its shape is (N, 4)."""
    proved: NDArray[np.bool_]
    """False where a limit came first, and the other two rest on the best solution found. Its shape is (N,)."""


@dataclass(frozen=True, eq=False)
class Scores:
    """What `score` found. Each array has the shape (N,)."""

    solved: NDArray[np.bool_]
    """Whether all the moves are legal and end on the goal."""
    length: NDArray[np.int64]
    """The number of single-tile moves, or -1 if one is illegal or cannot be read."""
    excess: NDArray[np.int64]
    """What a solution costs more than `distance`, or -1 where the moves are none."""
    distance: NDArray[np.int64]
    """The cost of an optimal solution, or -1 for an unsolvable board."""
    proved: NDArray[np.bool_]
    """False where a limit came first, and `distance` is that of the best solution known."""


def label(boards: BoardLike, **options: Unpack[Limits]) -> Labels:
    """Finds the distance and every best first move of boards that share a size and a goal.

    `boards` is an array of shape (N, height, width) or (N, cells), or anything that `solve_many` takes.
    The limits are for each board. Raises `InputError` for a bad board, and on Ctrl-C `Interrupted`.
    """
    import_numpy("label")
    given = _options.checked(options, Limits.__optional_keys__)
    return _label(gather(boards, given), given)


def score(
    boards: BoardLike, solutions: ManyMoves | None = None, *, notation: Notation = "tiles", **options: Unpack[Limits]
) -> Scores:
    """Plays each board's solution, and sets it against the optimum. It takes the boards that `label` takes.

    `solutions` is a list with each board's moves, or an array of shape (N, moves) whose rows are padded with -1.
    With `notation="actions"`, a move is the index of its column in `Labels.best`.
    Without `solutions`, each board's record must have its moves.
    """
    import_numpy("score")
    import numpy as np

    given = _options.checked(options, Limits.__optional_keys__, notation=notation)
    batch = gather(boards, given, solutions)
    if batch.count_of_moves != batch.count:
        raise InputError(f"{batch.count_of_moves} of the {batch.count} boards come with moves: give the solutions")
    length, cost = _play(batch, given)
    labels, solved = _label(batch, given), cost >= 0
    # Where a limit cut the search short, the solution that was given may be the best one known.
    is_better = solved & ((cost < labels.distance) | (labels.distance < 0))
    distance = np.where(is_better, cost, labels.distance)
    return Scores(solved, length, np.where(solved, cost - distance, -1), distance, labels.proved)


def _label(batch: _native.Batch, given: _options.Given) -> Labels:
    import numpy as np

    count = batch.count
    with _job.running(given, total=count) as job:
        found = batch.label(job)
    if found is None:
        return Labels(np.full(count, -1, np.int64), np.zeros((count, 4), np.bool_), np.ones(count, np.bool_))
    distance, best, proved = found
    return Labels(
        np.frombuffer(distance, np.int64), np.frombuffer(best, np.bool_).reshape(-1, 4), np.frombuffer(proved, np.bool_)
    )


def _play(batch: _native.Batch, given: _options.Given) -> NDArray[np.int64]:
    """Two rows: the lengths, and the costs of the moves that solve their board."""
    import numpy as np

    with _job.running(given, total=batch.count) as job:
        return np.frombuffer(batch.play(job), np.int64).reshape(-1, 2).T.copy()


def verify_array(boards: object, moves: object, given: _options.Given) -> NDArray[np.bool_]:
    import numpy as np

    batch = gather(boards, given, moves)
    if moves is not None:
        return np.asarray(_play(batch, given)[1] >= 0)
    with _job.running(given, total=batch.count) as job:
        return np.frombuffer(batch.solvable(job), np.bool_)


def apply_to_array(boards: Any, moves: object, given: _options.Given) -> NDArray[np.signedinteger]:
    import numpy as np

    if np.asarray(boards).dtype.kind not in "iuf":
        raise InputError("apply gives an array of numbers, so its boards must be one too, with no walls")
    batch = gather(boards, given, [] if moves is None else moves)
    with _job.running(given, total=batch.count) as job:
        return tile_array(batch.apply(job), tuple(boards.shape))


def estimate_array(boards: object, given: _options.Given) -> NDArray[np.int64]:
    import numpy as np

    batch = gather(boards, given)
    with _job.running(given, total=batch.count) as job:
        return np.frombuffer(batch.estimate(job), np.int64)
