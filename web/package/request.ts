// A call's arguments and options as the library's JSON request.

import { spelt } from "./cells.js";

export interface Request {
  board?: unknown;
  boards?: unknown;
  goal?: unknown;
  moves?: unknown;
  methods?: unknown;
  memory?: unknown;
  threads?: unknown;
  stages?: unknown;
  signal?: AbortSignal;
}

export function toJson({ board, boards, goal, stages, ...rest }: Request): string {
  const withCells = { board: spelt(board), boards: spelt(boards), goal: spelt(goal), stages: spelt(stages) };
  return JSON.stringify({ ...rest, ...withCells, signal: undefined }, exactly);
}

/** Writes as text the numbers that JSON would round, refuse, or turn into null and so into "no limit was given". */
function exactly(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  return String(Number.isFinite(value) ? BigInt(value) : value);
}

export function randomSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}
