"""Times `score` on uniform 8-puzzles, with the episodes of a model that sometimes plays a random action."""

import argparse

import numpy as np
from numpy.typing import NDArray

import taquin
from labels import Timer

MAX_MOVES = 64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200_000, help="how many boards (default: %(default)s)")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    boards = taquin.scramble(size=3, count=given.count, seed=given.seed, array=True)
    actions = episodes(boards, np.random.default_rng(given.seed))
    letters = ["".join("UDLR"[action] for action in row if action >= 0) for row in actions.tolist()]
    with Timer() as of_actions:
        scores = taquin.score(boards, actions, notation="actions", threads=given.threads)
    with Timer() as of_letters:
        same = taquin.score(boards, letters, threads=given.threads)
    if not np.array_equal(scores.excess, same.excess):
        raise SystemExit("the actions and the letters score differently")
    print(f"{scores.solved.mean():.1%} solved, with a mean excess of {scores.excess[scores.solved].mean():.2f}")
    for name, timer in (("actions", of_actions), ("letters", of_letters)):
        print(f"{given.count:,} 8-puzzles as {name}: {timer}, {given.count / timer.cpu:,.0f} a second of CPU")


def episodes(boards: NDArray[np.signedinteger], random: np.random.Generator) -> NDArray[np.int8]:
    """Best moves, with a step there and back before one in twenty. One episode in ten ends in a random action."""
    solutions = [answer.moves or "" for answer in taquin.solve_many(boards)]
    actions = np.full((len(boards), MAX_MOVES), -1, np.int8)
    for row, moves in zip(actions, solutions, strict=True):
        played: list[int] = []
        for action in map("UDLR".index, moves):
            played += [action, action ^ 1, action] if random.random() < 0.05 else [action]
        if random.random() < 0.1:
            played[-1] = int(random.integers(4))
        row[: len(played)] = played[:MAX_MOVES]
    return actions


if __name__ == "__main__":
    main()
