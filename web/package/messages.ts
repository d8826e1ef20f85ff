// What background.ts and worker.ts say to each other.

import type { Refusal } from "./error.js";
import type { Board, Progress, SolveOptions } from "./types.js";

export type Job =
  | { method: "solve"; args: [Board, SolveOptions] }
  | { method: "hint" | "scramble" | "verify" | "read" | "steps"; args: unknown[] };

export type Order = { id: number } & (Job | { method: "stop" });

export type Reply = { id: number } & (
  { progress: Progress } | { result: unknown } | { refusal: Refusal } | { crash: string }
);
