"""Tells an adaptive cluster how much work is to come.

Dask sizes such a cluster by the tasks that it knows of, and the coordinator hands out only as many as can run at once.
So the rest is shown by placeholders: tasks that ask for a resource that no worker has, and never run.
"""

from __future__ import annotations

import math

from distributed import Client, Future

# Dask's defaults: what it expects of a task that has never run, and the work for which it adds one thread.
_SECONDS_PER_PLACEHOLDER = 0.5
_SECONDS_PER_SLOT = 5.0

# The cluster is asked for at most this many times its present size, so that it can show what it does with that first.
_MAX_GROWTH = 2


def work_to_come(_number: int) -> None:
    """The name under which placeholders appear on Dask's dashboard."""


class Demand:
    """The placeholders that are out."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._placeholders: list[Future[None]] = []

    def set(self, seconds: float, slots: int, max_slots: float) -> None:
        """Shows this much work, in seconds of one core, of which no more than `max_slots` tasks can run at once."""
        seconds = min(seconds, _SECONDS_PER_SLOT * min(max_slots, _MAX_GROWTH * slots))
        # A break in the connection cancels them.
        self._placeholders = [future for future in self._placeholders if not future.cancelled()]
        count, out = math.floor(seconds / _SECONDS_PER_PLACEHOLDER), len(self._placeholders)
        # Dask forgets a task when its future is dropped.
        del self._placeholders[count:]
        if count > out:
            never = {"taquin-placeholder": 1}
            self._placeholders += self._client.map(work_to_come, range(out, count), pure=False, resources=never)

    def withdraw(self) -> None:
        self._placeholders.clear()
