// The coach, for both index.ts and background.ts. Its memory is in the engine, under the goal and the rules.

import type * as direct from "./index.js";
import type * as types from "./types.js";

type Calls = Pick<typeof direct, "solve" | "hint" | "analyze">;

/** A call's own limits take the place of the coach's. */
export class CoachOf {
  readonly #calls: Calls;
  readonly #options: types.ReviewOptions;

  constructor(calls: Calls, options: types.ReviewOptions) {
    this.#calls = calls;
    this.#options = options;
  }

  /** Every first move of an optimal solution. */
  hint(board: types.Board, limits?: types.Limits): Promise<types.Hint> {
    return this.#calls.hint(board, this.#within(limits));
  }

  /** One best move. It needs no search when the player has followed the last hint. */
  quickHint(board: types.Board, limits?: types.Limits): Promise<types.Hint> {
    return this.#calls.hint(board, { ...this.#within(limits), quick: true });
  }

  /** Where the moves lost against the best solution. */
  analyze(board: types.Board, moves: types.Moves, limits?: types.Limits): Promise<types.Analysis> {
    return this.#calls.analyze(board, moves, this.#within(limits));
  }

  /** An answer whose `solutions` are the optimal ones. */
  allSolutions(board: types.Board, limits?: types.Limits & { maxSolutions?: number }): Promise<types.Answer> {
    return this.#calls.solve(board, { ...this.#within(limits), all: true });
  }

  #within(limits: types.Limits = {}): types.ReviewOptions {
    const isLimited = (limits.timeLimit ?? limits.nodeLimit ?? limits.optimal) !== undefined;
    const unlimited = { timeLimit: undefined, nodeLimit: undefined, optimal: undefined };
    return { ...this.#options, ...(isLimited && unlimited), ...limits };
  }
}
