"""The solver that keeps tables between calls, and the frame around each native search."""

import json
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from . import _native, _options
from ._answers import Expansion, Found, Interrupted, Refusal, in_order, outcome_of
from ._board import read_many, read_one
from ._errors import InputError, warn
from ._progress import Progress, listening
from ._text import each_boards_moves, moves_text


class _Keeper:
    """Keeps the last call's solver. There is only one, so that `memory` bounds the process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: tuple[object, _native.Solver] | None = None
        self._abandoned: list[object] = []

    def solver(self, given: _options.Given) -> _native.Solver:
        """The kept solver if it has these resources, or else a new one."""
        request = _options.request({"threads": given.get("threads"), "memory": given.get("memory")})
        key = (request.threads, request.memory, os.environ.get("TAQUIN_CACHE"))
        with self._lock:
            if self._kept is None or self._kept[0] != key:
                self._kept = (key, _native.Solver(request))
            return self._kept[1]

    def forget(self) -> None:
        with self._lock:
            self._kept = None

    def after_fork(self) -> None:
        """A child shares the tables of an idle solver. A busy one has locks that no thread of the child will free."""
        self._lock = threading.Lock()
        if self._kept is not None and self._kept[1].is_in_use:
            self._abandoned.append(self._kept)
            self._kept = None


_keeper = _Keeper()
solver, forget_solver = _keeper.solver, _keeper.forget
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_keeper.after_fork)


def one(call: str, kind: type[Found], board: object, given: _options.Given) -> Found:
    """Makes the library's call of this name on one board."""
    case = read_one(board, _options.setup(given))
    found: list[Found] = []
    with running(given, found) as job:
        found.append(kind._of(job.call(call, case)))
    return found[0]


def each(
    call: str, kind: type[Found], boards: object, given: _options.Given, moves: object = None
) -> list[Found | Refusal]:
    """Makes it on each of many boards, with that board's item of `moves`. One that fails has a refusal in its place."""
    read = read_many(boards, _options.setup(given))
    if moves is not None:
        pairs = zip(read, each_boards_moves(moves, len(read)), strict=True)
        read = [item.with_moves(moves_text(own)) if isinstance(item, _native.Case) else item for item, own in pairs]
    cases = [item for item in read if isinstance(item, _native.Case)]
    found: list[Found | Refusal] = []
    with running(given, found, len(cases)) as job:
        found += in_order(read, (outcome_of(report, kind) for report in job.each(call, cases)))
    return found


@contextmanager
def keeping(so_far: Callable[[], Sequence[object]]) -> Iterator[None]:
    """Whatever cuts the block short, the exception has what was found until then as its `answers`."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    except Exception as error:
        vars(error)["answers"] = list(so_far())
        raise


@contextmanager
def running(given: _options.Given, found: Sequence[object] = (), total: int = 1) -> Iterator[_native.Job]:
    """A job with these options. What the block has put in `found` is kept if it is cut short."""
    heuristic = given["heuristic"] if _options.is_own_heuristic(given.get("heuristic")) else None
    trace = _tracer(given.get("trace"))
    with keeping(lambda: found), listening(given.get("progress"), total) as listener:
        tick = None if listener is None else lambda news: listener(Progress(**{"total": total} | json.loads(news)))
        job = _native.Job(solver(given), _options.request(given), tick, heuristic, given.get("heuristics"), trace)
        try:
            yield job
            if job.raised is not None:
                raise job.raised
        finally:
            for warning in job.warnings:
                warn(warning)


def _tracer(trace: object) -> Callable[[str], object] | None:
    """What takes each line of a trace."""
    if trace is None:
        return None
    if callable(trace):
        return lambda line: trace(Expansion._of(line))
    raise InputError(f"trace must be a function, such as a list's append; not {trace!r}")
