/** A tile's number, 0 or null for a blank, `WALL` or `"="`, and in a goal `ANY` or `"?"`. */
export type Cell = number | string | null;

/** Text in any form that the command reads, a flat list of cells, or a list of rows. */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** The text of a file of boards, or a list of boards. */
export type Boards = string | readonly Board[];

/** Text in any notation, or a list of moves. */
export type Moves = string | readonly (string | number)[];

/** `"4x3"` or `[4, 3]`, with the width first, or the side of a square. */
export type Size = string | number | readonly [width: number, height: number];

/** A cell of a board, from 0. */
export type Place = [row: number, column: number];

export type GoalName = "standard" | "blank-first" | "snail" | "top-row" | "fringe";

export type Notation = "tiles" | "blank" | "numbers" | "cells" | "runs";

export type HeuristicName = "none" | "hamming" | "manhattan" | "linear-conflict" | "patterns";

/** Estimates the cost of solving a board, from its cells in reading order. */
export type OwnHeuristic = (tiles: number[]) => number;

/** A WebAssembly module, or its address. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

/** The way that a tile slides. */
export type Direction = "U" | "D" | "L" | "R";

export interface Rules {
  /** A {@link GoalName} or a board. The default is `"standard"`: 1, 2, …, blank last. */
  goal?: Board;
  /** The shape of a flat list, or of a scramble. */
  size?: Size;
  /** What stands for the blank, where that is not 0. */
  blank?: string | number;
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
  /**
   * Aborting ends the call. `solve` still resolves, with the best solution so far, and any other call rejects with the
   * signal's reason. On the calling thread, only a plain `solve` hears it once it has begun.
   */
  signal?: AbortSignal;
}

/** A way to solve part by part, or one's own: partial goals, each containing the one before. */
export type StageMethod = "tiles" | "rows" | "fringe" | (string & {}) | readonly Board[];

export interface Staged {
  /** Work as people do: finish one part of the board, never touch it again, and go on. */
  stages?: StageMethod;
}

/** One search alone, in place of the solver's own choice. */
export interface Method {
  algorithm?:
    | "auto"
    | "bfs"
    | "dfs"
    | "iddfs"
    | "ids"
    | "dijkstra"
    | "ucs"
    | "bidirectional"
    | "astar"
    | "ida"
    | "greedy"
    | "beam";
  /** A function is not trusted, so its answer is optimal only if something else proves that. */
  heuristic?: HeuristicName | OwnHeuristic;
  /** The factor on A*'s heuristic, at least 1. */
  weight?: number;
  /** The boards that a beam keeps at each depth. */
  width?: number;
  /** The order in which the blank's moves are tried. The default is `"ULRD"`. */
  order?: string;
  /** A partition for pattern databases, with a letter on each cell of the goal: `"aaab/aabb/cbbc/ccc."`. */
  patterns?: string;
  /** Called for each node that is expanded. */
  trace?: (expansion: Expansion) => void;
  /** Whether to keep the search tree, or how many of its nodes. */
  tree?: boolean | number;
}

export interface SolveOptions extends Rules, Limits, Method, Staged {
  /** A solution to improve on. */
  knownSolution?: Moves;
  /** List the optimal solutions, up to `maxSolutions` of them. */
  all?: boolean;
  /** The default is 10,000. */
  maxSolutions?: number;
  /** Called with each better solution, and several times a second. */
  onProgress?: (progress: Progress) => void;
}

export interface BackgroundSolveOptions extends SolveOptions {
  /** Keep the proof in the browser's storage until it is complete, and go on from what is kept there. */
  resume?: boolean;
}

export interface HintOptions extends Rules, Limits, Staged {
  /** Give one best move instead of all. That needs no search when the player has followed the last hint. */
  quick?: boolean;
}

export interface ScrambleOptions extends Rules, Limits, Staged {
  /** A seed gives the same board everywhere, the command included. The default is a random one. */
  seed?: number | bigint;
  /** The moves from the goal: a number, a range with its ends as `[8, 10]`, or text such as `"5,10..12"` or `"20.."`. */
  distance?: number | string | readonly [number, number];
  /** With `count` or `each`, make no board twice. */
  distinct?: boolean;
  /** Give each board a connected layout of its own, with this many walls. */
  walls?: number;
  /** Shuffle this board's tiles, between its walls. */
  board?: Board;
  /** With `stages`, how many of them are done already. */
  solved?: number;
}

export interface MoveOptions extends Rules {
  /** How the moves are written. The default is `"tiles"`: the way that each tile slides. */
  notation?: Notation;
}

export type ReviewOptions = MoveOptions & Limits;

