/** Text in any form that the command reads, a flat list of tiles, or a list of rows. 0 is a blank. */
export type Board = string | ArrayLike<number> | readonly ArrayLike<number>[];

export type GoalName = "standard" | "blank-first" | "snail";

/** The way that a tile slides. */
export type Direction = "U" | "D" | "L" | "R";

export interface Rules {
  /** A {@link GoalName} or a board. The default is `"standard"`: 1, 2, …, blank last. */
  goal?: Board;
  /** Width x height, such as `"4x3"`: the shape of a flat list, or of a scramble. */
  size?: string;
  /** What a move of tile 1, 2, … costs. */
  costs?: readonly number[];
  /** With `"multi"`, sliding several tiles in a line counts once. */
  metric?: "single" | "multi";
}

/** With no limit, a classic puzzle of up to 16 cells runs to a proof, and any other stops after 10 seconds. */
export interface Limits {
  /** Seconds, table building included. */
  timeLimit?: number;
  /** A limit that gives the same answer on every machine. */
  nodeLimit?: number;
  /** Run to a proof, however long that takes. */
  optimal?: boolean;
}

export interface SolveOptions extends Rules, Limits {
  /** A solution to improve on. */
  knownSolution?: string;
  /** Aborting ends the search. The promise still resolves, with the best solution so far. */
  signal?: AbortSignal;
  /** Called with each better solution, and several times a second. */
  onProgress?: (progress: Progress) => void;
}

export interface HintOptions extends Rules, Limits {
  /** Give one best move instead of all. That needs no search when the player has followed the last hint. */
  quick?: boolean;
}

export interface ScrambleOptions extends Rules, Limits {
  /** A seed gives the same board everywhere, the command included. The default is a random one. */
  seed?: number | bigint;
  /** Make a board exactly this many moves from the goal. */
  distance?: number;
}

export interface MoveOptions extends Rules {
  /** How the moves are written. The default is `"tiles"`: the way that each tile slides. */
  notation?: "tiles" | "blank" | "numbers" | "cells" | "runs";
}

export interface InitOptions {
  /** The WebAssembly module or its address, for bundlers that do not follow `new URL(…, import.meta.url)`. */
  wasm?: string | URL | ArrayBuffer | Uint8Array;
  /** The most bytes for tables and searches. The default is 512 MiB. */
  memory?: number;
}

export interface Solution {
  /** The way that each tile slides: `"RRD"`. With several blanks, `"5U 7L"`. */
  moves: string;
  /** The number of single-tile moves. */
  length: number;
  /** What was minimised. */
  cost: number;
}

export interface Verdict extends Solution {
  /** `"optimal"` is proved. With `"bounded"`, a better solution may exist. */
  status: "optimal" | "bounded";
  /** The start, written as `"1 2 3/4 5 6/7 0 8"`. */
  board: string;
  /** What no solution's cost can beat. */
  lower_bound: number;
  /** What ended a search that has no proof. */
  stopped_by?: "time" | "nodes" | "memory" | "interrupt" | "algorithm";
}

/** The object that `taquin solve --json` prints. */
export interface Answer extends Verdict {
  goal: string;
  generated: number;
  expanded: number;
  max_frontier?: number;
  seconds: number;
}

/** The object that `taquin hint --json` prints. */
export interface Hint extends Verdict {
  /** First moves of optimal solutions or, without a proof, of the best one known. */
  best: string[];
  /** Whether `best` is proved to have them all. */
  complete: boolean;
}

export interface Progress {
  lower_bound: number;
  generated: number;
  seconds: number;
  /** The best solution so far. */
  best?: Solution;
  /** While a table is being built, how much of it is done, from 0 to 1. */
  building?: number;
}

/** A board that can reach its goal. */
export interface Puzzle {
  board: string;
  goal: string;
  goal_name: GoalName | null;
  width: number;
  height: number;
  /** In reading order. */
  tiles: number[];
  goal_tiles: number[];
  /** Something about the board's text that may be a slip. */
  warning?: string;
}

/** The object that `taquin verify --json` prints. */
export interface Verification {
  solved: boolean;
  length?: number;
  cost?: number;
  /** The first illegal move, from 1. */
  illegal_move?: number;
  /** Why the moves do not solve the board. */
  message?: string;
}

/** One tile sliding one cell. */
export interface Step {
  tile: number;
  /** Where the tile is before it slides, from 0. */
  row: number;
  column: number;
  direction: Direction;
}
