"""The calls that search for solutions."""

from collections.abc import Callable
from typing import Unpack

from . import _job, _options
from ._answers import Answer, Expansion, Refusal
from ._options import FilePath, Options, Resources, StagesLike
from ._text import BoardLike, MovesLike, optional_moves


def solve(
    board: BoardLike,
    *,
    stages: StagesLike | None = None,
    all: bool = False,
    max_solutions: int = 10_000,
    checkpoint: FilePath | None = None,
    known_solution: MovesLike | None = None,
    trace: Callable[[Expansion], object] | None = None,
    tree: bool | int = False,
    **options: Unpack[Options],
) -> Answer:
    """Finds the best solution and the best lower bound that the limits allow.

    With no limit, a plain puzzle of up to 16 cells runs to a proof, and any other stops after 10 seconds.
    `stages` solves as a person does, by a method such as `"rows"`, with the best moves for each of its stages.
    `all` lists the optimal solutions, up to `max_solutions`. `checkpoint` names a file to resume from and save to.
    With a named algorithm, `trace` is called for each expansion, and `tree` keeps the search tree or that many nodes.

    Raises `InputError` for a bad board or option, `UnsolvableError`, `LimitError`, and on Ctrl-C `Interrupted`.
    """
    given = _options.checked(
        options,
        Options.__optional_keys__,
        stages=stages,
        all=all,
        max_solutions=max_solutions,
        checkpoint=checkpoint,
        known_solution=optional_moves(known_solution),
        trace=trace,
        tree=tree or None,
    )
    return _job.one("solve", Answer, board, given)


def solve_many(
    boards: BoardLike, *, stages: StagesLike | None = None, **options: Unpack[Options]
) -> list[Answer | Refusal]:
    """Solves each board of a list, an array, a text or a file. The limits are for each board.

    A bad or unsolvable board gets a `Refusal` in its place, and the rest are still solved.
    """
    return _job.each("solve", Answer, boards, _options.checked(options, Options.__optional_keys__, stages=stages))


def build_tables(*, patterns: FilePath | None = None, **options: Unpack[Resources]) -> None:
    """Builds ahead, into the cache, the tables of these `patterns`, or else those that a long job would build."""
    with _job.running(_options.checked(options, Resources.__optional_keys__, patterns=patterns)) as job:
        job.build_tables()


def unload_tables() -> None:
    """Frees the memory of the tables that are loaded. The cache on disk stays."""
    _job.forget_solver()
