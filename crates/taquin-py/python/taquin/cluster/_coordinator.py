"""One proof on many workers."""

import json
import math
import time
from contextlib import ExitStack, closing
from typing import Unpack

from distributed import Client

from .. import _job, _native, _options
from .._answers import Answer
from .._board import read_one
from .._errors import CheckpointError, warn
from .._options import FilePath, Resources
from .._progress import Listener, Progress, listening
from .._text import BoardLike
from ._dealer import Dealer
from ._tasks import Tasks

# Easy boards are proved in this time, and hard ones get past the iterations that are too small to share.
HEAD_START = 0.3

# A finder that has the optimal solution spares the proof its last and longest iteration.
_FIRST_FINDER_SECONDS = 1.0
_FINDERS_SHARE = 0.2

# Each iteration is several times as long as all before it, so an open proof has about this many times its past ahead.
_WORK_AHEAD = 4

_SECONDS_BETWEEN_SAVES = 55.0
_SECONDS_BETWEEN_REPORTS = 0.1


def solve(
    client: Client,
    board: BoardLike,
    *,
    time_limit: float | None = None,
    checkpoint: FilePath | None = None,
    **options: Unpack[Resources],
) -> Answer:
    """Proves one puzzle on the client's workers. It runs to a proof or to `time_limit`.

    `checkpoint` names a file on this machine to resume from and save to, in the command's format. No other run
    can use it until this one ends.
    `threads` is for each task, and is 1 by default. `memory` is for each worker process.
    Raises as `taquin.solve` does, and `ClusterError`.
    """
    started = time.monotonic()
    given = _options.checked(options, Resources.__optional_keys__, time_limit=time_limit)
    request = _options.request(given)
    time_limit, resources = request.time_limit, {"threads": request.threads, "memory": request.memory}
    # A board's record has only the rules that came with it, and the finder needs the call's too.
    rules: _options.Given = {name: given[name] for name in ("costs", "metric") if name in given}
    case = read_one(board, _options.setup(given))
    head_start = HEAD_START if time_limit is None else min(HEAD_START, time_limit)
    with ExitStack() as stack:
        tasks = stack.enter_context(Tasks[_native.Unit | None](client))
        found: list[Answer] = []
        with _job.running(_options.plain(time_limit=head_start, memory=request.memory), found) as job:
            proof = stack.enter_context(closing(_native.Proof(job, case, checkpoint)))
            coordinator = _Coordinator(tasks, proof, case, {**resources, **rules}, started)
            found.append(coordinator.answer(interrupted=True))
        stack.callback(coordinator.save)
        with (
            _job.keeping(lambda: [coordinator.answer(interrupted=True)]),
            listening(options.get("progress"), 1) as listener,
        ):
            coordinator.run(time_limit, listener)
        return coordinator.answer()


class _Coordinator:
    """Keeps every slot busy with a unit, or with the one finder, whose tag is None."""

    def __init__(
        self,
        tasks: Tasks[_native.Unit | None],
        proof: _native.Proof,
        case: _native.Case,
        resources: _options.Given,
        started: float,
    ) -> None:
        self._tasks, self._proof, self._dealer = tasks, proof, Dealer(proof.take_units)
        self._puzzle, self._resources = (case.record, case.line), resources
        self._id, self._started = case.id, started
        self._saved_at = self._reported_at = 0.0
        self._finding, self._finder_seconds = False, _FIRST_FINDER_SECONDS

    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def run(self, time_limit: float | None, listener: Listener | None) -> None:
        while not self._proof.is_complete and (time_limit is None or self._elapsed() < time_limit):
            self._hand_out()
            self._collect()
            seconds_left = math.inf if time_limit is None else max(0.0, time_limit - self._elapsed())
            self._tasks.forecast(self._tasks.slots() * min(_WORK_AHEAD * self._elapsed(), seconds_left))
            if self._elapsed() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
                self.save()
            if listener and self._elapsed() - self._reported_at >= _SECONDS_BETWEEN_REPORTS:
                self._reported_at, best = self._elapsed(), self.answer()
                listener(Progress(lower_bound=best.lower_bound, best_cost=best.cost, generated=best.generated))

    def _hand_out(self) -> None:
        slots = self._tasks.slots()
        if len(self._tasks) < slots and self._finder_is_due(slots):
            limits = {**self._resources, "time_limit": self._finder_seconds}
            self._tasks.submit(None, "solve", limits, [self._puzzle])
            self._finding, self._finder_seconds = True, 2 * self._finder_seconds
        for unit, seconds in self._dealer.deal(slots, len(self._tasks), self._elapsed()):
            self._tasks.submit(unit, "search", {**self._resources, "time_limit": seconds}, unit.to_json())

    def _finder_is_due(self, slots: int) -> bool:
        """Each finder gets twice the time of the last, as soon as all of them together stay within their share."""
        with_the_next = 2 * self._finder_seconds - _FIRST_FINDER_SECONDS
        return not self._finding and with_the_next <= _FINDERS_SHARE * slots * self._elapsed()

    def _collect(self) -> None:
        for unit, result in self._tasks.finished():
            if unit is None:
                self._finding = False
                if result is not None:
                    self._proof.offer(json.loads(result[0])["moves"])
            elif result is None:
                self._proof.release(unit)
            else:
                self._proof.merge(result)

    def save(self) -> None:
        """A full disk must not cost the search as well, so a failure is only a warning."""
        self._saved_at = self._elapsed()
        try:
            self._proof.save()
        except CheckpointError as error:
            warn(str(error))

    def answer(self, *, interrupted: bool = False) -> Answer:
        return Answer._of(json.loads(self._proof.report(self._elapsed(), interrupted)) | {"id": self._id})
