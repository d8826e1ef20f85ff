// The caller's functions, as the module calls them.

import { cellsOf } from "./cells.js";
import type { Expansion, OwnHeuristic } from "./types.js";

/** An error that was thrown through the module would leave its locks taken, so it is kept until the module returns. */
export class Callbacks {
  #failure?: { error: unknown };
  readonly #heuristic?: OwnHeuristic;
  readonly #trace?: (expansion: Expansion) => void;

  /** Hears how much of a table is built. */
  onBuilding?: (table: string, share: number) => void;

  constructor(heuristic?: OwnHeuristic, trace?: (expansion: Expansion) => void) {
    this.#heuristic = heuristic;
    this.#trace = trace;
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  get hasHeuristic(): boolean {
    return this.#heuristic !== undefined;
  }

  get hasTrace(): boolean {
    return this.#trace !== undefined;
  }

  building(table: string, share: number): void {
    this.guard(() => this.onBuilding?.(table, share));
  }

  /** The heuristic's value, or nothing if it failed. */
  estimate(board: string): number | undefined {
    return this.guard(() => {
      const value: unknown = this.#heuristic?.(cellsOf(board));
      if (typeof value !== "number") throw new TypeError(`the heuristic must return a number, not ${String(value)}`);
      return value;
    });
  }

  expanded(json: string): void {
    this.guard(() => this.#trace?.(JSON.parse(json) as Expansion));
  }

  /** Calls one of the caller's functions, unless another has failed. */
  guard<T>(callback: () => T): T | undefined {
    try {
      return this.#failure ? undefined : callback();
    } catch (error) {
      this.#failure = { error };
      return undefined;
    }
  }

  /** Calls the module, and throws the first failure of a callback in place of whatever that gives. */
  settle<T>(job: () => T): T {
    let result: T;
    try {
      result = job();
    } catch (error) {
      throw this.#failure ? this.#failure.error : error;
    }
    if (this.#failure) throw this.#failure.error;
    return result;
  }
}
