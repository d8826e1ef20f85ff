"""The calls that search."""

from typing import Unpack

from . import _job, _native, _options
from ._answers import Answer, Hint, Refusal, in_order
from ._board import read_many, read_one
from ._errors import InputError
from ._options import FilePath, Heuristic, Limits, Options, Resources
from ._text import BoardLike


def solve(
    board: BoardLike,
    *,
    all: bool = False,
    max_solutions: int = 10_000,
    checkpoint: FilePath | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Finds the best solution and the best lower bound that the limits allow.

    With no limit, a plain puzzle of up to 16 cells runs to a proof, and any other stops after 10 seconds.
    `all` lists the optimal solutions, up to `max_solutions`. `checkpoint` names a file to resume from and save to.

    Raises `InputError` for a bad board or option, `UnsolvableError`, and on Ctrl-C `Interrupted`.
    """
    _options.check_names(options, Options.__optional_keys__)
    if all and checkpoint is not None:
        raise InputError("all=True cannot be combined with a checkpoint")
    most = _options.whole("max_solutions", max_solutions, least=1)
    entry, solver = read_one(board, _options.setup(options)), _job.solver(options)
    found: list[Answer] = []
    with _job.running({**options, "checkpoint": checkpoint}, found) as job:
        found.append(Answer._of(solver.solve_all(job, entry, most) if all else solver.solve(job, entry)))
    return found[0]


def solve_many(boards: BoardLike, **options: Unpack[Options]) -> list[Answer | Refusal]:
    """Solves each board of a list, an array, a text or a file. The limits are for each board.

    A bad or unsolvable board gets a `Refusal` in its place, and the rest are still solved.
    """
    _options.check_names(options, Options.__optional_keys__)
    read = read_many(boards, _options.setup(options))
    entries = [entry for entry in read if isinstance(entry, _native.Entry)]
    found: list[Answer | Refusal] = []
    with _job.running(options, found, len(entries)) as job:
        found += in_order(read, map(Answer._of, _job.solver(options).solve_many(job, entries)))
    return found


def hint(board: BoardLike, **options: Unpack[Limits]) -> Hint:
    """Finds every first move of an optimal solution."""
    _options.check_names(options, Limits.__optional_keys__)
    entry = read_one(board, _options.setup(options))
    with _job.running(options) as job:
        return Hint._of(_job.solver(options).hint(job, entry))


def estimate(board: BoardLike, heuristic: Heuristic = "manhattan", **options: Unpack[Resources]) -> int:
    """A heuristic's value for a board, which is never above the cost of its best solution."""
    _options.check_names(options, Resources.__optional_keys__)
    entry = read_one(board, _options.setup(options))
    with _job.running(options) as job:
        return _job.solver(options).estimate(job, entry, heuristic)


def build_tables(**options: Unpack[Resources]) -> None:
    """Builds ahead, into the cache, the tables that a long job with this size, goal and rules would build."""
    _options.check_names(options, Resources.__optional_keys__)
    with _job.running(options) as job:
        _job.solver(options).build_tables(job, _options.setup(options).solved())


def unload_tables() -> None:
    """Frees the memory of the tables that are loaded. The cache on disk stays."""
    _job.forget_solver()
