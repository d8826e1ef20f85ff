"""Many boards on many workers."""

import dataclasses
import time
from collections import deque
from typing import Unpack

from distributed import Client

from .. import _job, _native, _options
from .._answers import Answer, Refusal, in_order, outcome_of
from .._board import read_solvable
from .._errors import InputError
from .._options import Options, StagesLike
from .._progress import Progress, listening
from .._text import BoardLike
from ._tasks import Tasks

# A task costs as much as a few dozen easy boards. Chunks shrink towards the end, so that all workers finish together.
_MAX_CHUNK = 256
_CHUNKS_PER_SLOT = 4

# Workers get each board as a record with its goal and its own rules, so they need no option on how to read it.
_USED_HERE = ("goal", "size", "blank", "pairs", "progress")

_UNFINISHED = Refusal(status="unknown", message="the batch ended before this board had an answer")


def solve_many(
    client: Client, boards: BoardLike, *, stages: StagesLike | None = None, **options: Unpack[Options]
) -> list[Answer | Refusal]:
    """Does what `taquin.solve_many` does, on the client's workers.

    `threads` is for each task, and is 1 by default. `memory` is for each worker process.
    Any exception has the `answers` up to the last that was finished, with a `Refusal` for each board that was not.
    """
    given = _options.checked(options, Options.__optional_keys__, stages=stages)
    if isinstance(given.get("heuristic"), _native.Trusted):
        raise InputError("a heuristic's check holds only in this process: give the workers the function")
    read = read_solvable(boards, _options.setup(given))
    sent = {name: value for name, value in given.items() if name not in _USED_HERE}
    cases = [case for case in read if isinstance(case, _native.Case)]
    waiting = deque(range(len(cases)))
    answers: dict[int, Answer | Refusal] = {}

    def so_far() -> list[Answer | Refusal]:
        return in_order(read, (answers.get(place, _UNFINISHED) for place in range(max(answers, default=-1) + 1)))

    with (
        _job.keeping(so_far),
        Tasks[list[int]](client) as tasks,
        listening(options.get("progress"), len(cases)) as listener,
    ):
        started = time.monotonic()
        while waiting or tasks:
            slots = tasks.slots()
            while waiting and len(tasks) < slots:
                count = max(1, min(_MAX_CHUNK, len(waiting) // (_CHUNKS_PER_SLOT * slots)))
                chunk = [waiting.popleft() for _ in range(count)]
                tasks.submit(chunk, "solve", sent, [(cases[place].record, cases[place].line) for place in chunk])
            for chunk, reports in tasks.finished():
                if reports is None:
                    waiting.extendleft(reversed(chunk))
                else:
                    for place, report in zip(chunk, reports, strict=True):
                        answers[place] = dataclasses.replace(outcome_of(report, Answer), id=cases[place].id)
            seconds_per_board = slots * (time.monotonic() - started) / max(1, len(answers))
            tasks.forecast(seconds_per_board * len(waiting), max_slots=len(waiting))
            if listener:
                listener(Progress(done=len(answers), total=len(cases)))
    return so_far()
