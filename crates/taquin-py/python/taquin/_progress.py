"""How far a search has come, for a callback or a bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ._errors import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    """What a `progress` callback gets, about ten times a second."""

    done: int = 0
    """Boards that are finished."""
    total: int = 1
    """Boards in all, or 0 if that is not known."""
    table: str | None = None
    """The table that is being built."""
    share: float | None = None
    """How much of that table, or else of the proof's iteration, is done: 0 to 1."""
    lower_bound: int | None = None
    """What no solution of the current board can beat."""
    best_cost: int | None = None
    """The cost of its best solution so far."""
    generated: int = 0
    """Its nodes so far."""


Listener = Callable[[Progress], object]


@contextmanager
def listening(progress: object, total: int) -> Iterator[Listener | None]:
    """The listener that a `progress` option asks for."""
    if callable(progress):
        yield progress
    elif progress is True:
        with _bar(total) as show:
            yield show
    elif not progress:
        yield None
    else:
        raise InputError(f"progress must be True, False or a function, not {progress!r}")


@contextmanager
def _bar(total: int) -> Iterator[Listener]:
    try:
        from tqdm.auto import tqdm
    except ImportError as error:
        raise ImportError("progress bars need tqdm: pip install 'taquin[progress]'") from error

    layout = None if total != 1 else "{percentage:3.0f}%|{bar}| {elapsed}{postfix}"
    with tqdm(total=total, unit="board", bar_format=layout, leave=False) as bar:

        def show(progress: Progress) -> None:
            bar.total = progress.total
            bar.n = progress.done if total != 1 else min(1.0, max(0.0, progress.share or 0.0))
            bar.set_postfix_str(_describe(progress))

        yield show


def _describe(progress: Progress) -> str:
    if progress.table:
        return f"building {progress.table}"
    figures = {"bound": progress.lower_bound, "best": progress.best_cost, "nodes": progress.generated}
    return ", ".join(f"{name} {figure:,}" for name, figure in figures.items() if figure)