export interface ApplyOptions extends MoveOptions {
  /** Take the moves back, last first. */
  undo?: boolean;
}

export interface SheetOptions extends MoveOptions, Staged {
  /** Each board's moves, as an item or a line for each. Without this, a board has those of its record. */
  moves?: string | readonly Moves[];
  /** The text has each board's goal after it. */
  pairs?: boolean;
}

export interface BatchOptions extends SheetOptions, Limits, Omit<Method, "heuristic" | "trace"> {
  heuristic?: HeuristicName;
  /** For `apply`. */
  undo?: boolean;
}

/** The calls that `batch` makes, and what each gives for a board. */
export interface BatchAnswers {
  solve: Answer;
  hint: Hint;
  analyze: Analysis;
  shorten: Answer;
  verify: Verification;
  apply: Pick<Verdict, "id" | "board" | "goal">;
  estimate: number;
}

/** What a batch has in the place of an answer: the command's object for the error that one call would throw. */
export interface Failure {
  status: "unsolvable" | "unknown" | "error";
  message: string;
  id?: string | number;
  /** The place in the text, from 1. */
  line?: number;
  board?: string;
  goal?: string;
  remedies?: Remedy[];
  stopped_by?: string;
}

export interface CheckOptions extends Rules, Limits {
  /** How many boards to try, if the puzzle has too many to try them all. */
  sample?: number;
  /** What fixes that sample. The default is 0. */
  seed?: number | bigint;
}

export interface InitOptions {
  /** The WebAssembly module or its address, for bundlers that do not follow `new URL(…, import.meta.url)`. */
  wasm?: WasmSource;
  /** The most for tables and searches: bytes, or a size such as `"1G"`. The default is 512 MiB. */
  memory?: number | string;
}

export interface BackgroundInitOptions {
  /** The most for all workers together: bytes, or a size such as `"1G"`. The default suits the device. */
  memory?: number | string;
  /** The most workers for one proof. The default is the number of cores. Each needs 512 MiB of the memory. */
  workers?: number;
}

/** The bytes that are kept in the browser between visits. */
export interface Stored {
  tables: number;
  proofs: number;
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
  /** What the board's record calls it. */
  id?: string | number;
  /** The start, written as `"1 2 3/4 5 6/7 0 8"`. */
  board: string;
  goal: string;
  /** What no solution's cost can beat. */
  lower_bound: number;
  /** What ended a search that has no proof. */
  stopped_by?: "time" | "nodes" | "memory" | "interrupt" | "algorithm";
}

/** The object that `taquin solve --json` prints. */
export interface Answer extends Verdict {
  generated: number;
  expanded: number;
  max_frontier?: number;
  seconds: number;
  /** The named algorithm if it found the solution, or else what did. */
  found_by?: string;
  /** With a named algorithm, the deepest node that joined the frontier. */
  max_depth?: number;
  /** With a named algorithm, the b for which 1 + b + … + b^length is `generated`. */
  branching_factor?: number;
  /** The rounds of a deepening search. */
  iterations?: { bound: number; generated: number }[];
  /** The search tree for Graphviz and as a picture, and whether it has every node. */
  tree?: { dot: string; svg: string; whole: boolean };
  /** With `all`, the optimal solutions, and whether it is proved that there are no more. */
  solutions?: string[];
  complete?: boolean;
  /** With `stages`, each stage's part of `moves`. One that was done already has none. */
  stages?: (Stage & Solution & { optimal: boolean })[];
}

export interface Stage {
  /** In words, such as `"row 2"`. */
  name: string;
  /** A partial goal, which includes the earlier stages. */
  goal: string;
  /** The tiles that it places, and their homes. */
  tiles: number[];
  homes: Place[];
  /** How to do it, in a sentence or two. */
  advice: string;
}

/** A method's stages, and how far a board has come. */
export interface StageList {
  board: string;
  goal: string;
  stages: Stage[];
  /** How many are done, so that `stages[done]` is the present one. */
  done: number;
  /** The cells of those that are done. */
  placed: Place[];
}

/** The object that `taquin analyze --stages --json` prints. */
export interface StagedAnalysis extends Pick<Analysis, "status" | "board" | "goal" | "solved" | "length" | "cost"> {
  splits: Split[];
}

/** One stage of a solve that was played. */
export interface Split {
  name: string;
  /** The moves that were played and the fewest that would have done, counted in the metric. */
  played: number;
  best: number;
  /** Whether `best` is proved. */
  optimal: boolean;
  /** Whether the moves finish the stage. */
  done: boolean;
  /** The single-tile moves before it. */
  start: number;
  moves: string;
  best_moves: string;
}

