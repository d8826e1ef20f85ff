"""Times a file of boards through Python against the library's own time, on one thread with a warm cache.

Each round starts with no tables loaded. The library's own time is the sum of the answers' `seconds`.
"""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import taquin
from common import arguments


def main() -> None:
    parser = arguments(__doc__, one_board=False)
    parser.add_argument("--command", type=Path, help="also take the library's time from this taquin binary")
    parser.add_argument("--rounds", type=int, default=15)
    given = parser.parse_args()
    options = {"goal": given.goal, "memory": given.memory, "threads": 1}

    def batch() -> list[taquin.Answer]:
        return [answer for answer in taquin.solve_many(given.file, **options) if answer]

    boards = [answer.board for answer in batch()]

    def loop() -> list[taquin.Answer]:
        return [taquin.solve(board, **options) for board in boards]

    print(f"{len(boards)} boards, medians of {given.rounds} rounds")
    for name, solve in (("solve_many", batch), ("solve in a loop", loop)):
        walls, owns = zip(*(timed(solve) for _ in range(given.rounds)), strict=True)
        wall, own = statistics.median(walls), statistics.median(owns)
        print(f"{name:16} Python {wall:.4f} s, the library within it {own:.4f} s: {wall / own - 1:+.1%}")
    if given.command:
        flags = [f"--{name}={value}" for name, value in options.items()]
        command = [given.command, "solve", "--json", *flags, given.file]
        # In turns, so that a change in the machine's speed touches both alike.
        walls, owns = zip(*((timed(batch)[0], own_time(command)) for _ in range(given.rounds)), strict=True)
        wall, own = statistics.median(walls), statistics.median(owns)
        print(f"{'solve_many':16} Python {wall:.4f} s, the library in the command {own:.4f} s: {wall / own - 1:+.1%}")


def timed(solve: Callable[[], list[taquin.Answer]]) -> tuple[float, float]:
    taquin.unload_tables()
    started = time.perf_counter()
    answers = solve()
    return time.perf_counter() - started, sum(answer.seconds for answer in answers)


def own_time(command: list[str]) -> float:
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    return sum(float(json.loads(line)["seconds"]) for line in lines)


if __name__ == "__main__":
    main()
