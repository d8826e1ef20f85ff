"""SIMULATES one proof on large clusters, by replaying unit times that it measures on this machine.

Measured: each unit of each iteration below the optimum, the fixed cost of a unit, and Dask's round trip and time for a
task on loopback. Real: the coordinator's policy. Assumed: the optimal solution is in hand, tables are loaded, every
core is as fast as this one, n threads search a unit n times as fast, no worker dies, and the remains of a unit are as
uneven as the measured units.
A longer proof is the measured one with every time multiplied, and with smaller iterations put before it.
"""

import heapq
import json
import random
import statistics
import time
from collections import deque
from dataclasses import dataclass

from common import arguments, board_with_tables, local_cluster
from taquin import _job, _native, _options
from taquin.cluster._coordinator import HEAD_START
from taquin.cluster._dealer import Dealer

Subtrees = list[float]
"""The seconds that each takes."""

GROWTH = 6
"""How many times larger an iteration is taken to be than the one before, where that was not measured."""

REMAINS = 8
"""The subtrees that are left of one that is stopped."""


@dataclass(frozen=True)
class Costs:
    unit: float
    round_trip: float
    task: float


def measure_units(board: str, given: _options.Given, count: int) -> tuple[list[Subtrees], float]:
    """The net time of each unit of each iteration, and what a unit costs on top."""
    case, solver = _options.setup(given).read_one(board), _job.solver(given)

    def job(**limits: object) -> _native.Job:
        return _native.Job(solver, _options.request(limits), None, None, None, None)

    def search(unit: _native.Unit, **limits: object) -> tuple[float, str]:
        started = time.perf_counter()
        result = job(**limits).search_unit(unit.to_json())
        return time.perf_counter() - started, result

    proof = _native.Proof(job(time_limit=HEAD_START), case, None)
    # This also loads the tables.
    proof.offer(json.loads(job(time_limit=3).call("solve", case))["moves"])
    iterations: list[Subtrees] = []
    fixed = 0.0
    while units := proof.take_units(count):
        bound, times = proof.lower_bound, []
        search(units[0], time_limit=0.05)
        fixed = min(search(unit, time_limit=0)[0] for unit in units[:5])
        for unit in units:
            if not proof.is_complete:
                seconds, result = search(unit, optimal=True)
                times.append(max(seconds - fixed, 1e-5))
                proof.merge(result)
        if proof.lower_bound > bound:
            iterations.append(times)
    return iterations, fixed


def measure_dask() -> tuple[float, float]:
    """The seconds for one task alone, and for each of many."""
    with local_cluster(1) as client:
        executor = client.get_executor(pure=False)

        def timed(count: int) -> float:
            started = time.perf_counter()
            for future in [executor.submit(len, "") for _ in range(count)]:
                future.result()
            return (time.perf_counter() - started) / count

        return statistics.median(timed(1) for _ in range(21)), timed(500)


class Iteration:
    """Stands in for the library's account of one iteration."""

    def __init__(self, subtrees: Subtrees, sample: Subtrees) -> None:
        self.waiting = deque(subtrees)
        self._sample, self._random = sample, random.Random(0)

    def _split(self, seconds: float, parts: int) -> Subtrees:
        weights = self._random.choices(self._sample, k=parts)
        return [seconds * weight / sum(weights) for weight in weights]

    def take_units(self, count: int) -> list[Subtrees]:
        # The library cannot split a subtree for ever either.
        while 0 < len(self.waiting) < count and self.waiting[0] > 1e-6:
            self.waiting += self._split(self.waiting.popleft(), 2)
        subtrees = list(self.waiting)
        self.waiting.clear()
        return [subtrees[first::count] for first in range(min(count, len(subtrees)))]

    def search(self, unit: Subtrees, limit: float) -> tuple[float, Subtrees]:
        """The time taken, and the remains."""
        spent = 0.0
        while unit:
            spent += unit.pop()
            if spent > limit:
                return limit, unit + self._split(spent - limit, REMAINS)
        return spent, []


def simulate(iterations: list[Subtrees], cores: int, costs: Costs) -> float:
    """The seconds that the iterations take. The coordinator handles one result at a time."""
    now = HEAD_START
    for subtrees in iterations:
        iteration = Iteration(subtrees, iterations[-1])
        dealer = Dealer(iteration.take_units)
        running: list[tuple[float, Subtrees]] = []
        while True:
            for unit, limit in dealer.deal(cores, len(running), now):
                now += costs.task / 2
                seconds, remains = iteration.search(unit, limit)
                heapq.heappush(running, (now + costs.round_trip + costs.unit + seconds, remains))
            if not running:
                break
            arrived = now = max(now, running[0][0])
            while running and running[0][0] <= arrived:
                iteration.waiting += heapq.heappop(running)[1]
                now += costs.task / 2
    return now


def total(iterations: list[Subtrees]) -> float:
    return HEAD_START + sum(map(sum, iterations))


def scaled(iterations: list[Subtrees], factor: float) -> list[Subtrees]:
    return [[unit * factor for unit in subtrees] for subtrees in iterations]


def stretched(iterations: list[Subtrees], seconds: float) -> list[Subtrees]:
    longer = scaled(iterations, seconds / total(iterations))
    while sum(longer[0]) > GROWTH * HEAD_START:
        longer.insert(0, [unit / GROWTH for unit in longer[0]])
    return longer


def main() -> None:
    parser = arguments(__doc__, one_board=True)
    parser.add_argument("--units", type=int, default=128, help="to measure in each iteration (default: %(default)s)")
    parser.add_argument("--cores", type=int, nargs="+", default=[2, 64, 1024])
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 16], help="for each task")
    parser.add_argument("--hours", type=float, nargs="*", default=[1, 24], help="longer proofs, on one core")
    given = parser.parse_args()
    board = board_with_tables(given)
    iterations, fixed = measure_units(board, {"goal": given.goal, "memory": given.memory, "threads": 1}, given.units)
    if not iterations:
        raise SystemExit("this proof is too short to measure: choose a harder board")
    costs, last = Costs(fixed, *measure_dask()), iterations[-1]
    print(
        f"Measured: {len(iterations)} iterations; units of the last take {min(last):.3f} to {max(last):.3f} s; "
        f"{costs.unit * 1e3:.1f} ms on top for a unit, {costs.round_trip * 1e3:.1f} ms for a round trip, "
        f"{costs.task * 1e3:.1f} ms of Dask for a task"
    )
    proofs = {f"{total(iterations):.0f} s, as measured": iterations}
    proofs |= {f"{hours:g} h, stretched": stretched(iterations, hours * 3600) for hours in given.hours}
    clusters = [(cores, threads) for threads in given.threads for cores in given.cores if cores > threads]
    print("SIMULATION, not a measurement: the expected speed-up over one core")
    print(f"{'cores':>22}" + "".join(f"{cores:8}" for cores, _ in clusters))
    print(f"{'threads for a task':>22}" + "".join(f"{threads:8}" for _, threads in clusters))
    for name, proof in proofs.items():
        times = (simulate(scaled(proof, 1 / threads), cores // threads, costs) for cores, threads in clusters)
        print(f"{name:>22}" + "".join(f"{total(proof) / seconds:8.1f}" for seconds in times))


if __name__ == "__main__":
    main()
