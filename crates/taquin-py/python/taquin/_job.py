"""The solver that keeps tables between calls, and the frame around each native search."""

import functools
import json
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from . import _native, _options
from ._answers import Answer, Refusal
from ._errors import Interrupted, warn
from ._progress import Progress, listening

_choosing = threading.Lock()


@functools.lru_cache(maxsize=1)
def _kept(threads: int | None, memory: int | None, take_turns: bool, _cache: str | None) -> _native.Solver:
    return _native.Solver(threads, memory, take_turns)


def solver(given: _options.Given, *, take_turns: bool = False) -> _native.Solver:
    """The last call's solver if it had the same resources. Only one is kept, so that `memory` bounds the process."""
    with _choosing:
        return _kept(**_options.resources(given), take_turns=take_turns, _cache=os.environ.get("TAQUIN_CACHE"))


def forget_solver() -> None:
    _kept.cache_clear()


@contextmanager
def running(given: _options.Given, found: Sequence[Answer | Refusal] = (), total: int = 1) -> Iterator[_native.Job]:
    """A job with these options. If Ctrl-C cuts it short, what the block has put in `found` goes into the exception."""
    with listening(given.get("progress"), total) as listener:
        tick = None if listener is None else lambda news: listener(Progress(total=total, **json.loads(news)))
        job = _native.Job(_options.settings(given), tick)
        try:
            yield job
            if job.raised:
                raise job.raised
        except KeyboardInterrupt:
            raise Interrupted(found) from None
        finally:
            for warning in job.warnings:
                warn(warning)
