// What remote.ts and serve.ts say to each other.

import type { Refusal } from "./error.js";
import type { BackgroundInitOptions, Progress } from "./types.js";

/** A call of one of the worker's functions. */
export interface Job {
  method: string;
  args: unknown[];
}

/** The store's files, by name. */
export type Blobs = Map<string, Blob>;

/** What a solver's worker is told before its first job, and again when the files change. */
export interface Briefing extends BackgroundInitOptions {
  blobs: Blobs;
  /** Whether to load only the core of the module. */
  isCore: boolean;
}

export type Order = { briefing: Briefing } | ({ id: number } & (Job | { stop: true }));

export type Outcome =
  { result: unknown } | { refusal: Refusal } | { unloaded: string } | { notInCore: true } | { crash: string };

export type Reply = { file: string; blob?: Blob } | ({ id: number } & ({ progress: Progress } | Outcome));
