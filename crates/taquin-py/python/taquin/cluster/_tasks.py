"""The coordinator's side of Dask: tasks that are out, and their results as they come."""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import math
import queue
import time
from collections.abc import Iterator
from types import TracebackType
from typing import Any, Generic, Self, TypeVar

from distributed import Client, Future, KilledWorker

from .. import _native
from .._errors import ClusterError
from . import _worker
from ._demand import Demand

Tag = TypeVar("Tag")

_POLL_SECONDS = 0.1
_SECONDS_BETWEEN_COUNTS = 1.0

# Dask reports a loss only when a task has been on several workers that died.
_MAX_LOSSES_IN_A_ROW = 3

_LOSSES = (KilledWorker, concurrent.futures.CancelledError, asyncio.CancelledError)


class Tasks(Generic[Tag]):
    """Tasks in flight, each with a tag. Those that are left at the end of a `with` block are cancelled."""

    def __init__(self, client: Client) -> None:
        if not isinstance(client, Client) or client.asynchronous:
            raise TypeError("the first argument must be a distributed.Client that is not asynchronous")
        self._client, self._demand = client, Demand(client)
        self._tags: dict[Future[Any], Tag] = {}
        self._outcomes: queue.SimpleQueue[tuple[Future[Any], Any, BaseException | None]] = queue.SimpleQueue()
        self._slots = 1
        self._counted_at = self._forecast_at = -math.inf
        self._losses = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._demand.withdraw()
        if self._client.status == "running":
            with contextlib.suppress(OSError):
                self._client.cancel(list(self._tags))
        self._tags.clear()

    def __len__(self) -> int:
        return len(self._tags)

    def _is_connected(self) -> bool:
        """Dask tries to mend a broken connection for as long as the client's `timeout`, and then closes the client."""
        if self._client.status not in ("running", "connecting"):
            raise ClusterError("the connection to the scheduler is lost")
        return bool(self._client.status == "running")

    def slots(self) -> int:
        """How many tasks can run at once: none while Dask reconnects.

        With no workers it is 1, which tells an adaptive cluster to start some.
        """
        if not self._is_connected():
            return 0
        if time.monotonic() - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
            # The connection may break before the client's status says so.
            with contextlib.suppress(OSError):
                self._slots = max(1, sum(self._client.nthreads().values()))
            self._counted_at = time.monotonic()
        return self._slots

    def forecast(self, seconds: float, max_slots: float = math.inf) -> None:
        """Lets an adaptive cluster know of work that is not handed out yet, in seconds of one core."""
        if time.monotonic() - self._forecast_at >= _SECONDS_BETWEEN_COUNTS and self._is_connected():
            self._forecast_at = time.monotonic()
            self._demand.set(seconds, self._slots, max_slots)

    def submit(self, tag: Tag, task: str, *arguments: object) -> None:
        future = self._client.submit(_worker.run, _native.VERSION, task, *arguments, pure=False)
        self._tags[future] = tag
        assert self._client.loop, "a client that takes tasks has a loop"
        self._client.loop.add_callback(self._fetch, future)

    async def _fetch(self, future: Future[Any]) -> None:
        """Runs on the client's loop. Unlike Dask's own executor, it reports every end, a failed fetch included."""
        try:
            self._outcomes.put((future, await future, None))
        except (Exception, asyncio.CancelledError) as error:
            self._outcomes.put((future, None, error))

    def finished(self) -> Iterator[tuple[Tag, Any]]:
        """Waits a moment for results. The result of a task that was lost is None."""
        try:
            outcomes = [self._outcomes.get(timeout=_POLL_SECONDS)]
        except queue.Empty:
            outcomes = []
        outcomes += (self._outcomes.get() for _ in range(self._outcomes.qsize()))
        # Results come first, so that a failure loses none of them.
        for future, result, error in sorted(outcomes, key=lambda outcome: outcome[2] is not None):
            if error is None:
                self._losses = 0
            else:
                self._note_loss(future, error)
            yield self._tags.pop(future), result

    def _note_loss(self, future: Future[Any], error: BaseException) -> None:
        """Raises unless the task is worth another try."""
        if future.status == "error" and not isinstance(error, _LOSSES):
            raise error
        # A break in the connection cancels every task, which says nothing against the cluster.
        if future.status != "cancelled":
            self._losses += 1
        if self._losses > _MAX_LOSSES_IN_A_ROW * self._slots:
            if future.status == "error":
                raise ClusterError("tasks keep getting lost: are the workers short of memory?") from error
            raise ClusterError(f"results cannot be fetched from the cluster: {error!r}") from error
