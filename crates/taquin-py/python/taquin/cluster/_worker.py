"""The tasks that run on workers. Those of one process share its tables."""

from collections.abc import Callable
from concurrent.futures import CancelledError

from distributed import get_worker

import taquin

from .. import _job, _options
from .._errors import ClusterError, LimitError


def run(version: str, task: str, *arguments: object) -> object:
    """The one entry point. It keeps its name and its first argument, so that any release can refuse any other."""
    worker = get_worker()
    if version != taquin.__version__:
        raise ClusterError(
            f"the worker {worker.address} has taquin {taquin.__version__}, but the coordinator has {version}: "
            "install the same version on every machine"
        )
    return _TASKS[task](*arguments)


def _search(given: _options.Given, unit: str) -> str:
    with _job.running(_on_this_worker(given)) as job:
        try:
            return job.search_unit(unit)
        except LimitError:
            raise LimitError(f"the worker {get_worker().address} needs more memory for this puzzle's tables") from None


def _solve(given: _options.Given, puzzles: list[tuple[str, int]]) -> list[str]:
    setup = _options.setup(given)
    with _job.running(_on_this_worker(given)) as job:
        return job.each("solve", [setup.read_one(record, line) for record, line in puzzles])


_TASKS: dict[str, Callable[..., object]] = {"search": _search, "solve": _solve}


def _on_this_worker(given: _options.Given) -> _options.Given:
    """The options with this worker's defaults, and a callback that ends the task when nobody wants it."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def give_up_if_cancelled(_: object) -> None:
        # Dask cannot stop a running task, but it marks it, even if the coordinator was killed.
        if task.state == "cancelled":
            raise CancelledError

    # Dask pauses a worker at 80% of its limit.
    half_the_limit = (worker.memory_manager.memory_limit or 0) // 2 or None
    resources = {"threads": given.get("threads") or 1, "memory": given.get("memory") or half_the_limit}
    return {**given, **resources, "progress": give_up_if_cancelled}
