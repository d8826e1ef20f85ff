"""Times one proof on local clusters of one-thread workers, with a warm cache and no tables loaded."""

import taquin.cluster
from common import arguments, board_with_tables, local_cluster


def main() -> None:
    parser = arguments(__doc__, one_board=True)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2], help="the clusters' sizes")
    parser.add_argument("--time-limit", type=float, help="give up on each proof after this many seconds")
    given = parser.parse_args()
    board = board_with_tables(given)
    first: taquin.Answer | None = None
    for workers in given.workers:
        taquin.unload_tables()
        with local_cluster(workers) as client:
            answer = taquin.cluster.solve(
                client, board, goal=given.goal, memory=given.memory, time_limit=given.time_limit
            )
        if answer.status != "optimal":
            raise SystemExit(f"no proof in time: from {answer.lower_bound} to {answer.length} moves")
        first = first or answer
        if answer.length != first.length:
            raise SystemExit(f"the proofs disagree: {first.length} and {answer.length} moves")
        print(
            f"workers {workers}: {answer.length} moves, {answer.generated:,} nodes, {answer.seconds:.1f} s, "
            f"speed-up {first.seconds / answer.seconds:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
