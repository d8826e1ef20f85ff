import type { Failure, Remedy } from "./types.js";

export interface Refusal extends Failure {
  input: "board" | "goal" | "moves" | "options";
}

/** Bad input, a board that cannot reach its goal, or a limit that came before anything was known. */
export class TaquinError extends Error {
  override readonly name = "TaquinError";
  /** `"unknown"`: a limit came before either a solution or a proof that there is none. */
  readonly status: Refusal["status"];
  /** The argument that is at fault. */
  readonly input: Refusal["input"];
  /** The place in its text, from 1. */
  readonly line?: number;
  /** The board in the written form, if it could be read. */
  readonly board?: string;
  /** Its goal, likewise. */
  readonly goal?: string;
  /** What would make an unsolvable board solvable. */
  readonly remedies: Remedy[];
  /** The limit behind the status `"unknown"`. */
  readonly stopped_by?: string;

  constructor({ message, status, input, line, board, goal, remedies = [], stopped_by }: Refusal) {
    super(message);
    this.status = status;
    this.input = input;
    this.line = line;
    this.board = board;
    this.goal = goal;
    this.remedies = remedies;
    this.stopped_by = stopped_by;
  }
}

/** A WebAssembly module or a worker could not be loaded. The next call tries again. */
export class LoadError extends Error {
  override readonly name = "LoadError";
}

/** A call has reached a function that the solver's core lacks. Only remote.ts hears of it. */
export class NotInCore extends Error {}

/** The error for an option that is at fault. */
export function badOption(message: string): TaquinError {
  return new TaquinError({ status: "error", input: "options", message });
}

/** A module throws a refusal as JSON text. Anything else is left as it is. */
export function revive(thrown: unknown): unknown {
  const isRefusal = typeof thrown === "string" && thrown.startsWith('{"input"');
  return isRefusal ? new TaquinError(JSON.parse(thrown) as Refusal) : thrown;
}