/** A node that a search expands. */
export interface Expansion {
  board: string;
  /** The moves from the start. */
  depth: number;
  g: number;
  h: number;
  f: number;
  /** The number of nodes in the frontier. */
  frontier: number;
}

/** The object that `taquin analyze --json` prints. Moves are counted one tile at a time, from 1. */
export interface Analysis extends Omit<Verdict, "moves"> {
  /** Whether the moves that were played, of this `length` and `cost`, reach the goal. */
  solved: boolean;
  best_moves: string;
  best_length: number;
  best_cost: number;
  /** The numbers of the moves that led away. */
  mistakes: number[];
  /** Each of those, with the board before it and the best solution known from there. */
  details: { move: number; board: string; played: string; lost: number; better: string }[];
  /** Stretches, ends included, in whose place the moves `better` lead to the same board. */
  detours: { from: number; to: number; board: string; lost: number; better: string }[];
  /** The five costliest short stretches, the worst first. */
  losses: Loss[];
  /** Whether every board on the way was solved with a proof. */
  complete: boolean;
}

/** A stretch of moves that could have cost less. Its places count in the metric, from 1. */
export interface Loss {
  from: number;
  to: number;
  lost: number;
  /** The board before it. */
  board: string;
  played: string;
  better: string;
  /** Whether `better` leads to the same board as `played`. If not, it is a whole solution. */
  rejoins: boolean;
  /** All this in a line, in the notation of the options. */
  text: string;
}

export interface Comparison {
  /** Each board's answers, in the order of the methods. */
  runs: (Answer & { method: string })[];
  /** The means by solution length, in aligned columns. */
  table: string;
  csv: string;
  /** Their plot. */
  svg: string;
}

export interface HeuristicCheck {
  /** How many boards were tried. */
  boards: number;
  /** Whether both verdicts are final, because every board was tried or both faults were found. */
  complete: boolean;
  admissible: boolean;
  consistent: boolean;
  /** A board nearest to the goal whose estimate is too high. */
  overestimate?: { board: string; estimate: number; distance: number };
  /** A move over which the estimate falls by more than it costs. */
  inconsistency?: { board: string; estimate: number; move: string; next: string; next_estimate: number; cost: number };
  stopped_by?: Verdict["stopped_by"];
}

/** A change that makes an unsolvable board solvable: another goal, or two tiles swapped. */
export type Remedy =
  { kind: "goal"; goal: GoalName } | { kind: "swap"; cells: [Place, Place]; tiles: [number, number] };

/** The object that `taquin hint --json` prints. */
export interface Hint extends Verdict {
  /** First moves of optimal solutions or, without a proof, of the best one known. */
  best: string[];
  /** Whether `best` is proved to have them all. */
  complete: boolean;
}

/** A hint for the first unfinished stage, whose partial goal is `goal`. */
export interface StagedHint extends Hint, Omit<Stage, "name">, Pick<StageList, "done" | "placed"> {
  /** Its name, or null on a solved board. */
  stage: string | null;
}

export interface Progress {
  lower_bound: number;
  generated: number;
  seconds: number;
  /** The best solution so far. */
  best?: Solution;
  /** While a table is being built, how much of it is done, from 0 to 1. */
  building?: number;
  /** An estimate of how much of the work for the next lower bound is done, from 0 to 1, where there is one. */
  iteration_share?: number;
  /** How many workers are searching. */
  workers?: number;
}

/** A board that can reach its goal. */
export interface Puzzle {
  board: string;
  goal: string;
  goal_name: GoalName | null;
  width: number;
  height: number;
  /** In reading order, with `WALL` for a wall, and in the goal `ANY` for a cell where anything may end. */
  tiles: number[];
  goal_tiles: number[];
  /** From `read`, the rules that the board's record or the options name, unless they are the usual ones. */
  costs?: number[];
  metric?: "single" | "multi";
  /** From a scramble at a distance, the moves of its optimal solution. */
  distance?: number;
  /** Something about the board's text that may be a slip. */
  warning?: string;
}

/** The object that `taquin verify --json` prints. */
export interface Verification {
  id?: string | number;
  solved: boolean;
  length?: number;
  cost?: number;
  /** The board after the legal moves. */
  final?: string;
  /** The first illegal move, from 1. */
  illegal_move?: number;
  /** Why the moves do not solve the board. */
  message?: string;
  /** Whether the board can reach its goal, if that is known. */
  solvable?: boolean;
  /** These two are there only if it cannot. */
  status?: "unsolvable";
  remedies?: Remedy[];
}

/** One tile sliding one cell. */
export interface Step {
  tile: number;
  /** Where the tile is before it slides, from 0. */
  row: number;
  column: number;
  direction: Direction;
}
